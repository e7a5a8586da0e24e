"""What a solver is: a container, a step that pushes to it or pops from it, and pseudocode that describes the step."""

from __future__ import annotations

from collections.abc import Callable

from game.maze.directions import Order, parse_order
from game.maze.states import BLOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from game.maze.rules import Rules
    from game.solvers.search import Search

NONE = BLOCKED  # no such neighbour
START, FOUND, PUSH, POP, FAILED = range(5)  # the kinds of step that highlight a line of pseudocode
Pseudocode = tuple[tuple[int, str, int | None], ...]  # each line's indent, text and kind of step


class Solver:
    """`container(solver, rules, order)` makes a `Search`. `step` and `run` take its marked maze, and the search."""

    def __init__(
        self,
        name: str,
        container: Callable[..., Any],
        step: Callable[..., None],
        run: Callable[..., None],
        *,
        pseudocode: Pseudocode,
        method: str = "",
        order: str = "UDLR",
        same_route_as: Solver | None = None,
        follows_order: bool = True,
    ) -> None:
        self.name = name
        self.container = container
        self.step = step
        self.run = run
        self.pseudocode = pseudocode
        self.method = method  # how to do it on paper
        self.default_order = parse_order(order)
        self.same_route_as = same_route_as  # a solver to ask where this one would take exponential time
        self.follows_order = follows_order  # False for the replay of a student's run

    def __repr__(self) -> str:
        return f"<Solver {self.name}>"

    def search(self, rules: Rules, order: Order | None = None) -> Search:
        search: Search = self.container(self, rules, order or self.default_order)
        return search
