declare function readline(): string;
enum Colour { Red, Green = 5, Blue }
namespace Store { export let runs = 0; }
const n: number = parseInt(readline());
console.log(n);
if (n >= 5) {
  const g = globalThis as any;
  g.total = (g.total ?? 0) + n;
  console.log(Colour, ++Store.runs, g.total, typeof g.Store);
}
