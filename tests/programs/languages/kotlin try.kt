package student.scrabble

fun main(args: Array<String>) {
    val value = List(readln().toInt()) { readln().split(" ") }.associate { it[0][0] to it[1].toInt() }
    val (width, height) = readln().split(" ").map(String::toInt)
    val (premium, before, after) = List(3) { List(height) { readln() } }
    val rows = (0 until height).map { y -> (0 until width).map { x -> x to y } }
    val columns = (0 until width).map { x -> (0 until height).map { y -> x to y } }
    val words = mutableListOf<Pair<String, Int>>()
    for (line in rows + columns) {
        val text = line.map { (x, y) -> after[y][x] }.joinToString("")
        for (word in Regex("[^.]{2,}").findAll(text)) {
            val fresh = line.slice(word.range).filter { (x, y) -> before[y][x] == '.' }
            var score = word.value.sumOf { value.getValue(it) }
            for ((x, y) in fresh) score += value.getValue(after[y][x]) * ("lL".indexOf(premium[y][x]) + 1)
            for ((x, y) in fresh) score *= "wW".indexOf(premium[y][x]) + 2
            if (fresh.isNotEmpty()) words += word.value to score
        }
    }
    words.sortBy { it.first }
    if (rows.flatten().count { (x, y) -> before[y][x] != after[y][x] } == 7) words += "Bonus" to 50
    for ((word, score) in words) println("$word $score")
    println("Total ${words.sumOf { it.second }}")
}
