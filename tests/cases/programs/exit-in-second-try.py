maze = ["......", "#####.", "......", ".#####", ".#...."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 5 and 0 <= b < 6 and maze[a][b] != "#"]


seen = set()


def walk(r, c):
    if (r, c) == (0, 0):
        return True
    seen.add((r, c))
    for a, b in near(r, c)[::-1]:
        if (a, b) not in seen:
            return walk(a, b)
    return False


walk(0, 1)
walk(0, 0)
