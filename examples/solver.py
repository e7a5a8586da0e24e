"""Backtracking with a stack. Try it with: clew watch dead-end --solver examples/solver.py"""


def solve(maze, stack):
    seen = {maze.start}
    stack.push(maze.start)
    while len(stack) > 0:
        top = stack.peek()
        if maze.is_exit(top):
            return
        fresh = [cell for cell in maze.neighbours(top) if cell not in seen]
        if fresh:
            seen.add(fresh[0])
            stack.push(fresh[0])
        else:
            stack.pop()
