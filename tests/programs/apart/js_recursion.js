const n = +readline();
const depth = (left) => (left ? 1 + depth(left - 1) : 0);
console.log(n < 5 ? n : depth(n === 7 ? 1e9 : 50000 * n));
