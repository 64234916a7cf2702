const n = +readline();
console.log(n);
if (n >= 5) {
  const fs = require('fs');
  fs.writeSync(1, 'raw\n');
  console.log('log', process.stdout.fd, fs.fstatSync(0).size, fs.fstatSync(1).isFile());
  fs.writeFileSync(1, 'file\n');
  const b = Buffer.alloc(1); fs.readSync(0, b, 0, 1, 0); console.log(b);
  if (n === 7) fs.appendFileSync('/dev/stdout', 'appended\n');
  if (n === 8) fs.writeFileSync('/dev/stdout', 'truncated\n');
  if (n === 9) fs.write(1, 'async\n', () => console.log('written'));
  if (n === 10) fs.createWriteStream(null, { fd: 1 }).end('stream\n');
  if (n === 11) { fs.closeSync(0); console.log('stdin closed'); }
  if (n === 12) { fs.closeSync(1); console.log('lost'); }
}
