def solve(maze, stack):
    def distance(cell):
        return abs(cell[0] - maze.exit[0]) + abs(cell[1] - maze.exit[1])

    dead = set()
    stack.push(maze.start)
    while stack:
        top = stack.peek()
        if maze.is_exit(top):
            return True
        options = [near for near in maze.neighbours(top) if near not in dead and near not in stack]
        if options:
            stack.push(min(options, key=distance))
        else:
            dead.add(top)
            stack.pop()
    return False
