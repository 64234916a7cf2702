<?php
fscanf(STDIN, "%d", $n);
while ($n--) { fscanf(STDIN, "%s %d", $face, $points); $value[$face] = $points; }
fscanf(STDIN, "%d %d", $w, $h);
for ($i = 0; $i < 3 * $h; $i++) $b[intdiv($i, $h)][] = str_split(trim(fgets(STDIN)));
$lines = [];
foreach ([$b, array_map(fn($board) => array_map(null, ...$board), $b)] as [$premium, $old, $new])
    foreach ($new as $y => $row) {
        preg_match_all('/[^.]{2,}/', implode($row), $runs, PREG_OFFSET_CAPTURE);
        foreach ($runs[0] as [$word, $from]) {
            [$sum, $factor, $fresh] = [0, 1, false];
            for ($x = $from; $x < $from + strlen($word); $x++) {
                $p = $old[$y][$x] === '.' && ($fresh = true) ? $premium[$y][$x] : '';
                $sum += $value[$row[$x]] * (['l' => 2, 'L' => 3][$p] ?? 1);
                $factor *= ['w' => 2, 'W' => 3][$p] ?? 1;
            }
            // $total starts undefined: the warning must not reach stdout.
            if ($fresh) { $lines[] = "$word " . $sum * $factor; $total += $sum * $factor; }
        }
    }
sort($lines, SORT_STRING);
if (count(array_diff_assoc(array_merge(...$b[1]), array_merge(...$b[2]))) == 7) { $lines[] = "Bonus 50"; $total += 50; }
echo implode("\n", $lines), "\nTotal $total\n";
