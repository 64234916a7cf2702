const n = +readline();
console.log(n);
if (n >= 5) {
  const fs = require('fs');
  console.log([].seen, Math.seen, typeof leaked, fs.seen, fs.readFileSync.seen, process.argv.seen);
  Array.prototype.seen = Math.seen = leaked = fs.seen = fs.readFileSync.seen = n;
  if (n === 7) null.crash;
  try { process.exit(0); } finally { console.log('after the exit'); }
}
