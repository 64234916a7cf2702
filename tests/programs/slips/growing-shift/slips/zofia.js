const input = require("fs").readFileSync(0, "utf8").split("\n");
let k = parseInt(input[0]);
const message = input[1];
let secret = "";
let changed = 0;

for (const ch of message) {
  const code = ch.charCodeAt(0);
  let next = ch;
  if (code >= 97 && code <= 122) {
    next = String.fromCharCode(97 + (code - 97 + k) % 26);
  } else if (code >= 65 && code <= 90) {
    next = String.fromCharCode(65 + (code - 65 + k) % 26);
  } else {
    k++;
  }
  if (next !== ch) {
    changed++;
  }
  secret += next;
}
console.log(secret);
console.log("Changed: " + changed);
