var nums = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
var h = nums[0];
var w = nums[1];
var cells = nums.slice(2);
var peaks = [];

function neighbours(i, j) {
    var list = [];
    if (i > 0) list.push(cells[(i - 1) * w + j]);
    if (i + 1 < h) list.push(cells[(i + 1) * w + j]);
    if (j > 0) list.push(cells[i * w + j - 1]);
    if (j + 1 < w) list.push(cells[i * w + j + 1]);
    return list;
}

for (var i = 0; i < h; i++) {
    var out = '';
    for (var j = 0; j < w; j++) {
        var me = cells[i * w + j];
        var higher = neighbours(i, j).filter(v => v > me);
        if (higher.length == 0) {
            out += '^';
            peaks.push(me);
        } else {
            out += '.';
        }
    }
    console.log(out);
}
var total = peaks.reduce((a, b) => a + b, 0);
console.log('Tops: ' + peaks.length + ' Sum: ' + total);
