maze = ["S....", "####.", "E...."]
stack = [0]
while stack:
    r, c = divmod(stack[-1], 5)
    if maze[r][c] == "E":
        break
    for a, b in (r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c):
        if 0 <= a < 3 and 0 <= b < 5 and maze[a][b] != "#":
            stack.append(a * 5 + b)
            break
    else:
        stack.pop()
