var tiles = {};
for (var n = parseInt(readline()); n--;) { var line = readline(); tiles[line[0]] = +line.slice(2); }
var [w, h] = readline().split(' ').map(Number);
printErr('size', w, h);
var [extra, old, now] = [1, 2, 3].map(() => [...Array(h)].map(() => readline() + '.').join(''));
var fresh = [...now].flatMap((c, i) => c != old[i] ? [i] : []), scored = {};
fresh.forEach(i => [1, w + 1].forEach(step => {
    var cells = [i];
    for (var j = i - step; (now[j] || '.') != '.'; j -= step) cells.unshift(j);
    for (j = i + step; (now[j] || '.') != '.'; j += step) cells.push(j);
    var times = (j, kinds) => fresh.includes(j) ? kinds.indexOf(extra[j]) + 2 : 1;
    var sum = cells.reduce((s, j) => s + tiles[now[j]] * times(j, 'lL'), 0);
    if (cells.length > 1) scored[' ' + cells.map(j => now[j]).join('')] = cells.reduce((s, j) => s * times(j, 'wW'), sum);
}));
Object.keys(scored).sort().forEach(word => print(word.trim() + ' ' + scored[word]));
if (fresh.length == 7) print('Bonus ' + (scored.bonus = 50));
print('Total ' + Object.values(scored).reduce((a, b) => a + b));
