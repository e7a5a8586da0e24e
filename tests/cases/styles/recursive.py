def solve(maze, stack):
    marked = set()

    def visit(cell):
        marked.add(cell)
        stack.push(cell)
        if maze.is_exit(cell):
            return True
        for near in maze.neighbours(cell):
            if near not in marked and visit(near):
                return True
        stack.pop()
        return False

    return visit(maze.start)
