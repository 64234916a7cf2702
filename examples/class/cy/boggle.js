const board = [0, 1, 2, 3].map(() => readline().split(' '));
const players = Array.from({length: +readline()}, () => {
    const [name, , ...words] = readline().split(' ');
    return {name, words: new Set(words)};
});

function from(y, x, word) {
    if (board[y]?.[x] !== word[0]) return false;
    if (word.length === 1) return true;
    for (const dy of [-1, 0, 1])
        for (const dx of [-1, 0, 1])
            if ((dy || dx) && from(y + dy, x + dx, word.slice(1))) return true;
    return false;
}

const points = word => [1, 1, 2, 3, 5][word.length - 3] ?? 11;
for (const player of players) {
    player.good = [...player.words]
        .filter(word => players.every(other => other === player || !other.words.has(word)))
        .filter(word => board.some((row, y) => row.some((_, x) => from(y, x, word))));
    player.score = player.good.reduce((sum, word) => sum + points(word), 0);
}
console.log(players.reduce((a, b) => b.score > a.score ? b : a).name + ' is the winner!\n');
console.log("===Each Player's Score===");
players.forEach(player => console.log(player.name + ' ' + player.score));
console.log("\n===Each Scoring Player's Scoring Words===");
for (const {name, good} of players.filter(player => player.score))
    console.log([name, ...good.map(word => points(word) + ' ' + word)].join('\n'));
