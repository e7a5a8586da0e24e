"""A thread laid through the maze: a player's trail, or a finished route."""

from array import array
from collections.abc import Sequence

from game.base.memory import zero_bytes
from game.maze.directions import JUMP
from game.maze.rules import Rules

MOST_SHEETS = 17  # one more than there can be things to pick up


class Thread:
    """A stack of states. It also records which cells it covers, so drawing need not go through the whole stack."""

    def __init__(self, rules: Rules, start: int) -> None:
        self.rules = rules
        self.states = array("i", [start])
        self.spots = array("i", [rules.spot_of(start)])  # every one that it passes over
        # A new sheet begins where what is held changes. Each has a bit per direction in which it enters a spot.
        self.sheets = [zero_bytes(rules.area)]
        self.knots: list[int] = []  # the thread's length where each later sheet began
        self.covered = bytearray()  # for each spot entered, what its bits were before

    def follow(self, state: int) -> None:
        """Go to a neighbouring state: that winds the thread back if it came from there, and lays more if not."""
        length = len(self.states)
        if length > 1 and self.states[length - 2] == state:
            self.wind_back()
        else:
            self.lay(state)

    def follow_all(self, states: "array[int]") -> None:
        for state in states:
            self.follow(state)

    def lay_along(self, route: Sequence[int]) -> None:
        """Change to another route from the same start, keeping the part that both share."""
        states = array("i", route)
        low, high = 1, min(len(states), len(self.states))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if states[low:middle] == self.states[low:middle] else (low, middle - 1)
        while len(self.states) > low:
            self.wind_back()
        for state in states[low:]:
            self.lay(state)

    def lay(self, state: int) -> None:
        end, sheet = self.states[len(self.states) - 1], self.sheets[len(self.knots)]
        direction = self.rules.direction_to(end, state)
        self.states.append(state)
        for spot in self.rules.spots_entered(end, direction):
            self.covered.append(sheet[spot])
            if direction < JUMP and spot - self.rules.offsets[direction] == self.spots[len(self.spots) - 1]:
                sheet[spot] |= 1 << direction
            self.spots.append(spot)
        if self.rules.held(state) != self.rules.held(end) and len(self.sheets) < MOST_SHEETS:
            self.sheets.append(zero_bytes(self.rules.area))
            self.knots.append(len(self.states))

    def wind_back(self) -> None:
        if len(self.states) in self.knots:
            self.knots.pop()
            self.sheets.pop()
        state = self.states.pop()
        end, sheet = self.states[len(self.states) - 1], self.sheets[len(self.knots)]
        for spot in reversed(self.rules.spots_entered(end, self.rules.direction_to(end, state))):
            self.spots.pop()
            sheet[spot] = self.covered.pop()
