maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = [(r + down, c + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


queue, seen = [(0, 0)], {(0, 0)}
while queue:
    cell = queue.pop(0)
    if cell == (3, 6):
        break
    for other in near(*cell):
        if other not in seen:
            seen.add(other)
            queue.append(other)
