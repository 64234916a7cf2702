/**
 * Auto-generated code below aims at helping you parse
 * the standard input according to the problem statement.
 **/
const nbTiles = parseInt(readline());
var values = {};
for (let i = 0; i < nbTiles; i++) {
    var inputs = readline().split(' ');
    values[inputs[0]] = parseInt(inputs[1]);
}
var inputs = readline().split(' ');
const width = parseInt(inputs[0]);
const height = parseInt(inputs[1]);
var empty = [], before = [], after = [];
for (let i = 0; i < height; i++) empty.push(readline());
for (let i = 0; i < height; i++) before.push(readline());
for (let i = 0; i < height; i++) after.push(readline());

var words = {};
var played = 0;
function check(x, y, dx, dy) {
    while (x >= dx && y >= dy && after[y - dy][x - dx] != '.') { x -= dx; y -= dy; }
    var word = '', sum = 0, mult = 1;
    for (; x < width && y < height && after[y][x] != '.'; x += dx, y += dy) {
        var v = values[after[y][x]];
        if (before[y][x] == '.') {
            if (empty[y][x] == 'l') v *= 2;
            if (empty[y][x] == 'L') v *= 3;
            if (empty[y][x] == 'w') mult *= 2;
            if (empty[y][x] == 'W') mult *= 3;
        }
        sum += v;
        word += after[y][x];
    }
    if (word.length > 1) words[word] = sum * mult;
}
for (y = 0; y < height; y++) {
    for (x = 0; x < width; x++) {
        if (before[y][x] != after[y][x]) { played++; check(x, y, 1, 0); check(x, y, 0, 1); }
    }
}
console.error(words);
total = 0;
for (const w of Object.keys(words).sort()) {
    console.log(w + ' ' + words[w]);
    total += words[w];
}
if (played == 7) { console.log('Bonus 50'); total += 50; }
console.log('Total ' + total);
