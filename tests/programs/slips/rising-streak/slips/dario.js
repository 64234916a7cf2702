var fs = require('fs');
var data = fs.readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
var n = data[0];
var begin = 1;
var gain = 0;
var answer = [1, 1, 0];

for (var day = 2; day <= n; day++) {
    var step = data[day] - data[day - 1];
    if (step > 0) {
        gain += step;
    } else {
        begin = day;
    }
    var size = day - begin + 1;
    if (size > answer[0]) {
        answer = [size, begin, gain];
    }
}
console.log(answer.join(' '));
