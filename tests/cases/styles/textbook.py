def solve(maze, stack):
    mg = [[int(tile == "#") for tile in row] for row in maze.grid]
    i, j = maze.start
    stack.push([i, j, -1])
    mg[i][j] = -1
    while not stack.is_empty():
        i, j, di = stack.peek()
        if maze.is_exit((i, j)):
            return True
        find = False
        while di < 3 and not find:
            di += 1
            a, b = [(i - 1, j), (i, j + 1), (i + 1, j), (i, j - 1)][di]
            find = maze.in_bounds(a, b) and mg[a][b] == 0
        if find:
            stack.peek()[2] = di
            stack.push([a, b, -1])
            mg[a][b] = -1
        else:
            stack.pop()
            mg[i][j] = 0
    return False
