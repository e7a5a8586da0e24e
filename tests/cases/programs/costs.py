maze = [[1, 2, 3, 0, 1, 1, 2], [5, 0, 2, 0, 3, 0, 1], [4, 0, 1, 2, 3, 0, 9], [1, 0, 0, 0, 0, 7, 1]]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] > 0]


queue, seen = [(0, 0)], {(0, 0)}
while queue:
    cell = queue.pop(0)
    if cell == (3, 6):
        break
    for other in near(*cell):
        if other not in seen:
            seen.add(other)
            queue.append(other)
