"""An array with two ends, in which a frontier's states wait."""

from game.base.memory import zeros
from game.solvers.storage.sizes import LEAST_FREE


class WaitingLine:
    """The states are `items[first:end]`."""

    def __init__(self) -> None:
        self.capacity = 16 * LEAST_FREE
        self.items = zeros("i", self.capacity)
        self.first = 0
        self.end = 0

    def spare_entries(self) -> int:
        """Make room if needed, and return how many more states fit. That is at least one."""
        if self.end + 2 * LEAST_FREE > self.capacity:
            self.load(self.dump())
        return self.capacity - self.end - LEAST_FREE  # a queue reads a little past its end

    def dump(self) -> memoryview:
        return memoryview(self.items)[self.first : self.end].cast("B")

    def load(self, dumped: memoryview) -> None:
        """Replace the states with these. They go at the front of an array at least three times as long."""
        states = dumped.cast("i")
        if 3 * len(states) > self.capacity:
            self.capacity = 4 * len(states)
            self.items = zeros("i", self.capacity)
        memoryview(self.items)[: len(states)] = states
        self.first, self.end = 0, len(states)
