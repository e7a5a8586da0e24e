maze = [".........", ".#.....#.", "....#....", ".........", "..#...#..", "........."]


def is_open(r, c):
    return 0 <= r < 6 and 0 <= c < 9 and maze[r][c] != "#"


queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if (r, c) == (4, 8):
        break
    for a, b in (1, 2), (2, 1), (-1, 2), (2, -1):
        if (
            is_open(r, c)
            and is_open(r + int(a / 2), c + int(b / 2))
            and is_open(r + a, c + b)
            and (r + a, c + b) not in seen
        ):
            seen.add((r + a, c + b))
            queue.append((r + a, c + b))
