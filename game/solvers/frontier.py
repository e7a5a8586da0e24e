"""Searching with a frontier: the cells that have been seen, but not yet visited.

    pop a cell, and stop if it is an exit
    mark and push each of its unmarked neighbours

Where the frontier is a stack this is `worklist`. Where it is a queue it is `bfs`, which finds the fewest moves.
`push`, which marks, and `pop`, which tests for an exit, are in containers/frontiers.py.
"""

from functools import partial

from game.solvers.containers.frontiers import Frontier
from game.solvers.solver import FAILED, FOUND, NONE, POP, PUSH, START, Pseudocode, Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.text import N_, NP_


def step(maze: MarkedMaze, frontier: Frontier) -> None:
    """Push the next neighbour of the cell that was last popped. When it has no more, pop another."""
    for di in range(frontier.di + 1, maze.directions):
        neighbour = maze.unmarked(frontier.popped, di)
        if neighbour != NONE:
            return frontier.push(neighbour, di)
    return frontier.pop()


def run(maze: MarkedMaze, frontier: Frontier) -> None:
    while frontier.steps < frontier.pause_at:
        step(maze, frontier)


def _pseudocode(start: str, loop: str, pop: str, push: str) -> Pseudocode:
    return (
        (0, start, START),
        (0, loop, None),
        (1, pop, POP),
        (1, N_("if it is an exit: stop"), FOUND),
        (1, N_("for each unmarked neighbour:"), None),
        (2, push, PUSH),
        (0, N_("no route"), FAILED),
    )


WORKLIST = Solver(
    "worklist",
    partial(Frontier, is_queue=False),
    step,
    run,
    pseudocode=_pseudocode(
        N_("push the start"), N_("while the stack is not empty:"), N_("pop the newest cell"), N_("mark it and push it")
    ),
    method=N_(
        "Push the start. Then pop the newest cell; stop if it is an exit, and otherwise push each unmarked neighbour, "
        "marking it as you do. If nothing is left to pop, there is no route."
    ),
)

BFS = Solver(
    "bfs",
    partial(Frontier, is_queue=True),
    step,
    run,
    pseudocode=_pseudocode(
        NP_("queue", "push the start"),
        N_("while the queue is not empty:"),
        N_("pop the oldest cell"),
        NP_("queue", "mark it and push it"),
    ),
    method=N_(
        "Push the start. Then pop the oldest cell; stop if it is an exit, and otherwise push each unmarked neighbour, "
        "marking it as you do. If nothing is left to pop, there is no route."
    ),
)

SOLVERS = (WORKLIST, BFS)
