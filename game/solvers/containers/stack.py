"""The backtracker's stack: the path from the start, with each entry's di."""

from array import array
from collections.abc import Iterator

from game.base.memory import resized, zeros
from game.maze.directions import Order
from game.maze.rules import Rules
from game.solvers.search import NEWEST, Entry, Search
from game.solvers.solver import Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import DEAD_END, FREED, NO_ROUTE, ON_STACK, SOLVED, STACK_STATE_LIMIT
from game.solvers.storage.saved import Saved


class PathStack(Search):
    """A popped state stays marked as a dead end. With `frees`, it loses its mark instead."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, frees: bool = False) -> None:
        Search.__init__(self, solver, MarkedMaze(rules, order, STACK_STATE_LIMIT, not rules.is_simple), NEWEST)
        self.is_path, self.frees = True, frees
        self.popped_shade = FREED if frees else DEAD_END
        self.states = zeros("i", 64)  # the first `size` of these are in use
        self.taken = zeros("B", 64)  # for each entry but the start, the di by which the one below reached it
        self.begin()

    def begin(self) -> None:
        Search.begin(self)
        self.top = self.rules.start
        self.fruitful = 0  # how many entries, from the bottom, have led to an exit

    def push(self, state: int, di: int) -> None:
        if self.mark(self.top, state, di, ON_STACK):
            self._append(state, di)
            if self.is_an_exit(state):
                self.end(SOLVED)

    def pop(self) -> None:
        if self.may_pop():
            self.maze.reshade(self.top, self.popped_shade)
            self._remove_top()
            if self.size == 0:
                self.end(NO_ROUTE)

    def _append(self, state: int, di: int) -> None:
        size = self.size
        self.states[size] = self.top = state
        self.taken[size] = di if size else 0
        self.size, self.di = size + 1, -1
        self.steps += 1

    def _remove_top(self) -> None:
        """The entry below becomes the top, and gets back the di that it took last."""
        size = self.size
        if size > self.peak:
            self.peak = size
        self.size = size = size - 1
        self.di = self.taken[size]
        self.steps += 1
        self.pops += 1
        if size > 0:
            self.top = self.states[size - 1]

    def next_to_pop(self) -> int:
        return self.top

    def push_start(self) -> None:
        self.push(self.rules.start, -1)

    def carry_on(self) -> None:
        Search.carry_on(self)
        self.fruitful, self.has_marked_exit = self.size, False

    def spare_entries(self) -> int:
        if self.size >= len(self.taken):
            self.taken = resized(self.taken, min(4 * self.size, self.maze.room + 1))
            self.states = resized(self.states, len(self.taken))
        return len(self.taken) - self.size

    @property
    def current(self) -> int:
        return self.top

    @property
    def last_was_push(self) -> bool:
        return self.size > 0 and self.di < 0

    @property
    def last(self) -> int:
        return self.top if self.di < 0 else self.states[self.size]

    def last_move(self) -> tuple[int, int]:
        return self.states[self.size - 2], self.taken[self.size - 1]

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        for index in range(self.size - 1 - skip, -1, -1):
            yield self.states[index], self.di if index == self.size - 1 else self.taken[index + 1], 0, 0

    def path(self) -> memoryview:
        return memoryview(self.states)[: self.size]

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        route.frombytes(self.path().cast("B"))
        yield

    def contents(self) -> Saved:
        return (self.top, self.last, self.fruitful), (self.path().cast("B"), memoryview(self.taken)[: self.size])

    def refill(self, contents: Saved) -> None:
        (self.top, last, self.fruitful), (states, taken) = contents
        self.spare_entries()
        self.path()[:] = memoryview(states).cast("i")
        memoryview(self.taken)[: self.size] = taken
        self.states[self.size] = last
