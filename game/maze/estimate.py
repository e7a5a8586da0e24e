"""A lower bound on the cost to an exit, for A*. No move costs less than the distance that it covers, but a jump."""

from array import array
from itertools import chain, islice

from game.maze.rules import Rules
from game.maze.states import DIAGONAL_UNIT, UNIT
from game.maze.tiles import EXIT

MOST_EXITS = 16  # past this many, the estimate is to the box around them all, to keep each push quick

Target = tuple[int, int, int, int, int]  # top, left, bottom, right, and the least cost from there to an exit


class Estimate:
    """The cost to the nearest exit if there were no walls; or, unless it `is_wanted`, always 0."""

    def __init__(self, rules: Rules, is_wanted: bool) -> None:
        self.rules = rules
        exits = _exits(rules) if is_wanted else []
        self._aim_at(exits)
        # A portal is a target too, or the estimate would overshoot. Each round allows for one more jump.
        for _round in range(len(rules.twins) // 2 if is_wanted else 0):
            self._aim_at(exits + [self._portal(one, other) for one, other in rules.twins.items()])

    def _portal(self, spot: int, twin: int) -> Target:
        row, col = self.rules.cell_at(spot)
        return row, col, row, col, UNIT + self._from_spot(twin)

    def _aim_at(self, targets: list[Target]) -> None:
        self.targets = array("q", [*chain(*targets), 0])  # a compiled view cannot be empty
        self.targets_end = 5 * len(targets)

    def of(self, state: int) -> int:
        return self._from_spot(self.rules.spot_of(state))

    def _from_spot(self, spot: int) -> int:
        row, col = (spot - 1) // self.rules.stride - 1, (spot - 1) % self.rules.stride
        best = 0
        for at in range(0, self.targets_end, 5):
            rows = max(self.targets[at] - row, row - self.targets[at + 2], 0)
            cols = max(self.targets[at + 1] - col, col - self.targets[at + 3], 0)
            cost = (rows + cols) * UNIT + self.targets[at + 4]
            if self.rules.diagonals:
                cost -= min(rows, cols) * (2 * UNIT - DIAGONAL_UNIT)
            if at == 0 or cost < best:
                best = cost
        return best


def _exits(rules: Rules) -> list[Target]:
    level = rules.level
    exits = list(islice(level.find(EXIT), MOST_EXITS + 1))
    if len(exits) <= MOST_EXITS:
        return [(row, col, row, col, 0) for row, col in exits]
    top, bottom = exits[0][0], level.tiles.rfind(EXIT) // level.cols
    rows = [line for line in map(level.row, range(top, bottom + 1)) if EXIT in line]
    return [(top, min(line.find(EXIT) for line in rows), bottom, max(line.rfind(EXIT) for line in rows), 0)]
