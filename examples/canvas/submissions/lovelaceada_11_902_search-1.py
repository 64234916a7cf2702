def find_pair(numbers, target):
    places = {}
    for place, number in enumerate(numbers, 1):
        if target - number in places:
            return places[target - number], place
        places[number] = place
