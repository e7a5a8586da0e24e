maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
queue, onward = [27], {27: 27}
for cell in queue:
    for other in [cell - 7, cell + 7] + [cell - 1] * (cell % 7 > 0) + [cell + 1] * (cell % 7 < 6):
        if 0 <= other < 28 and maze[other // 7][other % 7] != "#" and other not in onward:
            onward[other] = cell
            queue.append(other)
r, c = 0, 0
while (r, c) != (3, 6):
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#" and onward[r * 7 + c] == a * 7 + b:
            r, c = a, b
            break
