"""Backtracking with a stack.

The stack is the path from the start to where the search stands. Each step looks at the top:

    if it has a neighbour that is not marked:  mark that neighbour and push it
    otherwise:                                 pop, which is one step back along the path

Each entry remembers `di`, the last direction that it took, so that after a pop it goes on with the next one.
The search begins by pushing the start. It ends when it pushes an exit, or pops the start.

`push` and `pop` are in containers/stack.py. `push` marks the cell and tests whether it is an exit. `pop` tests whether
the stack has become empty.

An installed Clew usually runs a compiled copy of this file, in which a debugger cannot stop. To stop in `step`, add the
line `breakpoint()` to it: after any edit, Clew runs the source instead. To use your editor's breakpoints, with no edit,
set the environment variable CLEW_PURE to 1. Then run `python main.py solve LEVEL --solver dfs`.

The quiz also calls `step`, to learn the next step without taking it: see `Search.upcoming`.
"""

from functools import partial

from game.solvers.containers.stack import PathStack
from game.solvers.solver import FAILED, FOUND, NONE, POP, PUSH, START, Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.text import N_


def step(maze: MarkedMaze, stack: PathStack) -> None:
    """One push or one pop."""
    for di in range(stack.di + 1, maze.directions):
        neighbour = maze.unmarked(stack.top, di)
        if neighbour != NONE:
            return stack.push(neighbour, di)
    return stack.pop()


def run(maze: MarkedMaze, stack: PathStack) -> None:
    """Take steps until the caller wants a pause, or the search ends."""
    while stack.steps < stack.pause_at:
        step(maze, stack)


# A popped cell stays marked, so no cell is pushed twice.
DFS = Solver(
    "dfs",
    PathStack,
    step,
    run,
    pseudocode=(
        (0, N_("mark and push the start"), START),
        (0, N_("while the stack is not empty:"), None),
        (1, N_("if top is an exit: stop"), FOUND),
        (1, N_("if an unmarked neighbour:"), None),
        (2, N_("mark it and push it"), PUSH),
        (1, N_("else: pop"), POP),
        (0, N_("no route"), FAILED),
    ),
    method=N_(
        "Mark the start and push it. Then look at the top of the stack: stop if it is an exit; otherwise mark and "
        "push its first unmarked neighbour; if it has none, pop it. Marks stay. An empty stack means no route."
    ),
)

# A popped cell loses its mark, so the search may come back to it along another path.
TEXTBOOK = Solver(
    "textbook",
    partial(PathStack, frees=True),
    step,
    run,
    order="URDL",
    same_route_as=DFS,
    pseudocode=(
        (0, N_("mark and push the start"), START),
        (0, N_("while the stack is not empty:"), None),
        (1, N_("if top is an exit: stop"), FOUND),
        (1, N_("if a free neighbour after di:"), None),
        (2, N_("set di, block it, push it"), PUSH),
        (1, N_("else: pop, and free the cell"), POP),
        (0, N_("no route"), FAILED),
    ),
    method=N_(
        "Push the start. Then look at the top of the stack: stop if it is an exit; otherwise push its next "
        "neighbour that is not on the stack, going on from the last direction that it tried; if it has none, pop it. "
        "A popped cell may be pushed again. An empty stack means no route."
    ),
)

SOLVERS = (DFS, TEXTBOOK)
