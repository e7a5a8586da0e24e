"""The priority queue of `dijkstra` and `astar`, with the lowest cost that is known for each state."""

from collections.abc import Iterator
from itertools import islice

from game.base.memory import resized, zeros
from game.maze.directions import Order
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.solvers.search import CHEAPEST, Entry, Saved
from game.solvers.solver import Solver
from game.solvers.storage.frontiers import FrontierSearch
from game.solvers.storage.marks import EXPANDED, WAITING
from game.solvers.storage.queues import PriorityQueue

UNKNOWN = 2**63 - 1  # the cost of a state that has not been pushed


class CostQueue(FrontierSearch):
    """A state that is pushed again leaves a stale entry, which is dropped without a step."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, estimates: bool) -> None:
        FrontierSearch.__init__(self, solver, rules, order, CHEAPEST)
        self.estimates = estimates
        self.estimate = Estimate(rules, estimates)
        self.queue = PriorityQueue()
        self.costs = zeros("q", self.maze.room)  # up to date for the states that wait
        self.popped_cost = 0

    def lowest_cost(self, state: int) -> int:
        """Of a state that has not been popped."""
        return self.costs[state] if self.maze.shade(state) == WAITING else UNKNOWN

    def push(self, state: int, di: int, cost: int) -> None:
        if state < self.maze.room and self.maze.marks[state] == self.maze.quick and not self.rehearsing:
            self.maze.marks[state] = WAITING | self.maze.ways[di]
            self._put(state, di, cost, True)
        else:
            is_new = self.maze.shade(state) != WAITING
            if self.mark(self.popped, state, di, WAITING):
                self.watchful |= self.rules.is_exit(state)
                self._match_room()
                self._put(state, di, cost, is_new)

    def _put(self, state: int, di: int, cost: int, is_new: bool) -> None:
        self.costs[state] = cost
        self.queue.add(state, cost, self.estimate.of(state))
        self.di = di
        self.size += is_new
        self.steps += 1

    def pop(self) -> None:
        if self.rehearsing or self.size == 0:
            self.pop_nothing()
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
        return self.queue.spare_entries()

    def _match_room(self) -> None:
        if len(self.costs) < self.maze.room:
            self.costs = resized(self.costs, self.maze.room)

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        return islice(self._live_entries(), skip, None)

    def _live_entries(self) -> Iterator[Entry]:
        listed = set()
        for state, cost, estimate in self.queue.entries():
            if self.maze.shade(state) == WAITING and state not in listed:
                listed.add(state)
                yield state, -1, cost, estimate

    def figures(self, state: int) -> tuple[int, int]:
        return self.popped_cost if state == self.popped else self.costs[state], self.estimate.of(state)

    def footprint(self) -> int:
        return FrontierSearch.footprint(self) + 8 * len(self.costs)

    def contents(self) -> Saved:
        """The costs are left out: the queue holds all that still matter."""
        numbers = self.popped, self.watchful, self.popped_cost, self.queue.added
        return numbers, (self.queue.line.dump(), self.queue.heap.dump())

    def refill(self, contents: Saved) -> None:
        (self.popped, watchful, self.popped_cost, self.queue.added), (line, heap) = contents
        self.watchful = bool(watchful)
        self._match_room()
        self.queue.line.load(memoryview(line))
        self.queue.heap.load(memoryview(heap))
        self.queue.write_costs(self.costs)
