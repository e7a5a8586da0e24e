maze = ["S..#...", ".#.#.#.", ".#.....", ".####.E"]
seen = [[False] * 7 for r in range(4)]
for r, c in (2, 5), (2, 6), (3, 6):
    if maze[r][c - 1] and maze[r][c] != "#":
        seen[r][c] = True
    if maze[r][c] == "E":
        break
