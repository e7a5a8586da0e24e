maze = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 1, 0, 1, 0, 1, 0],
    [1, 1, 1, 1, 1, 1, 0],
    [0, 1, 1, 1, 1, 0, 0],
]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] == 0]


last_row, last_col = 3, 5
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if r == last_row and c == last_col:
        break
    for other in near(r, c):
        if other not in seen:
            seen.add(other)
            queue.append(other)
