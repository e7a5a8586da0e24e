maze = ["S....#", "#####.", "...#.E"]
seen = [[False] * 6 for row in maze]
queue = [1001]  # A cell is a number that Clew cannot take apart, since the search never leaves its row.
while queue:
    r, c = divmod(queue.pop(0) - 1001, 37)
    if maze[r][c] == "E":
        break
    seen[r][c] = True
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 6 and maze[a][b] != "#" and not seen[a][b]:
            queue.append(1001 + 37 * a + b)
