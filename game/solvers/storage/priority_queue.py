"""What the two priority queues, in buckets.py and calendar.py, both offer.

An entry's *total* is its cost plus its estimate. The lowest total leaves first; in a tie the lower estimate, and then
the earlier push. All costs are in UNITs.
"""

from collections.abc import Iterator

from game.maze.estimate import Estimate
from game.solvers.storage.saved import Saved


class PriorityQueue:
    def __init__(self, bytes_per_state: int) -> None:
        self.bytes_per_state = bytes_per_state
        self.taken_cost = 0

    def begin(self, estimate: Estimate, start: int) -> None:
        """Get ready for a new search. Call it before anything is added."""
        self.estimate = estimate
        self.clear(estimate.of(start))

    def clear(self, first_total: int) -> None:
        raise NotImplementedError

    def add(self, state: int, cost: int, is_new: bool) -> None:
        """`is_new` is False if the state already waits, with a higher cost."""
        raise NotImplementedError

    def take(self) -> int:
        """Remove the next state, and set `taken_cost`. A state that was added twice may come out twice."""
        raise NotImplementedError

    def cost_of(self, state: int) -> int:
        """The lowest cost of a state that waits."""
        raise NotImplementedError

    def entries(self) -> Iterator[tuple[int, int, int]]:
        """Each state with its cost and estimate, in the order of `take`. Stop after the last state that waits."""
        raise NotImplementedError

    def cover(self, states: int) -> None:
        """Make room for the states below that number."""
        raise NotImplementedError

    def spare_entries(self) -> int:
        """Make room for more entries if needed, and return how many are sure to fit."""
        raise NotImplementedError

    def dump(self) -> Saved:
        raise NotImplementedError

    def load(self, dumped: Saved) -> None:
        raise NotImplementedError
