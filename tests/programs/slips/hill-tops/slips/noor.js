const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [R, C] = lines[0].split(" ").map(Number);
const grid = lines.slice(1).map(l => l.split(" ").map(Number));
const moves = [[-1, 0], [1, 0], [0, -1], [0, -1]];
let tops = 0;
let sum = 0;
for (let r = 0; r < R; r++) {
  let row = "";
  for (let c = 0; c < C; c++) {
    let blockers = 0;
    for (const [dr, dc] of moves) {
      const y = r + dr;
      const x = c + dc;
      if (y >= 0 && y < R && x >= 0 && x < C && grid[y][x] >= grid[r][c]) {
        blockers++;
      }
    }
    if (blockers === 0) {
      row += "^";
      tops++;
      sum += grid[r][c];
    } else {
      row += ".";
    }
  }
  console.log(row);
}
console.log(`Tops: ${tops} Sum: ${sum}`);
