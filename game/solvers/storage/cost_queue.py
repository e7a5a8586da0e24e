"""The priority queue of `dijkstra` and `astar`, with the lowest cost that is known for each state."""

from collections.abc import Iterator
from itertools import islice

from game.base.memory import resized, zeros
from game.maze.directions import Order
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.maze.states import UNIT_BITS
from game.solvers.search import CHEAPEST, Entry, Saved
from game.solvers.solver import Solver
from game.solvers.storage.buckets import BucketQueue
from game.solvers.storage.frontiers import FrontierSearch
from game.solvers.storage.marks import EXPANDED, WAITING
from game.solvers.storage.queues import PriorityQueue
from game.solvers.storage.sizes import STATE_BITS, STATE_MASK

UNKNOWN = 2**63 - 1  # the cost of a state that has not been pushed


class CostQueue(FrontierSearch):
    """A state that is pushed again leaves a stale entry, which is dropped without a step.

    Where every move costs a small whole number the entries wait in `buckets`, and otherwise in `queue`.
    """

    def __init__(self, solver: Solver, rules: Rules, order: Order, estimates: bool) -> None:
        FrontierSearch.__init__(self, solver, rules, order, CHEAPEST)
        self.estimates = estimates
        self.estimate = Estimate(rules, estimates)
        self.popped_cost = 0
        self.is_whole = rules.is_simple and not rules.diagonals
        self.known = rules.level.spares.pop("costs", None) or zeros("B" if self.is_whole else "q", self.maze.room)
        if self.is_whole:
            self.buckets = BucketQueue(self.estimate.of(rules.start) >> UNIT_BITS, self.known)
        else:
            self.queue, self.costs = PriorityQueue(), self.known  # up to date for the states that wait

    def lowest_cost(self, state: int) -> int:
        """Of a state that has not been popped."""
        return self._cost_of(state) if self.maze.shade(state) == WAITING else UNKNOWN

    def _cost_of(self, state: int) -> int:
        if self.is_whole:
            return (self.buckets.lowest_total(state) << UNIT_BITS) - self.estimate.of(state)
        return self.costs[state]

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
            self.costs[state] = cost
            self.queue.add(state, cost, estimate)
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
            state = self.queue.take()
            while self.maze.marks[state] >= EXPANDED:
                state = self.queue.take()
            self.popped_cost = self.costs[state]
            FrontierSearch.take_in_hand(self, state)

    def push_start(self) -> None:
        self.push(self.rules.start, -1, 0)
        self.di = self.maze.directions  # nothing is in hand yet

    def spare_entries(self) -> int:
        return self.buckets.spare_entries() if self.is_whole else self.queue.spare_entries()

    def _match_room(self) -> None:
        if self.is_whole and len(self.buckets.totals) < self.maze.room:
            self.buckets.totals = resized(self.buckets.totals, self.maze.room)
        elif not self.is_whole and len(self.costs) < self.maze.room:
            self.costs = resized(self.costs, self.maze.room)

    def release(self) -> None:
        FrontierSearch.release(self)
        self.rules.level.spares["costs"] = self.known

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        return islice(self._live_entries(), skip, None)

    def _live_entries(self) -> Iterator[Entry]:
        listed, bits = set(), UNIT_BITS if self.is_whole else 0
        for state, total, estimate in self.buckets.entries() if self.is_whole else self.queue.entries():
            if self.maze.shade(state) == WAITING and state not in listed:
                listed.add(state)
                yield state, -1, (total - estimate) << bits, estimate << bits

    def figures(self, state: int) -> tuple[int, int]:
        return self.popped_cost if state == self.popped else self._cost_of(state), self.estimate.of(state)

    def footprint(self) -> int:
        return FrontierSearch.footprint(self) + (1 if self.is_whole else 8) * self.maze.room

    def contents(self) -> Saved:
        """The costs are left out: the entries hold all that still matter."""
        numbers = self.popped, self.watchful, self.popped_cost
        if self.is_whole:
            return (*numbers, self.buckets.total), self.buckets.dump()
        return (*numbers, self.queue.added), (self.queue.line.dump(), self.queue.heap.dump())

    def refill(self, contents: Saved) -> None:
        (self.popped, watchful, self.popped_cost, count), parts = contents
        self.watchful = bool(watchful)
        self._match_room()
        if self.is_whole:
            self.buckets.load(count, tuple(parts))
        else:
            self.queue.added = count
            self.queue.line.load(memoryview(parts[0]))
            self.queue.heap.load(memoryview(parts[1]))
            self.queue.write_costs(self.costs)
