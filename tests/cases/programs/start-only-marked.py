maze = [[1, 1, 1, 1, 1, 1], [1, 2, 0, 0, 1, 1], [1, 1, 0, 1, 1, 1], [1, 0, 0, 0, 0, 1], [1, 1, 1, 1, 1, 1]]
r, c, path = 1, 1, []
while (r, c) != (3, 4):
    new = [(a, b) for a, b in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if maze[a][b] == 0]
    if new:
        path.append(new[0])
    else:
        path.pop()
    r, c = path[-1]
    maze[r][c] = 2
