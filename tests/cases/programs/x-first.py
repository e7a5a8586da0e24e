maze = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 1, 0, 1, 0, 1, 0],
    [0, 1, 0, 0, 0, 1, 0],
    [0, 1, 1, 1, 1, 0, 0],
]


def near(x, y):
    cells = (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)
    return [(a, b) for a, b in cells if 0 <= a < 7 and 0 <= b < 4 and maze[b][a] == 0]


stack, seen = [(0, 0)], {(0, 0)}
while stack and stack[-1] != (6, 3):
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
