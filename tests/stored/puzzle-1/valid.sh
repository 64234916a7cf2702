read line
