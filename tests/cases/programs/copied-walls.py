maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


blocked = [[0] * 7 for row in maze]
for r in range(4):
    for c in range(7):
        blocked[r][c] = 1 if maze[r][c] == "#" else 2
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if (r, c) == (3, 6):
        break
    for cell in near(r, c):
        if cell not in seen:
            seen.add(cell)
            queue.append(cell)
