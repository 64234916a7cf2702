const n = +readline();
console.log(n);
if (n >= 5) {
  Promise.resolve().then(() => { console.log('promise'); process.nextTick(() => console.log('tick in promise')); });
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  (async () => { await null; console.log('await'); })();
  setTimeout(() => {
    setTimeout(() => console.log('inner timeout'), 0);
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('promise in timer'));
  }, 1);
  console.log('sync');
}
