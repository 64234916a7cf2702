cat -
