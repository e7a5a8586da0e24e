"""A lower bound on the cost to an exit, for A*. Except for a jump, no move costs less than its distance."""

from array import array
from itertools import chain

from game.maze.level import MOST_EXITS
from game.maze.rules import Rules
from game.maze.states import DIAGONAL_UNIT, UNIT, UNIT_BITS
from game.maze.tiles import EXIT

GoalArea = tuple[int, int, int, int, int]  # top, left, bottom, right, and the least cost from there to an exit


class Estimate:
    """The cost to the nearest exit if there were no walls. If `is_wanted` is False, it is always 0."""

    def __init__(self, rules: Rules, is_wanted: bool) -> None:
        self.rules = rules
        self.stride, self.saving = rules.stride, 2 * UNIT - DIAGONAL_UNIT if rules.diagonals else 0
        exits = _exits(rules) if is_wanted else []
        # The usual case, which needs no loop: one exit, and a state that is a spot.
        self.is_direct = rules.has_only_walls and len(exits) == 1 and exits[0][:2] == exits[0][2:4]
        if self.is_direct:
            self.exit_row, self.exit_col = exits[0][0] + 1, exits[0][1] + 1
        else:
            self._aim_at(exits)
        # A portal is a target too, or the estimate could be too high. Each round allows for one more jump.
        for _round in range(len(rules.twins) // 2 if is_wanted else 0):
            self._aim_at(exits + [self._portal(one, other) for one, other in rules.twins.items()])

    def _portal(self, spot: int, twin: int) -> GoalArea:
        row, col = self.rules.cell_at(spot)
        return row, col, row, col, UNIT + self._from_spot(twin)

    def _aim_at(self, targets: list[GoalArea]) -> None:
        self.targets = array("q", [*chain(*targets), 0])  # a compiled view cannot be empty
        self.targets_end = 5 * len(targets)

    def of(self, state: int) -> int:
        if self.is_direct:
            spot = state
            row = spot // self.stride
            return self._across(abs(row - self.exit_row), abs(spot - row * self.stride - self.exit_col))
        return self._from_spot(self.rules.spot_of(state)) if self.targets_end else 0

    def _across(self, rows: int, cols: int) -> int:
        """Each diagonal saves a little on two straight moves."""
        return ((rows + cols) << UNIT_BITS) - min(rows, cols) * self.saving

    def _from_spot(self, spot: int) -> int:
        row, col = (spot - 1) // self.rules.stride - 1, (spot - 1) % self.rules.stride
        best = 0
        for at in range(0, self.targets_end, 5):
            rows = max(self.targets[at] - row, row - self.targets[at + 2], 0)
            cols = max(self.targets[at + 1] - col, col - self.targets[at + 3], 0)
            cost = self._across(rows, cols) + self.targets[at + 4]
            if at == 0 or cost < best:
                best = cost
        return best


def _exits(rules: Rules) -> list[GoalArea]:
    """One area for each exit. If there are more than MOST_EXITS, one box around them all keeps each push quick."""
    level = rules.level
    exits = [rules.cell_at(spot) for spot in rules.given_exits] if rules.given_exits else level.first_exits
    if len(exits) <= MOST_EXITS:
        return [(row, col, row, col, 0) for row, col in exits]
    top, bottom = exits[0][0], level.tiles.rfind(EXIT) // level.cols
    rows = [line for line in map(level.row, range(top, bottom + 1)) if EXIT in line]
    return [(top, min([line.find(EXIT) for line in rows]), bottom, max([line.rfind(EXIT) for line in rows]), 0)]
