read number < $1; echo $number; read reply
[[ $reply = $((2 * number)) ]]
