"""What a book prints about the best route."""

from collections.abc import Generator
from itertools import groupby, pairwise
from typing import NamedTuple

from game.base.words import cost_text
from game.maze.directions import JUMP, WAIT
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.runs.answer import Answer, best_route
from game.solvers.storage.marks import NO_ROUTE
from game.text import _, ngettext

ARROWS = "↑↓←→↗↘↙↖"  # in the order of the directions
MOST_WRITTEN = 500  # turns of a route


class PrintedSolution(NamedTuple):
    route: list[Cell]
    summary: str
    moves: str = ""  # written out, where the line alone does not show their order
    gave_up: bool = False


def cells_crossed(answer: Answer) -> list[Cell]:
    return list(map(answer.rules.cell_at, answer.rules.spots_along(answer.route))) if answer.route else []


def solution_of(level: Level) -> Generator[None, None, PrintedSolution]:
    rules = Rules(level)
    answer = yield from best_route(rules)
    if answer.status == NO_ROUTE:
        return PrintedSolution([], _("There is no route."))
    if not (answer.route and answer.moves and answer.cost):
        return PrintedSolution([], _("It has too many states for Clew to solve."), gave_up=True)
    summary = ngettext("{count:,} move", "{count:,} moves", answer.moves)
    if answer.cost != answer.moves:
        summary = _("{moves}, cost {cost}", moves=summary, cost=cost_text(answer.cost))
    if not (rules.has_situations or rules.twins):
        return PrintedSolution(cells_crossed(answer), summary)
    ways = (rules.direction_to(one, other) for one, other in pairwise(answer.route))
    names = dict(enumerate(ARROWS)) | {JUMP: _("jump"), WAIT: _("wait")}
    turns = [(names[way], len(list(same))) for way, same in groupby(ways)]
    moves = " ".join(name + (str(count) if count > 1 else "") for name, count in turns[:MOST_WRITTEN])
    return PrintedSolution(cells_crossed(answer), summary, moves + " …" * (len(turns) > MOST_WRITTEN))
