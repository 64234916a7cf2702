const values = Object.fromEntries([...Array(+readline())].map(() => readline().split(' ')));
const [W, H] = readline().split(' ').map(n => +n), read = () => [...Array(H)].map(() => readline() + '.');
const mult = read(), prev = read(), next = [...read(), '.'.repeat(W)], words = [];
let placed = 0;
for (const vertical of [false, true]) for (let a = 0; a < (vertical ? W : H); a++) {
    let w = {text: '', sum: 0, k: 1};
    for (let b = 0; b <= (vertical ? H : W); b++) {
        const [y, x] = vertical ? [b, a] : [a, b], ch = next[y][x];
        if (ch == '.') { if (w.hit && w.text[1]) words.push(w); w = {text: '', sum: 0, k: 1}; continue; }
        const m = prev[y][x] == '.' ? (w.hit = true, placed += vertical, mult[y][x]) : '';
        w.text += ch; w.sum += values[ch] * (m == 'l' ? 2 : m == 'L' ? 3 : 1); w.k *= m == 'w' ? 2 : m == 'W' ? 3 : 1;
    }
}
words.sort((a, b) => a.text.localeCompare(b.text)).forEach(w => console.log(w.text + ' ' + w.sum * w.k));
if (placed == 7) console.log('Bonus 50');
console.log('Total ' + words.reduce((t, w) => t + w.sum * w.k, placed == 7 ? 50 : 0));
