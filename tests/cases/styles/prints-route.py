def solve(maze, stack):
    marked = {maze.start: True}
    stack.push(maze.start)
    while stack and not maze.is_exit(stack.peek()):
        fresh = [near for near in maze.neighbours(stack.peek()) if near not in marked]
        if len(fresh) == 0:
            stack.pop()
            continue
        near = fresh[-1]
        marked[near] = True
        stack.push(near)
    route = []
    while stack:
        route.insert(0, stack.pop())
    return route
