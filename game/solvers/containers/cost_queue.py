"""The priority queue of `dijkstra` and `astar`, with the lowest cost that is known for each state."""

from collections.abc import Iterator
from itertools import islice

from game.maze.directions import Order
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.maze.states import UNIT_BITS
from game.solvers.containers.frontiers import FrontierSearch
from game.solvers.search import CHEAPEST, Entry
from game.solvers.solver import Solver
from game.solvers.storage.buckets import BucketQueue
from game.solvers.storage.calendar import CalendarQueue
from game.solvers.storage.marks import EXPANDED, WAITING
from game.solvers.storage.saved import Saved
from game.solvers.storage.sizes import STATE_BITS, STATE_MASK

UNKNOWN = 2**63 - 1  # the cost of a state that has not been pushed


class CostQueue(FrontierSearch):
    """A state that is pushed again leaves a stale entry, which is dropped without a step.

    The entries wait in `calendar`. If every move costs a small whole number, and the solver promises that no push has a
    lower total than the last pop (`totals_rise`), they wait in `buckets`, which is quicker.
    """

    def __init__(self, solver: Solver, rules: Rules, order: Order, estimates: bool, totals_rise: bool = False) -> None:
        FrontierSearch.__init__(self, solver, rules, order, CHEAPEST)
        self.estimates = estimates
        self.estimate = Estimate(rules, estimates)
        self.is_whole = totals_rise and rules.is_simple and not rules.diagonals
        if self.is_whole:
            self.buckets = BucketQueue(self.maze.room)
        else:
            self.calendar = CalendarQueue(self.maze.room)
        self.begin()

    def begin(self) -> None:
        FrontierSearch.begin(self)
        self.popped_cost = 0
        self.estimate.aim()
        if self.is_whole:
            self.buckets.clear(self.estimate.of(self.rules.start) >> UNIT_BITS)
        else:
            self.calendar.clear(self.estimate.of(self.rules.start))

    def lowest_cost(self, state: int) -> int:
        """Of a state that has not been popped."""
        return self._cost_of(state) if self.maze.shade(state) == WAITING else UNKNOWN

    def _cost_of(self, state: int) -> int:
        if self.is_whole:
            return (self.buckets.lowest_total(state) << UNIT_BITS) - self.estimate.of(state)
        return self.calendar.cost_of(state)

    def push(self, state: int, di: int, cost: int) -> None:
        if state < self.maze.room and self.maze.marks[state] == self.maze.quick and not self.rehearsing:
            self.maze.marks[state] = WAITING | self.maze.ways[di]
            self._put(state, di, cost, True)
        else:
            self._push_with_care(state, di, cost)

    def _push_with_care(self, state: int, di: int, cost: int) -> None:
        is_new = self.maze.shade(state) != WAITING
        if self.mark(self.popped, state, di, WAITING):
            if is_new:
                self.watchful |= self.rules.is_exit(state)
                self._match_room()
            self._put(state, di, cost, is_new)

    def _put(self, state: int, di: int, cost: int, is_new: bool) -> None:
        estimate = self.estimate.of(state)
        if self.is_whole:
            self.buckets.add(state, (cost + estimate) >> UNIT_BITS, estimate >> UNIT_BITS)
        else:
            self.calendar.add(state, cost + estimate, estimate, is_new)
        self.di = di
        self.size += is_new
        self.steps += 1

    def pop(self) -> None:
        if self.rehearsing or self.size == 0:
            self.pop_nothing()
        elif self.is_whole:
            entry = self.buckets.take()
            while self.maze.marks[entry & STATE_MASK] >= EXPANDED:
                entry = self.buckets.take()
            self.popped_cost = (self.buckets.total - (entry >> STATE_BITS)) << UNIT_BITS
            FrontierSearch.take_in_hand(self, entry & STATE_MASK)
        else:
            state = self.calendar.take()
            self.popped_cost = self.calendar.taken_cost
            FrontierSearch.take_in_hand(self, state)

    def push_start(self) -> None:
        self.push(self.rules.start, -1, 0)
        self.di = self.maze.directions  # nothing is in hand yet

    def spare_entries(self) -> int:
        return self.buckets.spare_entries() if self.is_whole else self.calendar.spare_entries()

    def _match_room(self) -> None:
        if self.is_whole:
            self.buckets.cover(self.maze.room)
        else:
            self.calendar.cover(self.maze.room)

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        return islice(self._live_entries(), min(skip, self.size), self.size)

    def _live_entries(self) -> Iterator[Entry]:
        listed, bits = set(), UNIT_BITS if self.is_whole else 0
        for state, total, estimate in self.buckets.entries() if self.is_whole else self.calendar.entries():
            if self.maze.shade(state) == WAITING and state not in listed:
                listed.add(state)
                yield state, -1, (total - estimate) << bits, estimate << bits

    def figures(self, state: int) -> tuple[int, int]:
        return self.popped_cost if state == self.popped else self._cost_of(state), self.estimate.of(state)

    def footprint(self) -> int:
        return FrontierSearch.footprint(self) + (1 if self.is_whole else 4) * self.maze.room

    def contents(self) -> Saved:
        """What is kept for each state is left out: the entries hold all that still matters."""
        numbers = self.popped, self.watchful, self.popped_cost
        if self.is_whole:
            return (*numbers, self.buckets.total), self.buckets.dump()
        more, parts = self.calendar.dump()
        return numbers + more, parts

    def refill(self, contents: Saved) -> None:
        numbers, parts = contents
        self.popped, self.watchful, self.popped_cost = numbers[0], bool(numbers[1]), numbers[2]
        self._match_room()
        if self.is_whole:
            self.buckets.load(numbers[3], tuple(parts))
        else:
            self.calendar.load((numbers[3:], parts))
