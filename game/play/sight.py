"""What a player has seen through the fog."""

from collections.abc import Iterable
from math import isqrt

from game.base.memory import zero_bytes
from game.maze.level import Cell
from game.maze.rules import Rules

FARTHEST = 40  # cells around the player that are remembered, so that a move stays quick in the thinnest fog


def disc_of_sight(fog: int) -> list[tuple[int, int]]:
    """How far sideways a player sees in each row, counted from their own."""
    radius = min(fog, FARTHEST)
    return [(down, isqrt(radius * (radius + 1) - down**2)) for down in range(-radius, radius + 1)]


class Sight:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.seen = zero_bytes(rules.area if rules.level.fog else 0)  # for each spot, its tile once it has been seen
        self._disc = disc_of_sight(rules.level.fog)
        self.look_from([rules.spot_of(rules.start)])

    def knows(self, cell: Cell) -> bool:
        return not self._rules.level.fog or (cell in self._rules.level and bool(self.seen[self._rules.spot(cell)]))

    def look_from(self, spots: Iterable[int]) -> None:
        rules, level = self._rules, self._rules.level
        for row, col in map(rules.cell_at, spots if self.seen else ()):
            for down, reach in self._disc:
                if 0 <= row + down < level.rows:
                    start = rules.spot((row + down, 0))
                    span = slice(start + max(0, col - reach), start + min(level.cols, col + reach + 1))
                    self.seen[span] = rules.tiles[span]
