def solve(maze, stack):
    seen = set()

    def free(r, c):
        return maze.is_open(r, c) and (r, c) not in seen

    stack.push(maze.start)
    while not stack.is_empty():
        r, c = stack.peek()
        seen.add((r, c))
        if maze.is_exit((r, c)):
            print("found")
            return
        if free(r - 1, c):
            stack.push((r - 1, c))
        elif free(r, c - 1):
            stack.push((r, c - 1))
        elif free(r + 1, c):
            stack.push((r + 1, c))
        elif free(r, c + 1):
            stack.push((r, c + 1))
        else:
            stack.pop()
    print("no route")
