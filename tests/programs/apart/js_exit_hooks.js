const n = +readline();
console.log(n);
if (n >= 5) {
  let again = 2;
  process.on('beforeExit', c => { console.log('beforeExit', c); if (again--) setImmediate(() => {}); });
  process.on('exit', c => {
    console.log('exit', c);
    setTimeout(() => console.log('never'), 0);
    if (n === 9) process.exitCode = 0;
    if (n === 10) process.exit(10);
    if (n === 11) throw new Error('in hook');
  });
  if (n === 6 || n === 9) process.exitCode = 6;
  if (n === 7) process.exit();
  if (n === 8) null.x;
}
