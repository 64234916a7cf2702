from search import find_pair

count, target = map(int, input().split())
print(*find_pair(list(map(int, input().split())), target) or ["none"])
