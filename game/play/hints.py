"""The next move of the best route, or the way out of a trap."""

from collections.abc import Generator
from typing import NamedTuple

from game.play.walk import Walk
from game.runs.answer import Answer, best_route, solve
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE


class Hint(NamedTuple):
    """With neither a direction nor moves to undo, the level has no route, or the search gave up."""

    direction: int | None = None
    undos: int = 0
    gave_up: bool = False


def find_hint(walk: Walk) -> Generator[None, None, Hint]:
    """The walk must not change while this job runs."""
    answer = yield from _route_after(walk, walk.moves)
    if answer.route and not walk.catch:
        return Hint(answer.rules.direction_to(answer.route[0], answer.route[1]))
    if answer.status != NO_ROUTE:
        return Hint(undos=1) if walk.catch else Hint(gave_up=True)
    if walk.rules.is_reversible:  # every move can be walked back, so there never was a route
        return Hint()
    # No move leads out of a trap, so the walk is free up to some move and trapped from there on: bisect.
    free, trapped = -1, walk.moves
    while trapped - free > 1:
        middle = (free + trapped) // 2
        if (yield from _route_after(walk, middle)).status == NO_ROUTE:
            trapped = middle
        else:
            free = middle
    return Hint(undos=walk.moves - free + bool(walk.catch)) if free >= 0 else Hint()


def _route_after(walk: Walk, moves: int) -> Generator[None, None, Answer]:
    state = walk.state_after(moves)
    answer = yield from best_route(walk.rules.starting_at(state))
    if answer.status == GAVE_UP:  # any route is better than none
        answer = yield from solve(walk.rules.starting_at(state))
    return answer
