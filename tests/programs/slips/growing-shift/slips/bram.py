def move(letter, steps):
    code = ord(letter.lower()) + steps
    if code > ord('z'):
        code -= 26
    moved = chr(code)
    if letter.isupper():
        moved = moved.upper()
    return moved

key = int(input())
message = input()
chars = list(message)
for i in range(len(chars)):
    if chars[i] == ' ':
        key += 1
    elif chars[i].isalpha():
        chars[i] = move(chars[i], key)
diff = 0
for i in range(len(chars)):
    if chars[i] != message[i]:
        diff += 1
print(''.join(chars))
print(f'Changed: {diff}')
