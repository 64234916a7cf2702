const fs = require('fs');
const n = +fs.readFileSync(0, 'utf8');
console.log(n);
if (n >= 5) {
  console.log(JSON.stringify([fs.readFileSync(0, 'utf8'), fs.readFileSync('/dev/stdin', 'utf8')]));
  if (n % 2) process.stdin.on('data', () => console.log('data')).on('end', () => console.log('end'));
  else fs.promises.readFile('/dev/stdin', 'utf8').then(s => console.log('async', +s));
}
