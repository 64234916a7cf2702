cmp -s - $2 || exit 43
if grep -q half $1; then echo 5 > $3/score.txt; fi
exit 42
