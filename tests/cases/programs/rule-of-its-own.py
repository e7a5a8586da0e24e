maze = ["S....", ".#.#.", "...#.", "###.E"]
traps = {2: 1}  # It may not step on this floor cell, by a rule that the maze does not show.
path = []


def walk(r, c):
    if not (0 <= r < 4 and 0 <= c < 5) or maze[r][c] == "#" or (r, c) in path or traps.get(r) == c:
        return
    path.append((r, c))
    if maze[r][c] == "E":
        print(path)
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        walk(a, b)
    path.pop()


walk(0, 0)
