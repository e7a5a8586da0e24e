maze = [[1, 0, 0], [9, 0, 0], [0, 0, 0]]
log = []


def walk(r, c, depth):
    if depth < 2:
        return walk(r, c, depth + 1)
    log.append((r, c))
    while log:
        r, c = log.pop()
        if maze[r][c] == 9:
            return True
        maze[r][c] = 2
        for a, b in (r + 1, c), (r, c + 1):
            if maze[a][b] in (1, 9):
                log.append((a, b))


walk(0, 0, 0)
