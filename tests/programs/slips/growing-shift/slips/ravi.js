const fs = require('fs')
const rows = fs.readFileSync(0, 'utf8').split('\n')
const key = Number(rows[0])
const lower = 'abcdefghijklmnopqrstuvwxyz'
const upper = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'

function encode(word, shift) {
    let out = ''
    for (let i = 0; i < word.length; i++) {
        const letters = upper.includes(word[i]) ? upper : lower
        const at = letters.indexOf(word[i])
        if (at > 0) {
            out += letters[(at + shift) % 26]
        } else {
            out += word[i]
        }
    }
    return out
}

const parts = rows[1].split(' ').map((w, i) => encode(w, key + i))
const result = parts.join(' ')
const different = result.split('').filter((c, i) => c !== rows[1][i])
console.log(result)
console.log(`Changed: ${different.length}`)
