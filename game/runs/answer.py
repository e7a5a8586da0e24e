"""Jobs that run a search and return its answer. If the run takes exponential time, they find the answer another way."""

from array import array
from collections.abc import Generator
from functools import cached_property

from game.maze.directions import Order
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.solvers.registry import SLICE, SOLVERS
from game.solvers.search import Search
from game.solvers.storage.marked_maze import prepare_marks
from game.solvers.storage.marks import GAVE_UP, MAX_STEPS, NO_ROUTE, RUNNING, SOLVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.maze.thread import Thread
    from game.runs.flood import Flood

PATIENCE = 1_000_000  # steps


class Answer:
    def __init__(self, search: Search, counted: bool = True, route: "array[int] | None" = None) -> None:
        self.rules = search.rules
        self.status = GAVE_UP if search.status == RUNNING else search.status
        self.route = (route or search.route()) if self.status == SOLVED else None  # as states
        self.container_name = search.container_name
        self.pushes = search.pushes if counted else None
        self.pops = search.pops if counted else None
        self.state_limit = search.state_limit if search.status == GAVE_UP else None  # set if that stopped it

    @property
    def moves(self) -> int | None:
        return len(self.route) - 1 if self.route else None

    @cached_property
    def cost(self) -> float | None:
        return plain_cost(self.rules.route_cost(self.route)) if self.route else None

    @property
    def path(self) -> list[Cell] | None:
        return cells(self.rules, self.route) if self.route else None


def cells(rules: Rules, route: "array[int]") -> list[Cell]:
    return list(map(rules.cell, route))


def run_until(search: Search, step: int) -> Generator[None, None, None]:
    while search.status == RUNNING and search.steps < step:
        search.advance(min(SLICE, step - search.steps))
        yield


def flood(rules: Rules) -> Generator[None, None, "Flood"]:
    """Find all that can be reached on a simple level."""
    from game.runs.flood import Flood

    spreading = Flood(rules)
    while not spreading.advance(SLICE):
        yield
    return spreading


def route_of(search: Search) -> Generator[None, None, "array[int]"]:
    """`search.route()`, in slices. The search must take no step until it has finished."""
    yield from search.trace_route(route := array("i"), SLICE)
    return route


def thread_along(rules: Rules, route: "array[int]") -> Generator[None, None, "Thread"]:
    from game.maze.thread import Thread

    thread = Thread(rules, route[0])
    for first in range(1, len(route), SLICE // 4):
        thread.follow_all(route[first : first + SLICE // 4])
        yield
    return thread


def patience(level: Level) -> int:
    """How many steps of an exponential run are counted before the answer is found another way."""
    return max(PATIENCE, 4 * level.rows * level.cols)


def solve(
    rules: Rules, solver: str = "dfs", order: Order | None = None, max_steps: int = MAX_STEPS
) -> Generator[None, None, Answer]:
    yield from prepare_marks(rules)
    return (yield from conclude(SOLVERS[solver].search(rules, order), solver, order, max_steps))


def conclude(search: Search, solver: str, order: Order | None, max_steps: int) -> Generator[None, None, Answer]:
    """Run a search to its end. If that takes too long, get the same answer in a quicker way where there is one."""
    rules = search.rules
    yield from run_until(search, min(max_steps, patience(rules.level)))
    if search.status == GAVE_UP or (search.status == RUNNING and search.steps < max_steps):
        if rules.coins and rules.is_simple and not (yield from flood(rules)).exits:
            search.status = NO_ROUTE
            return Answer(search, counted=False)
        if quicker := SOLVERS[solver].same_route_as:
            search = quicker.search(rules, order or SOLVERS[solver].default_order)
            yield from run_until(search, max_steps)
            return Answer(search, counted=False)
        yield from run_until(search, max_steps)
    return Answer(search, route=(yield from route_of(search)) if search.status == SOLVED else None)


def best_route(rules: Rules) -> Generator[None, None, Answer]:
    """The cheapest route, whose cost is par. GAVE_UP means that there is a route, but too many states."""
    if rules.level.has_pickups and rules.is_simple and not (yield from flood(rules)).exits:
        search = SOLVERS["dfs"].search(rules)
        search.status = NO_ROUTE
        return Answer(search, counted=False)
    return (yield from solve(rules, "astar"))
