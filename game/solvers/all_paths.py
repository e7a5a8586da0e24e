"""Finds every path to an exit. The time from one path to the next is never exponential.

It backtracks, and frees a popped cell only if an exit was found beyond it. Any other cell was cut off from the exits
by the stack, and stays marked until a cell that it leads to is freed. This is the blocking rule of Johnson's
algorithm for cycles (1975).
"""

from game.solvers.backtrack import step as backtrack
from game.solvers.containers.stack import PathStack
from game.solvers.solver import FAILED, FOUND, POP, PUSH, START, Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import DEAD_END, FREED
from game.text import N_


def step(maze: MarkedMaze, stack: PathStack) -> None:
    top, size = stack.top, stack.size
    backtrack(maze, stack)
    if stack.size < stack.fruitful:  # it has popped a cell that led to an exit
        stack.fruitful = stack.size
        free(maze, top)
    elif stack.size < size:
        maze.rules.note_dead_end(top)


def free(maze: MarkedMaze, popped: int) -> None:
    """Remove the mark of a popped state, and of the dead ends that lead to it."""
    maze.reshade(popped, FREED)
    freed = [popped]
    while freed:
        for source in maze.rules.sources(freed.pop()):
            if maze.shade(source) == DEAD_END:
                maze.reshade(source, FREED)
                freed.append(source)


def run(maze: MarkedMaze, stack: PathStack) -> None:
    while stack.steps < stack.pause_at:
        step(maze, stack)


ALL_PATHS = Solver(
    "paths",
    PathStack,
    step,
    run,
    pseudocode=(
        (0, N_("mark and push the start"), START),
        (0, N_("while the stack is not empty:"), None),
        (1, N_("if top is an exit: note path"), FOUND),
        (1, N_("if an unmarked neighbour:"), None),
        (2, N_("mark it and push it"), PUSH),
        (1, N_("else: pop; free it if it helped"), POP),
        (0, N_("no more paths"), FAILED),
    ),
)
