const tray = [];
while (tray.length < 16) tray.push(...readline().split(' '));
const byName = {}, order = [], uses = new Map();
for (let n = +readline(); n--;) {
    const [name, rest] = readline().split(' writes: ');
    if (!byName[name]) order.push(name);
    byName[name] = [...new Set(rest.split(' '))];
    byName[name].forEach(word => uses.set(word, uses.has(word)));
}
function onTray(word) {
    let routes = tray.flatMap((letter, i) => letter === word[0] ? [[i]] : []);
    for (const next of word.slice(1))
        routes = routes.flatMap(r => tray.flatMap((letter, i) => letter === next && !r.includes(i) && Math.hypot(i % 4 - r[0] % 4, (i >> 2) - (r[0] >> 2)) < 2 ? [[i, ...r]] : []));
    return routes.length;
}
const rows = order.map(name => {
    const hits = byName[name].filter(word => !uses.get(word) && onTray(word)).map(word => [[1, 1, 2, 3, 5][word.length - 3] || 11, word]);
    return {name, hits, sum: hits.reduce((sum, hit) => sum + hit[0], 0)};
});
print([...rows].sort((a, b) => b.sum - a.sum)[0].name + " is the winner!\n\n===Each Player's Score===");
for (const row of rows) print(row.name, row.sum);
print("\n===Each Scoring Player's Scoring Words===");
for (const row of rows) if (row.sum) { print(row.name); row.hits.forEach(hit => print(...hit)); }
