const lines = require("fs").readFileSync(0, "utf8").split("\n");
const n = parseInt(lines[0]);
const people = [];

for (let i = 1; i <= n; i++) {
  const [name, text] = lines[i].split(" ");
  const days = parseInt(text);
  let person = people.find(p => p.name === name);
  if (!person) {
    person = { name: name, books: 0, fine: 0 };
    people.push(person);
  }
  person.books++;
  if (days > 14) {
    person.fine = Math.min(person.fine + (days - 14) * 3, 50);
  }
}

for (const p of people) {
  console.log(p.name + " " + p.books + " " + p.fine);
}
people.sort((a, b) => b.fine - a.fine || (a.name < b.name ? -1 : 1));
if (people[0].fine > 0) {
  console.log("Most: " + people[0].name);
} else {
  console.log("Most: -");
}
