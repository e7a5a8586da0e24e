"""Many searches on one map, each with its own start and exits.

One search object is reused, because copying the map would take longer than a short search.
"""

from game.base.jobs import finish
from game.maze.directions import Order
from game.maze.level import MOST_EXITS, Cell, Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.maze.tiles import EXIT, FLOOR, START
from game.runs.answer import PATIENCE, Answer, conclude
from game.solvers.registry import SOLVERS
from game.solvers.search import Search
from game.solvers.storage.marks import SOLVED

LIKE_FLOOR = bytes([FLOOR, START, EXIT])
SHORT = 8  # if a search pushed under 1/8 of the cells, wiping its marks is quicker than making new ones


def query(
    level: Level, start: Cell, exits: tuple[Cell, ...], solver: str, order: Order | None, max_steps: int
) -> Answer | None:
    """Returns None unless the level has only walls, and the new start and exits are on cells like floor."""
    if start in exits or len(exits) > MOST_EXITS:
        return None
    for cell in start, *exits:
        if level.tile(cell) not in LIKE_FLOOR:
            return None
    search, last_order = level.spares.pop(solver, (None, None))  # removed, so no other thread shares it
    if search is None or last_order != order:
        search = _new_search(level, solver, order)
        if search is None:
            return None
    search.restart(start, exits)
    search.advance(min(max_steps, PATIENCE))
    answer = Answer(search) if search.status == SOLVED else finish(conclude(search, solver, order, max_steps))
    if SHORT * search.pushes < len(level.tiles):
        level.spares[solver] = search, order
    return answer


def _new_search(level: Level, solver: str, order: Order | None) -> Search | None:
    if find_problems(level):
        return None
    rules = Rules(level.twin())
    return SOLVERS[solver].search(rules, order) if rules.has_only_walls else None
