maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
queue, seen = [0], {0}
for cell in queue:
    if cell == 27:
        break
    for other in [cell - 7, cell + 7] + [cell - 1] * (cell % 7 > 0) + [cell + 1] * (cell % 7 < 6):
        if 0 <= other < 28 and maze[other // 7][other % 7] != "#" and other not in seen:
            seen.add(other)
            queue.append(other)
