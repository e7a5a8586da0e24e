maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def walk(r, c):
    seen.add((r, c))
    stack.append((r, c))
    return (r, c) == (3, 6) or any(walk(*cell) for cell in near(r, c) if cell not in seen)


stack, seen = [], set()
walk(0, 0)
