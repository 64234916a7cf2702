const lines = require("fs").readFileSync(0, "utf8").split("\n");
const n = Number(lines[0]);
const temps = lines[1].split(" ");

let count = 1;
let longest = 1;
let lastDay = 0;
for (let i = 1; i < n; i++) {
  if (temps[i] > temps[i - 1]) {
    count++;
  } else {
    count = 1;
  }
  if (count > longest) {
    longest = count;
    lastDay = i;
  }
}
const firstDay = lastDay - longest + 1;
const rise = temps[lastDay] - temps[firstDay];
console.log(`${longest} ${firstDay + 1} ${rise}`);
