def solve(maze, stack):
    marked = {maze.start}
    stack.push(maze.start)
    while len(stack) > 0:
        top = stack.peek()
        for near in maze.neighbours(top):
            if maze.is_exit(near):
                return list(stack) + [near]
            if near not in marked:
                marked.add(near)
                stack.push(near)
                break
        else:
            stack.pop()
