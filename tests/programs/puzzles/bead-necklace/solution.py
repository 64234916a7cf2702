def best_piece(beads):
    last = {}
    start = 0
    best = ""
    for i, colour in enumerate(beads):
        if colour in last and last[colour] >= start:
            start = last[colour] + 1
        last[colour] = i
        piece = beads[start:i + 1]
        if len(piece) > len(best) or (len(piece) == len(best) and piece < best):
            best = piece
    return best


answer = best_piece(input().strip())
print(len(answer), answer)
