const n = +readline();
console.log(n);
if (n >= 5) {
  class Point { x = n; #hidden = 1; get y() { return 2; } }
  const loop = { a: { b: { c: { d: 1 } } } }; loop.loop = loop;
  console.log(new Point(), loop, new Map([[1, new Set([2])]]), [1, , 3], -0, 5n, Symbol('s'), Object.create(null), Point);
  console.log(Array.from({ length: 120 }, (_, i) => i), new Date(0), /x/g, Promise.resolve(1), new Uint8Array(2));
  console.log('%s|%d|%i|%j|%o|%%', {}, '4.5', 4.5, { a: 1 }, [1]);
  console.log('%s %s %s', [1, [2]], new Date(0), new Point());
  console.log({ [Symbol.for('nodejs.util.inspect.custom')]: (d, o) => 'custom ' + (o instanceof Object) });
}
