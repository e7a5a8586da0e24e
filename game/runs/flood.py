"""A flood fill finds what can be reached on a simple level. It starts again when it has found new keys."""

from game.base.memory import resized, zero_bytes, zeros
from game.maze.rules import Rules
from game.maze.states import BLOCKED, KEY_BITS
from game.maze.tiles import EXIT


class Flood:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.order = bytes(rules.directions())
        self.held = rules.held(rules.start)
        self.stack = zeros("i", 64)
        self.begin()

    def begin(self) -> None:
        self.keys = self.held & KEY_BITS  # those with which this pass opens doors
        self.reached = zero_bytes(self.rules.area)  # 1 at each spot reached
        self.reached[self.rules.start] = 1
        self.stack[0] = self.rules.start
        self.size = 1
        self.exit_cells = 0

    @property
    def exits(self) -> int:
        """How many exits a route can end on: none while a coin is out of reach."""
        return self.exit_cells if self.held & self.rules.all_coins == self.rules.all_coins else 0

    def advance(self, count: int) -> bool:
        """Spread from up to `count` cells. True once there is nothing left to reach."""
        while count > 0 and self.size > 0:
            count -= 1
            self.size -= 1
            spot = self.stack[self.size]
            self.held = self.rules.held_after(spot, self.held)
            self.exit_cells += self.rules.tile(spot) == EXIT
            if self.size + len(self.order) > len(self.stack):
                self.stack = resized(self.stack, 2 * len(self.stack))
            for direction in self.order:
                target = self.rules.next_spot(spot, self.keys, direction)
                if target != BLOCKED and not self.reached[target]:
                    self.reached[target] = 1
                    self.stack[self.size] = target
                    self.size += 1
            if self.size == 0 and self.held & KEY_BITS != self.keys:
                self.begin()  # again, through the doors that the new keys open
        return self.size == 0
