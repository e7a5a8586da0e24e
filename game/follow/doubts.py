"""The reasons to refuse a trail. Each says only what the record shows."""

from game.follow.trails.trail import Trail, connected
from game.judge.cells import is_beside
from game.text import _

FEWEST_CELLS = 4
FEWEST_JUMPS = 3


class NoEvidence(Exception):
    """The record does not show enough. The message says what is missing."""


def unknown_order(trail: Trail) -> str:
    return _(
        "cannot follow the search: its cells show in {name}, but Clew cannot tell when it takes each one up",
        name=trail.name,
    )


def unconfirmed(trail: Trail) -> str:
    """For a trail that may not be the search at all."""
    if trail.kind != "marks":
        return _(
            "cannot follow the search: cells go through {name}, but Clew cannot match them with the reads of the maze",
            name=trail.name,
        )
    if trail.reach < FEWEST_CELLS:
        return _too_few_steps()
    return _(
        "cannot follow the search: Clew recognised no stack, queue or recursion, and the writes to {name} alone do not "
        "show the steps",
        name=trail.name,
    )


def _too_few_steps() -> str:
    return _("cannot follow the search: Clew saw too few steps from cell to cell to tell which variable holds them")


def glimpse_of(trails: list[Trail]) -> str:
    """What goes from cell to cell in a program that shows no search. Empty if nothing does."""
    stepwise = [trail for trail in trails if trail.coherence == 1 and trail.kind in ("calls", "walk")]
    longest = max(stepwise, key=lambda trail: trail.reach, default=None)
    if not longest or longest.reach < FEWEST_CELLS - 1:
        return ""
    if longest.reach <= FEWEST_CELLS:
        return _too_few_steps() if all(trail.reach <= FEWEST_CELLS for trail in trails) else ""
    if longest.has_pops and longest.kind == "calls":
        return ""
    return _(
        "cannot follow the search: Clew saw only what looks like a walk from cell to cell, in {name}. It follows a "
        "walker only if it reads the maze round it, never crosses its own path, and ends at an exit that Clew can tell",
        name=longest.name,
    )


def slides(trail: Trail) -> bool:
    """Whether its moves are straight and often long, like a rolling ball's. A mistyped direction jumps one way only."""
    moves = [(step.cell[0] - row, step.cell[1] - col) for (row, col), step in trail.moves]
    jumps = [move for move in moves if not is_beside(move, (0, 0))]
    ways = {(down > 0, down < 0, right > 0) for down, right in jumps}
    leaves_gaps = len(connected(trail.pushes, 0)) < len(trail.pushes)
    is_straight = all(0 in move for move in moves)
    return trail.kind != "marks" and len(jumps) >= FEWEST_JUMPS and len(ways) > 1 and is_straight and leaves_gaps


def long_moves(trail: Trail) -> str:
    return _(
        "cannot follow the search: the cells in {name} lie several cells apart, and Clew follows only moves to a "
        "neighbour",
        name=trail.name,
    )
