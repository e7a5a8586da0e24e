"""Running a solver: to its end, or a step at a time."""

from __future__ import annotations

from collections.abc import Iterator

from game.base.errors import ClewError
from game.base.jobs import finish
from game.formats.ends import apply_options
from game.formats.source import LevelError, Unreadable
from game.library.arguments import Exits, Pair, at_least, exit_cells, pair, reading_options, solver_name, text
from game.library.queries import query
from game.library.reading import UNNAMED
from game.library.solution import Solution
from game.maze.directions import Order, parse_order
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.maze.tiles import START
from game.runs import answer
from game.solvers.storage.marks import MAX_STEPS
from game.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.library.stepping import Step


def solve(
    level: Level,
    solver: str = "dfs",
    *,
    order: str | None = None,
    start: Pair | None = None,
    exit: Exits | None = None,
    max_steps: int = MAX_STEPS,
) -> Solution:
    """Find a route, as `clew solve` does. `start` and `exit` take the place of the level's own."""
    solver, directions, max_steps = _checked(solver, order, max_steps)
    if (start is not None or exit is not None) and isinstance(level, Level) and START in level.kinds:
        first = level.start if start is None else pair("start", start)
        exits = tuple(level.first_exits) if exit is None else exit_cells(exit)
        if found := query(level, first, exits, solver, directions, max_steps):
            return Solution(found, solver, directions, max_steps, (first, exits))
    return solve_checked(_rules(level, start, exit), solver, directions, max_steps)


def solve_checked(rules: Rules, solver: str, order: Order | None, max_steps: int) -> Solution:
    """The same as `solve`, without the checks. A command's parser and reader have already made them."""
    return Solution(finish(answer.solve(rules, solver, order, max_steps)), solver, order, max_steps)


def steps(
    level: Level,
    solver: str = "dfs",
    *,
    order: str | None = None,
    start: Pair | None = None,
    exit: Exits | None = None,
    max_steps: int = MAX_STEPS,
) -> Iterator[Step]:
    """Yields each push and pop, as `clew trace` lists them. A run that gives up then raises GaveUpError."""
    from game.library.stepping import each_step  # `clew solve` starts sooner without these
    from game.runs.plan import Plan

    rules = _rules(level, start, exit)
    solver, directions, max_steps = _checked(solver, order, max_steps)
    return each_step(Plan(rules, solver, directions, max_steps=max_steps))


def _rules(level: Level, start: Pair | None, exit: Exits | None) -> Rules:
    if not isinstance(level, Level):
        raise TypeError(_("level must come from load, parse or generate; it is {value:.60}", value=repr(level)))
    if start is not None or exit is not None:
        try:
            level = apply_options(level, reading_options(start=start, exit=exit))
        except Unreadable as cause:
            raise LevelError(UNNAMED, cause) from None
    if problems := find_problems(level):
        raise ClewError(problems[0].message)
    return Rules(level)


def _checked(solver: str, order: str | None, max_steps: int) -> tuple[str, Order | None, int]:
    directions = None if order is None else parse_order(text("order", order, "RDLU"))
    return solver_name(solver), directions, at_least("max_steps", max_steps, 1)
