const lines = require("fs").readFileSync(0, "utf8").split("\n");
const n = parseInt(lines[0]);
let total = 0;

for (let i = 1; i <= n; i++) {
  const parts = lines[i].split(" ");
  const name = parts[0];
  const hours = parseInt(parts[1]);
  const rate = parseInt(parts[2]);
  let gross = hours * rate;
  if (hours > 40) {
    gross += (hours - 40) * rate * 0.5;
  }
  let tax = 0;
  if (gross > 300) {
    tax = (gross - 300) / 5;
  }
  const net = gross - tax;
  total += net;
  console.log(`${name}: gross ${gross.toFixed(2)} tax ${tax.toFixed(2)} net ${net.toFixed(2)}`);
}
console.log("Total net: " + total.toFixed(2));
