maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def walk(r, c, path):
    if r == 3 and c == 6:
        return path
    for a, b in near(r, c):
        if (a, b) not in path and (found := walk(a, b, [*path, (a, b)])):
            return found
    return None


print(walk(0, 0, [(0, 0)]))
