def solve(maze, stack):
    left = {maze.start: iter(maze.neighbours(maze.start))}
    stack.push(maze.start)
    while stack:
        top = stack.peek()
        near = next(left[top], None)
        if near is None:
            stack.pop()
        elif near not in left:
            left[near] = iter(maze.neighbours(near))
            stack.push(near)
            if maze.is_exit(near):
                return list(stack)
    return None
