maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if any((r + a, c + b) == (3, 5) for a in (-1, 0, 1) for b in (-1, 0, 1)):
        break
    for cell in near(r, c):
        if cell not in seen:
            seen.add(cell)
            queue.append(cell)
