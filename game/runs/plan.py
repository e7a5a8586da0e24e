"""What to run: a solver on a level, and when it should stop."""

from collections.abc import Callable, Generator
from typing import Literal, NamedTuple

from game.maze.directions import Order
from game.maze.level import Cell
from game.maze.rules import Rules
from game.maze.tiles import EXIT
from game.runs.answer import flood
from game.runs.listing import Listing
from game.runs.replay import Corrections, replay
from game.solvers.all_paths import ALL_PATHS
from game.solvers.backtrack import DFS
from game.solvers.registry import SLICE, SOLVERS
from game.solvers.search import Search
from game.solvers.storage.marks import GAVE_UP, MAX_STEPS, MOST_PATHS, NO_ROUTE, RUNNING, SOLVED

Goal = Literal["first", "exits", "paths"]


def solver_for(solver: str, goal: Goal) -> str:
    """Only backtracking lists paths."""
    is_like_dfs = solver in SOLVERS and SOLVERS[solver].same_route_as is DFS
    return DFS.name if goal == "paths" and not is_like_dfs else solver


class Plan(NamedTuple):
    rules: Rules
    solver: str = "dfs"  # for a tape (see replay.py), the name of the program that made it
    chosen_order: Order | None = None
    goal: Goal = "first"
    most_paths: int = MOST_PATHS
    max_steps: int = MAX_STEPS
    tape: bytes | None = None
    tape_form: str = "backtracking"  # or "route", "worklist", "queue" or "best-first"
    picks: bytes = b""  # for each pop of a best-first tape, the number of the push whose entry leaves, as a C int
    corrections: Corrections = ()
    mistake: str = ""  # why a student's run stops where it does
    exact: bool = False  # whether a student's run must be the solver's very run
    expect: str | None = None  # the form that a student's run must have, or "shortest"
    listing: Listing | None = None  # the source of a program that was followed
    mistake_cell: Cell | None = None  # the cell that the mistake is about

    @property
    def order(self) -> Order:
        return self.chosen_order or SOLVERS.get(self.solver, DFS).default_order

    def search(self) -> Search:
        if self.tape is not None:
            return replay(self.rules, self.order, self.tape, self.tape_form, self.picks, self.corrections)
        if self.goal == "paths":
            return ALL_PATHS.search(self.rules, self.order)
        return SOLVERS[self.solver].search(self.rules, self.order)


class RouteSearch:
    """A search that goes on past an exit for as long as the plan wants more routes."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.search = plan.search()
        self.found = 0
        self.complete = False  # whether there is no route beyond those found

    @property
    def status(self) -> int:
        """How the whole search ended: SOLVED if it found a route and did not give up."""
        if self.plan.mistake or self.search.status in (RUNNING, GAVE_UP):
            return GAVE_UP
        return SOLVED if self.found else NO_ROUTE

    def slices(self, advance: Callable[[int], None] | None = None) -> Generator[bool | None, None, None]:
        """Yields after each slice: True when the search stands at the end of a new route.

        `advance` takes the place of the search's own, and may take fewer steps than it is asked for.
        """
        plan, search = self.plan, self.search
        exits: set[int] = set()
        wanted = plan.most_paths if plan.goal == "paths" else 1
        while search.status == RUNNING and search.steps < plan.max_steps:
            (advance or search.advance)(min(SLICE, plan.max_steps - search.steps))
            spot = plan.rules.spot_of(search.current)
            is_new = search.status == SOLVED and not (plan.goal == "exits" and spot in exits)
            self.found += is_new
            yield is_new
            if is_new and plan.goal == "exits":
                if not exits and plan.rules.is_simple:
                    wanted = (yield from flood(plan.rules)).exits
                elif not exits:
                    wanted = plan.rules.level.features.count(EXIT)
                exits.add(spot)
            if search.status == SOLVED and self.found < wanted:
                search.carry_on()
        self.complete = search.status == NO_ROUTE or (plan.goal == "exits" and self.found == wanted)
