maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
frontier, seen, found = [(0, 0)], {(0, 0)}, False
while frontier and not found:
    following = []
    for r, c in frontier:
        if (r, c) == (3, 6):
            found = True
            break
        for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#" and (a, b) not in seen:
                seen.add((a, b))
                following.append((a, b))
    frontier = following
