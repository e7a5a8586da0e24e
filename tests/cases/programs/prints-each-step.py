maze = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 1, 0, 1, 0, 1, 0],
    [0, 1, 0, 0, 0, 1, 0],
    [0, 1, 1, 1, 1, 0, 0],
]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] == 0]


stack, seen = [(0, 0)], {(0, 0)}
while stack and stack[-1] != (3, 6):
    for r in range(4):
        print(*("*" if (r, c) == stack[-1] else maze[r][c] for c in range(7)))
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
