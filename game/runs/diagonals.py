"""For a level with no route: finds out whether diagonal moves would give it one."""

from collections.abc import Generator
from itertools import pairwise
from typing import NamedTuple

from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.tiles import WALL
from game.runs.answer import patience, solve

IS_WALL = bytes(tile == WALL for tile in range(256))
BAND = 1 << 16  # tiles looked at at a time


class DiagonalRoute(NamedTuple):
    level: Level  # with the settings that allow the route
    moves: int
    first_diagonal: Cell  # where the first move that cuts a corner ends, or else the exit

    @property
    def flags(self) -> str:
        return "--moves 8 --corners cut" if self.level.cuts_corners else "--moves 8"


def diagonal_route(rules: Rules) -> Generator[None, None, DiagonalRoute | None]:
    """The route that needs the smallest change of rules. The level must have no route under its own rules."""
    level = rules.level
    if level.moves == 2 or (level.moves == 8 and level.cuts_corners):
        return None
    if rules.has_only_walls and not (yield from has_corner_to_cut(level)):
        return None
    with_eight = level.with_setting("moves", 8)
    # On a simple level, a diagonal that cuts no corner goes only where two straight moves go.
    changes = [] if rules.is_simple or level.moves == 8 or level.cuts_corners else [with_eight]
    for changed in (*changes, with_eight.with_setting("corners", "cut")):
        yield from changed.prepare()
        answer = yield from solve(Rules(changed), "bfs", max_steps=patience(changed))
        if route := answer.route:
            steps = pairwise(map(answer.rules.cell, route))
            cuts = (to for at, to in steps if level.tile((at[0], to[1])) == level.tile((to[0], at[1])) == WALL)
            return DiagonalRoute(changed, len(route) - 1, next(cuts, answer.rules.cell(route[-1])))
    return None


def has_corner_to_cut(level: Level) -> Generator[None, None, bool]:
    """Whether two open cells touch only at a corner. Most mazes have none, and this is far quicker than a search."""
    tiles, stride = level.walled, level.cols + 1
    for first in range(0, len(tiles) - stride - 1, BAND):
        size = min(BAND, len(tiles) - stride - 1 - first)
        # A band as one number, a byte to a tile, so that all its squares of four tiles are tested at once.
        here, right, below, across = (
            int.from_bytes(tiles[first + step : first + step + size].translate(IS_WALL))
            for step in (0, 1, stride, stride + 1)
        )
        if (here ^ right) & (here ^ below) & (right ^ across):
            return True
        yield
    return False
