def solve(maze, stack):
    marked = {maze.start}
    stack.push(maze.start)
    while len(stack) > 0:
        top = stack.pop()
        if maze.is_exit(top):
            return True
        for near in maze.neighbours(top):
            if near not in marked:
                stack.push(top)
                marked.add(near)
                stack.push(near)
                break
    return False
