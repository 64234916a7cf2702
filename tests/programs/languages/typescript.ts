interface Cell { premium: string; isNew: boolean; face: string }
const worth = new Map<string, number>();
const count: number = parseInt(readline());
for (let i = 0; i < count; i++) { const [face, points] = readline().split(' '); worth.set(face, +points); }
const height: string = +readline().split(' ')[1]; // a type error, which CodinGame lets pass
const text: string[] = Array.from({length: 3 * height}, () => readline());
const grid: Cell[][] = text.slice(2 * height).map((row, y) => [...row].map((face, x) => ({premium: text[y][x], isNew: face !== text[height + y][x], face})));
const results: [string, number][] = [];
for (const line of [...grid, ...grid[0].map((_, x) => grid.map(row => row[x]))])
    for (const match of line.map(cell => cell.face).join('').matchAll(/[^.]{2,}/g)) {
        const cells = line.slice(match.index, match.index + match[0].length), fresh = cells.filter(cell => cell.isNew);
        const letters = [...cells, ...fresh.flatMap(cell => Array('.lL'.indexOf(cell.premium.replace(/w/i, '.'))).fill(cell))];
        const sum = letters.reduce((total, cell) => total + worth.get(cell.face)!, 0);
        if (fresh.length) results.push([match[0], fresh.reduce((total, cell) => total * ('wW'.indexOf(cell.premium) + 2), sum)]);
    }
results.sort((a, b) => a[0] < b[0] ? -1 : 1);
if (grid.flat().filter(cell => cell.isNew).length === 7) results.push(['Bonus', 50]);
results.push(['Total', results.reduce((total, result) => total + result[1], 0)]);
console.log(results.map(result => result.join(' ')).join('\n'));
