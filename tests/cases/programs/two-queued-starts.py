maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


queue, seen = [], set()
for r, c in (0, 0), (0, 2):
    if maze[r][c] != "#":
        queue.append((r, c))
        seen.add((r, c))
while queue:
    r, c = queue.pop(0)
    if (r, c) == (3, 6):
        break
    for cell in near(r, c):
        if cell not in seen:
            seen.add(cell)
            queue.append(cell)
