maze = ["S.#...", "#.#.#.", "#...#E"]
queue, seen, log = [(0, 0)], {(0, 0)}, []
while queue:
    r, c = queue.pop(0)
    log.append((r, c))
    if (r, c) == (2, 5):
        break
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 3 and 0 <= b < 6 and (a, b) not in seen and maze[a][b] != "#":
            seen.add((a, b))
            queue.append((a, b))
            break
