const fs = require('fs')
const rows = fs.readFileSync(0, 'utf8').trim().split('\n').slice(1)
const table = new Map()

rows.forEach(row => {
    const fields = row.split(' ')
    let fine = 3 * (Number(fields[1]) - 14)
    if (fine < 0) fine = 0
    if (fine > 50) fine = 50
    if (!table.has(fields[0])) {
        table.set(fields[0], [])
    }
    table.get(fields[0]).push(fine)
})

let leader = '-'
let record = -1
for (const [name, fines] of table) {
    let total = 0
    for (const f of fines) {
        total += f
    }
    console.log(`${name} ${fines.length} ${total}`)
    if (total > record || (total > 0 && total === record && name < leader)) {
        record = total
        leader = name
    }
}
console.log(`Most: ${leader}`)
