maze = [[0, 0, 0, 1, 0, 0, 0], [0, 1, 0, 1, 0, 1, 0], [0, 1, 0, 0, 0, 1, 0], [1, 1, 1, 1, 1, 0, 0]]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] < 1]


def flood(start, parent):
    queue, seen = [start], {start}
    while queue:
        r, c = queue.pop(0)
        for a, b in near(r, c):
            if (a, b) not in seen:
                seen.add((a, b))
                queue.append((a, b))
                parent[a][b] = r * 7 + c


parent = [[0] * 7 for row in maze]
flood((0, 0), parent)


def walk_back(r, c):
    while r + c > 0:
        r, c = divmod(parent[r][c], 7)


walk_back(2, 6)
flood((0, 0), parent)
walk_back(2, 0)
