"""A step as data: its kind, its state and why. It is built only when someone asks."""

from enum import Enum, auto
from typing import NamedTuple

from game.maze.directions import JUMP
from game.maze.refusals import NO_PORTAL, Refusal
from game.solvers.search import CHEAPEST, OLDEST, Search
from game.solvers.solver import FAILED, FOUND, POP, PUSH, START
from game.solvers.storage.marks import NO_ROUTE, SOLVED, UNSEEN


class Reason(Enum):
    BEGINS = auto()
    FIRST_UNMARKED = auto()
    FIRST_FREE = auto()
    UNMARKED = auto()
    CHEAPER = auto()
    CHOSEN = auto()  # by a student's program, whose reasons are not known
    DEAD_END = auto()
    BACK = auto()
    EMPTIED = auto()
    NEWEST = auto()
    OLDEST = auto()
    LOWEST_COST = auto()
    LOWEST_TOTAL = auto()


class Side(NamedTuple):
    """What lies in one direction: a refusal, or a state with its shade."""

    direction: int
    refusal: Refusal | None
    state: int = 0
    shade: int = UNSEEN


class Why(NamedTuple):
    reason: Reason
    source: int = 0  # the state that a push comes from, or that a pop goes back to
    direction: int = 0
    passed: tuple[Side, ...] = ()  # the sides that were no use
    cost: int = 0
    estimate: int = 0


class ExplainedStep(NamedTuple):
    is_push: bool
    state: int
    why: Why


def sides(search: Search, state: int) -> list[Side]:
    """In the order in which they are tried."""
    found = []
    for direction in search.maze.order:
        move = search.rules.attempt(state, direction)
        if isinstance(move, Refusal):
            found.append(Side(direction, move))
        else:
            found.append(Side(direction, None, move.state, search.maze.shade(move.state)))
    return found


def last_step(search: Search) -> ExplainedStep:
    """The search must have taken at least one step."""
    if search.steps == 1:
        return ExplainedStep(True, search.last, Why(Reason.BEGINS))
    return ExplainedStep(
        search.last_was_push, search.last, _why_push(search) if search.last_was_push else _why_pop(search)
    )


def _why_push(search: Search) -> Why:
    source, di = search.last_move()
    direction = search.maze.order[di]
    if not search.solver.follows_order:
        return Why(Reason.CHOSEN, source, direction)
    if search.is_path:
        reason = Reason.FIRST_FREE if search.frees else Reason.FIRST_UNMARKED
        return Why(reason, source, direction, _worth_saying(sides(search, source)[:di]))
    if search.pops_first == CHEAPEST:
        return Why(Reason.CHEAPER, source, direction, cost=search.figures(search.last)[0])
    return Why(Reason.UNMARKED, source, direction)


def _why_pop(search: Search) -> Why:
    if not search.is_path:
        return why_next(search, search.last)
    if search.solver.follows_order:
        return Why(Reason.DEAD_END, passed=_worth_saying(sides(search, search.last)))
    return Why(Reason.BACK, search.current) if search.size else Why(Reason.EMPTIED)


def why_next(search: Search, state: int) -> Why:
    """Why this entry of a frontier is the one to pop."""
    if search.pops_first != CHEAPEST:
        return Why(Reason.OLDEST if search.pops_first == OLDEST else Reason.NEWEST)
    cost, estimate = search.figures(state)
    return Why(Reason.LOWEST_TOTAL if search.estimates else Reason.LOWEST_COST, cost=cost, estimate=estimate)


def _worth_saying(passed: list[Side]) -> tuple[Side, ...]:
    """Leave out the jump if there is no portal, or if another side leads to the same state."""
    named = {side.state for side in passed if side.direction != JUMP and not side.refusal}
    return tuple(
        side
        for side in passed
        if side.direction != JUMP or (side.refusal is not NO_PORTAL if side.refusal else side.state not in named)
    )


def line_lit(search: Search) -> int | None:
    """Which kind of line of the pseudocode the last step ran."""
    if search.steps == 0:
        return None
    if search.status in (SOLVED, NO_ROUTE):
        return FOUND if search.status == SOLVED else FAILED
    return START if search.steps == 1 else PUSH if search.last_was_push else POP
