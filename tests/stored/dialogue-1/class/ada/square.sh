tr 3 9
