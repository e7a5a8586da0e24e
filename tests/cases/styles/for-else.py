def solve(maze, stack):
    marked = {maze.start}
    stack.push(maze.start)
    while len(stack) > 0:
        top = stack.peek()
        if maze.is_exit(top):
            return
        for near in maze.neighbours(top):
            if near not in marked:
                marked.add(near)
                stack.push(near)
                break
        else:
            stack.pop()
