maze = [[0] * 30 for _ in range(30)]
for r, line in enumerate("0010000 0100000 0000000 0000000".split()):
    for c in range(7):
        maze[r + 1][c + 1] = int(line[c])


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 1 <= a <= 4 and 1 <= b <= 7 and maze[a][b] == 0]


stack, seen = [(1, 1)], {(1, 1)}
while stack and stack[-1] != (3, 1):
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
