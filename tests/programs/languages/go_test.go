package main

import (
	"fmt"
	"sort"
	"strings"
)

func main() {
	var n, w, h, total, played int
	var text string
	value := map[byte]int{}
	for fmt.Scan(&n); n > 0; n-- {
		fmt.Scan(&text, &w)
		value[text[0]] = w
	}
	fmt.Scan(&w, &h)
	var b [3]string
	for i := 0; i < 3*h; i++ {
		fmt.Scan(&text)
		b[i/h] += text + "."
	}
	tile := func(at int) bool { return at >= 0 && at < len(b[2]) && b[2][at] != '.' }
	var lines []string
	for start := range b[2] {
		if b[1][start] != b[2][start] {
			played++
		}
		for _, step := range []int{1, w + 1} {
			word, sum, factor, fresh := "", 0, 1, false
			for at := start; tile(at) && !tile(start-step); at += step {
				word, sum = word+b[2][at:at+1], sum+value[b[2][at]]
				if b[1][at] == '.' {
					sum += value[b[2][at]] * (strings.IndexByte("lL", b[0][at]) + 1)
					factor, fresh = factor*(strings.IndexByte("wW", b[0][at])+2), true
				}
			}
			if fresh && len(word) > 1 {
				lines, total = append(lines, fmt.Sprint(word, " ", sum*factor)), total+sum*factor
			}
		}
	}
	sort.Strings(lines)
	if played == 7 {
		lines, total = append(lines, "Bonus 50"), total+50
	}
	fmt.Println(strings.Join(lines, "\n")+"\nTotal", total)
}
