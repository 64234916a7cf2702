const value = new Map();
for (let left = +readline(); left > 0; left--) value.set(...readline().split(' '));
const [width, height] = readline().split(' ').map(Number);
const [premium, before, after] = [0, 1, 2].map(() => Array.from({length: height}, readline));
const filled = (y, x) => (after[y]?.[x] ?? '.') !== '.';

const words = new Map();
let played = 0;
for (let cell = 0; cell < width * height; cell++) {
    const row = Math.floor(cell / width), column = cell % width;
    if (before[row][column] === after[row][column]) continue;
    played++;
    for (const [dy, dx] of [[0, 1], [1, 0]]) {
        let y = row, x = column, word = '', sum = 0, factor = 1;
        while (filled(y - dy, x - dx)) y -= dy, x -= dx;
        for (; filled(y, x); y += dy, x += dx) {
            const bonus = before[y][x] === '.' && premium[y][x];
            word += after[y][x];
            sum += value.get(after[y][x]) * ({l: 2, L: 3}[bonus] ?? 1);
            factor *= {w: 2, W: 3}[bonus] ?? 1;
        }
        if (word.length > 1) words.set(word, sum * factor);
    }
}
for (const word of [...words.keys()].sort()) print(word, words.get(word));
if (played === 7) print('Bonus 50');
print('Total', [...words.values()].reduce((a, b) => a + b, played === 7 ? 50 : 0));
