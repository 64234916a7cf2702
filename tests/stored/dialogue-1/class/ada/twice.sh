while read n; do ((n < 3)) && echo 2; done
