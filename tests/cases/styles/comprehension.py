def solve(maze, stack):
    seen = set()
    stack.append(maze.start)
    while stack:
        top = stack[-1]
        seen.add(top)
        if maze.is_exit(top):
            return list(stack)
        fresh = [near for near in maze.neighbours(top) if near not in seen]
        if fresh:
            stack.append(fresh[0])
        else:
            stack.pop()
    return []
