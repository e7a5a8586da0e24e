def solve(maze, stack):
    done = set()
    stack.push(maze.start)
    while stack:
        cell = stack.pop()
        if cell in done:
            continue
        done.add(cell)
        if maze.is_exit(cell):
            return True
        for near in maze.neighbours(cell):
            if near not in done:
                stack.push(near)
    return False
