read -r n
while ((n--)); do read -r face points; printf -v code %d "'$face"; value[code]=$points; done
read -r w h
for ((i = 0; i < 3 * h; i++)); do read -r row; b[i / h]+=$row.; done
tile() { (($1 >= 0)) && [[ ${b[2]:$1:1} == [^.] ]]; }
for ((cell = 0; cell < ${#b[2]}; cell++)); do
    [[ ${b[1]:cell:1} == "${b[2]:cell:1}" ]] && continue
    ((played++))
    for step in 1 $((w + 1)); do
        word='' sum=0 factor=1 at=$cell
        while tile $((at - step)); do ((at -= step)); done
        while tile $at; do
            word+=${b[2]:at:1}
            printf -v code %d "'${b[2]:at:1}"
            points=${value[code]}
            case ${b[1]:at:1}${b[0]:at:1} in .l) ((points *= 2)) ;; .L) ((points *= 3)) ;; .w) ((factor *= 2)) ;; .W) ((factor *= 3)) ;; esac
            ((sum += points, at += step))
        done
        ((${#word} > 1)) && words+="$word $((sum * factor))"$'\n'
    done
done
sort -u <<< "${words%?}" | awk -v bonus=$((played == 7)) '{ print; total += $2 } END { if (bonus) print "Bonus 50"; print "Total", total + 50 * bonus }'
