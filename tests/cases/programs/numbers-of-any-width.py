maze = list("..S...." ".#.#.#." ".#...#." ".####.E")
queue, seen = [2], [False] * 28
while (cell := queue.pop(0)) != 1:
    r, c = divmod(cell, 7)
    for a, b in (r, c - 1), (r, c + 1), (r + 1, c), (r - 1, c):
        if 0 <= a < 4 and 0 <= b < 7 and maze[a * 7 + b] != "#" and not seen[a * 7 + b]:
            seen[a * 7 + b] = True
            queue.append(a * 7 + b)
