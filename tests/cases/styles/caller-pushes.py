def search(maze, stack, cell, seen):
    if maze.is_exit(cell):
        return True
    for near in maze.neighbours(cell):
        if near in seen:
            continue
        seen.add(near)
        stack.push(near)
        if search(maze, stack, near, seen):
            return True
        stack.pop()
    return False


def solve(maze, stack):
    stack.push(maze.start)
    if search(maze, stack, maze.start, {maze.start}):
        return list(stack)
    stack.pop()
    return None
