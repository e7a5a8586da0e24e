"""A thread laid through the maze: a player's trail, or a finished route."""

from array import array

from game.base.memory import zero_bytes
from game.maze.directions import JUMP
from game.maze.rules import Rules


class Thread:
    """A stack of states that also knows, cell by cell, where it lies, so that drawing it never walks it."""

    def __init__(self, rules: Rules, start: int) -> None:
        self.rules = rules
        self.states = array("i", [start])
        # For each layer that the thread is in, oldest first: a bit per direction in which it enters each spot.
        self.sheets = {start // rules.area: zero_bytes(rules.area)}
        self.covered = bytearray(1)  # for each state, what its spot's bits were before it

    def follow(self, state: int) -> None:
        """Go to a neighbouring state: that winds the thread back if it came from there, and lays more if not."""
        length = len(self.states)
        if length > 1 and self.states[length - 2] == state:
            self._wind_back(self.states.pop(), state)
        else:
            self._lay(self.states[length - 1], state)

    def follow_all(self, states: "array[int]") -> None:
        for state in states:
            self.follow(state)

    def _lay(self, end: int, state: int) -> None:
        layer, spot = state // self.rules.area, state % self.rules.area
        if layer not in self.sheets:
            self.sheets[layer] = zero_bytes(self.rules.area)
        sheet = self.sheets[end // self.rules.area]
        self.states.append(state)
        self.covered.append(sheet[spot])
        direction = self.rules.direction_to(end, state)
        if direction < JUMP:
            sheet[spot] |= 1 << direction

    def _wind_back(self, end: int, state: int) -> None:
        layer = state // self.rules.area
        self.sheets[layer][end % self.rules.area] = self.covered.pop()
        if layer != end // self.rules.area:
            del self.sheets[end // self.rules.area]
