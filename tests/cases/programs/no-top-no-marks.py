maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


cell, path, seen = (0, 0), [], "00"
while cell != (3, 6):
    for other in near(*cell):
        if "%d%d" % other not in seen.split():
            seen += " %d%d" % other
            path.append(cell)
            cell = other
            break
    else:
        cell = path.pop()
