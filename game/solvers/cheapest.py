"""Finding the cheapest route, with a priority queue.

    pop the cheapest cell, and stop if it is an exit
    push each neighbour that is new, or cheaper by way of that cell

To `dijkstra`, cheapest means the cost so far. `astar` adds an estimate of the rest, and so heads for the exit.
`push` and `pop`, which tests for an exit, are in containers/cost_queue.py.
"""

from functools import partial

from game.solvers.containers.cost_queue import CostQueue
from game.solvers.solver import FAILED, FOUND, NONE, POP, PUSH, START, Pseudocode, Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.text import N_, NP_


def step(maze: MarkedMaze, queue: CostQueue) -> None:
    """Push the next cheaper neighbour of the cell that was last popped. When it has no more, pop another."""
    for di in range(queue.di + 1, maze.directions):
        neighbour = maze.unvisited(queue.popped, di)
        if neighbour != NONE:
            cost = queue.popped_cost + maze.cost(queue.popped, di)
            if cost < queue.lowest_cost(neighbour):
                return queue.push(neighbour, di, cost)
    return queue.pop()


def run(maze: MarkedMaze, queue: CostQueue) -> None:
    while queue.steps < queue.pause_at:
        step(maze, queue)


def _pseudocode(pop: str) -> Pseudocode:
    return (
        (0, NP_("queue", "push the start"), START),
        (0, N_("while the queue is not empty:"), None),
        (1, pop, POP),
        (1, N_("if it is an exit: stop"), FOUND),
        (1, N_("for each cheaper neighbour:"), None),
        (2, N_("push it with that cost"), PUSH),
        (0, N_("no route"), FAILED),
    )


DIJKSTRA = Solver(
    "dijkstra",
    partial(CostQueue, estimates=False, totals_rise=True),
    step,
    run,
    pseudocode=_pseudocode(N_("pop the lowest cost")),
    method=N_(
        "Push the start. Then pop the cheapest cell (the earlier push, in a tie); stop if it is an exit, and otherwise "
        "push each neighbour that is new or now cheaper. If nothing is left to pop, there is no route."
    ),
)

ASTAR = Solver(
    "astar",
    partial(CostQueue, estimates=True, totals_rise=True),
    step,
    run,
    pseudocode=_pseudocode(N_("pop lowest cost + estimate")),
    method=N_(
        "Push the start. Then pop the cell with the lowest cost plus estimate (in a tie the smaller estimate, then the "
        "earlier push); stop if it is an exit, and otherwise push each neighbour that is new or now cheaper. If "
        "nothing is left to pop, there is no route. The estimate is the cost to the nearest exit if all were plain "
        "floor."
    ),
)

SOLVERS = (DIJKSTRA, ASTAR)
