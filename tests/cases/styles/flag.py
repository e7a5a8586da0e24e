def solve(maze, stack):
    visited = []
    visited.append(maze.start)
    stack.push(maze.start)
    while not stack.is_empty():
        top = stack.peek()
        if maze.is_exit(top):
            return True
        moved = False
        for near in maze.neighbours(top):
            if near not in visited:
                visited.append(near)
                stack.push(near)
                moved = True
                break
        if not moved:
            stack.pop()
    return False
