maze = ["S...#..", ".#.#...", ".....#.", ".#.#..E"]
seen, level, following = {(0, 0)}, [(0, 0)], []
while level and level[0] != (3, 6):
    for way in (1, 0), (0, 1), (-1, 0), (0, -1):
        r, c = level[0][0] + way[0], level[0][1] + way[1]
        if 0 <= r < 4 and 0 <= c < 7 and maze[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            following.append((r, c))
    del level[0]
    if not level:
        level = following.copy()
        following = []
