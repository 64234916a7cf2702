const n = +readline();
console.log(n);
if (n === 5) { Array.prototype.join = () => 'joined'; console.log([1, 2], `${[1, 2]}`); }
if (n === 6) { Array.prototype.push = JSON.stringify = String = null; console.log('still here'); }
if (n === 7) { Object.freeze(Object.prototype); Object.freeze(console); Object.freeze(require('fs')); console.log('frozen'); }
if (n === 8) { const fs = require('fs'); fs.extra = 1; console.log(Object.isFrozen(fs), fs.extra); }
if (n === 9) { console.log(readline()); globalThis.readline = () => '99'; }
if (n === 10) { Buffer.prototype.toString = () => '77'; console.log(String(Buffer.from('a'))); }
if (n === 11) { Promise.prototype.then = null; setTimeout(() => console.log('timer'), 1); }
if (n === 12) { process.exit = () => console.log('no exit'); process.exit(4); }
