"""The priority queue of `dijkstra` and `astar`, with the lowest cost that is known for each state."""

from collections.abc import Iterator
from itertools import islice

from game.maze.directions import Order
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.solvers.containers.frontiers import FrontierSearch
from game.solvers.search import CHEAPEST, Entry
from game.solvers.solver import Solver
from game.solvers.storage.buckets import BucketQueue
from game.solvers.storage.calendar import CalendarQueue
from game.solvers.storage.marks import EXPANDED, SOLVED, WAITING
from game.solvers.storage.priority_queue import PriorityQueue
from game.solvers.storage.saved import Saved

UNKNOWN = 2**63 - 1  # the cost of a state that has not been pushed


class CostQueue(FrontierSearch):
    """A state may be pushed again with a lower cost. Its older entry is then dropped, without a step.

    `totals_rise` is the solver's promise that no push has a lower cost plus estimate than the last pop.
    """

    def __init__(self, solver: Solver, rules: Rules, order: Order, estimates: bool, totals_rise: bool = False) -> None:
        FrontierSearch.__init__(self, solver, rules, order, CHEAPEST)
        self.estimates = estimates
        # Buckets are quicker, but they need that promise, and moves that cost small whole numbers.
        fits_buckets = totals_rise and rules.is_simple and not rules.diagonals
        self.queue: PriorityQueue = BucketQueue(self.maze.room) if fits_buckets else CalendarQueue(self.maze.room)
        self.begin()

    def begin(self) -> None:
        FrontierSearch.begin(self)
        self.popped_cost = 0
        self.queue.begin(Estimate(self.rules, self.estimates), self.rules.start)

    def push(self, state: int, di: int, cost: int) -> None:
        is_new = self.maze.shade(state) != WAITING
        if self.mark(self.popped, state, di, WAITING):
            self.queue.add(state, cost, is_new)
            self.di = di
            self.size += is_new
            self.steps += 1

    def pop(self) -> None:
        if self.may_pop():
            state = self._remove_cheapest()
            self.visit(state)
            if self.is_an_exit(state):
                self.end(SOLVED)

    def _remove_cheapest(self) -> int:
        state = self.queue.take()
        while self.maze.marks[state] >= EXPANDED:  # an older entry of a state that has been popped
            state = self.queue.take()
        self.popped_cost = self.queue.taken_cost
        return state

    def lowest_cost(self, state: int) -> int:
        """The lowest cost found so far for a state that has not been popped."""
        return self.queue.cost_of(state) if self.maze.shade(state) == WAITING else UNKNOWN

    def push_start(self) -> None:
        self.push(self.rules.start, -1, 0)
        self.di = self.maze.directions  # no direction is left to try, so the next step pops the start

    def spare_entries(self) -> int:
        return self.queue.spare_entries()

    def cover_states(self) -> None:
        self.queue.cover(self.maze.room)

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        return islice(self._live_entries(), min(skip, self.size), self.size)

    def _live_entries(self) -> Iterator[Entry]:
        listed = set()
        for state, cost, estimate in self.queue.entries():
            if self.maze.shade(state) == WAITING and state not in listed:
                listed.add(state)
                yield state, -1, cost, estimate

    def figures(self, state: int) -> tuple[int, int]:
        return self.popped_cost if state == self.popped else self.queue.cost_of(state), self.queue.estimate.of(state)

    def footprint(self) -> int:
        return FrontierSearch.footprint(self) + self.queue.bytes_per_state * self.maze.room

    def contents(self) -> Saved:
        """The queue's array by state is left out, because `refill` can rebuild it from the entries."""
        numbers, parts = self.queue.dump()
        return (self.popped, self.has_marked_exit, self.popped_cost, *numbers), parts

    def refill(self, contents: Saved) -> None:
        numbers, parts = contents
        self.popped, self.has_marked_exit, self.popped_cost = numbers[0], bool(numbers[1]), numbers[2]
        self.cover_states()
        self.queue.load((numbers[3:], parts))
