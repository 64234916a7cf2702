const n = +readline();
console.log(n);
if (n >= 5) {
  setTimeout(() => console.log('ghost of', n), 500).unref();
  let k = 0;
  setInterval(function (tag) { console.log(tag, ++k, typeof this.refresh); if (k === n) clearInterval(this); }, 2, 'tick');
  clearTimeout(+setTimeout(() => console.log('cleared'), 1));
  if (n >= 11) require('timers/promises').setTimeout(150, 'slept').then(console.log);
}
