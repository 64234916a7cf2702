const fs = require('fs');

function makeSlip(line) {
    const [name, hours, rate] = line.split(' ');
    const basic = Math.min(Number(hours), 40);
    const extra = Number(hours) - basic;
    const gross = (basic + extra * 1.5) * Number(rate);
    const above = Math.abs(gross - 300);
    const tax = above * 0.2;
    return { name, gross, tax, net: gross - tax };
}

const input = fs.readFileSync(0, 'utf8').trim().split('\n');
const slips = input.slice(1).map(makeSlip);
let sum = 0;
for (const s of slips) {
    let text = s.name + ':';
    text += ' gross ' + s.gross.toFixed(2);
    text += ' tax ' + s.tax.toFixed(2);
    text += ' net ' + s.net.toFixed(2);
    console.log(text);
    sum += s.net;
}
console.log('Total net: ' + sum.toFixed(2));
