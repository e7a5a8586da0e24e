maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
r, c, facing, path = 0, 0, 1, [(0, 0)]
while (r, c) != (3, 6):
    for turn in (1, 0, 3, 2):
        down, right = WAYS[(facing + turn) % 4]
        if (r + down, c + right) in near(r, c):
            r, c, facing = r + down, c + right, (facing + turn) % 4
            path.append((r, c))
            break
