def solve(maze, stack):
    tried = {maze.start: 0}
    stack.push(maze.start)
    while len(stack):
        top = stack.peek()
        if top == maze.exit:
            return list(stack)
        options = maze.neighbours(top)
        di = tried[top]
        if di >= len(options):
            stack.pop()
            continue
        tried[top] = di + 1
        near = options[di]
        if near not in tried:
            tried[near] = 0
            stack.push(near)
    return False
