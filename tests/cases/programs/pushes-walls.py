maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
WAYS = (-1, 0), (1, 0), (0, -1), (0, 1)
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if not (0 <= r < 4 and 0 <= c < 7) or maze[r][c] == "#":
        continue
    if maze[r][c] == "E":
        break
    for down, right in WAYS:
        if (r + down, c + right) not in seen:
            seen.add((r + down, c + right))
            queue.append((r + down, c + right))
