Array.prototype.sum = function () {
  return this.reduce((a, b) => a + b, 0);
};
Array.prototype.product = function () {
  return this.reduce((a, b) => a * b, 1);
};
const times = (n, f) => [...Array(n)].map((_, i) => f(i));

const values = new Map(times(+readline(), () => readline().split(' ')));
const [W, H] = readline().split(' ').map(Number);
const [premium, old, now] = times(3, () => times(H, () => readline()));

const rows = times(H, y => times(W, x => ({
  tile: now[y][x],
  fresh: now[y][x] !== old[y][x],
  bonus: now[y][x] !== old[y][x] ? premium[y][x] : '.',
})));
const columns = times(W, x => rows.map(r => r[x]));

const runs = line => line.reduce((acc, cell) => {
  cell.tile === '.' ? acc.push([]) : acc.at(-1).push(cell);
  return acc;
}, [[]]);

const score = run =>
  run.map(c => values.get(c.tile) * ({ l: 2, L: 3 }[c.bonus] ?? 1)).sum() *
  run.map(c => ({ w: 2, W: 3 }[c.bonus] ?? 1)).product();

const words = [...rows, ...columns]
  .flatMap(runs)
  .filter(run => run.length > 1 && run.some(c => c.fresh))
  .map(run => [run.map(c => c.tile).join``, score(run)])
  .sort(([a], [b]) => (a > b) - (a < b));

printErr(JSON.stringify(words));
if (rows.flat().filter(c => c.fresh).length === 7) {
  words.push(['Bonus', 50]);
}
words.forEach(([w, s]) => print(`${w} ${s}`));
print(`Total ${words.map(w => w[1]).sum()}`);
