maze = ["#####", "##E.#", "#S..#", "#####"]
queue, head, seen = [(2, 1)], 0, {(2, 1)}
while (1, 2) not in seen:
    r, c = queue[head]
    head += 1
    for a, b in (r, c + 1), (r - 1, c), (r + 1, c), (r, c - 1):
        if maze[a][b] != "#" and (a, b) not in seen:
            seen.add((a, b))
            queue.append((a, b))
