"""The solvers by name."""

from collections.abc import Callable

from game.maze.directions import Order, parse_order
from game.maze.rules import Rules
from game.solvers import backtrack
from game.solvers.search import Search

COMPILED = not backtrack.__file__.endswith(".py")
SLICE = 8192 if COMPILED else 256  # steps that take well under a millisecond


class Solver:
    def __init__(self, name: str, container: str, order: str, make: Callable[[Rules, Order], Search]) -> None:
        self.name = name
        self.container = container
        self.default_order = parse_order(order)
        self._make = make

    def search(self, rules: Rules, order: Order | None = None) -> Search:
        return self._make(rules, order or self.default_order)


def _explorer(name: str) -> Callable[[Rules, Order], Search]:
    def make(rules: Rules, order: Order) -> Search:
        from game.solvers import explore, frontiers  # `dfs` starts sooner without them

        if name in ("worklist", "bfs"):
            return explore.Explorer(rules, order, frontiers.Queue() if name == "bfs" else frontiers.Stack())
        return explore.Cheapest(rules, order, aimed=name == "astar")

    return make


SOLVERS = {
    solver.name: solver
    for solver in (
        Solver("dfs", "stack", "UDLR", backtrack.Backtracker),
        Solver("textbook", "stack", "URDL", backtrack.Textbook),
        Solver("worklist", "stack", "UDLR", _explorer("worklist")),
        Solver("bfs", "queue", "UDLR", _explorer("bfs")),
        Solver("dijkstra", "priority queue", "UDLR", _explorer("dijkstra")),
        Solver("astar", "priority queue", "UDLR", _explorer("astar")),
    )
}
