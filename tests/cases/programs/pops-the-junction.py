maze = ["....#", ".##..", ".#.#.", "..#.."]
r, c, path, seen = 0, 0, [(0, 0)], {(0, 0)}
while (r, c) != (3, 4):
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 4 and 0 <= b < 5 and (a, b) not in seen and maze[a][b] == ".":
            r, c = a, b
            seen.add((r, c))
            path.append((r, c))
            break
    else:
        r, c = path.pop()
