"""Containers of states that wait to be visited."""

from array import array
from collections.abc import Iterator
from itertools import islice

from game.base import cache
from game.maze.directions import Order
from game.maze.rules import Rules
from game.solvers.search import NEWEST, OLDEST, Entry, Search
from game.solvers.solver import Solver
from game.solvers.storage.line import WaitingLine
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import EXPANDED, FRONTIER_STATE_LIMIT, NO_ROUTE, RUNNING, SOLVED, WAITING
from game.solvers.storage.saved import Saved

AHEAD = 12  # a state's mark is fetched from memory this many pops before it is needed


class FrontierSearch(Search):
    """The base of every search that pops a state and then pushes its neighbours."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, pops_first: int) -> None:
        Search.__init__(self, solver, MarkedMaze(rules, order, FRONTIER_STATE_LIMIT, rules.has_situations), pops_first)
        FrontierSearch.begin(self)

    def begin(self) -> None:
        Search.begin(self)
        self.popped = self.rules.start

    def visit(self, state: int) -> None:
        """Count a pop, and make the popped state the one whose neighbours are tried next."""
        self.maze.reshade(state, EXPANDED)
        if self.size > self.peak:
            self.peak = self.size
        self.popped, self.di = state, -1
        self.size -= 1
        self.steps += 1
        self.pops += 1

    def settle(self) -> None:
        if self.size == 0 and self.status == RUNNING and not self.upcoming()[0]:
            self.end(NO_ROUTE)

    @property
    def current(self) -> int:
        return self.popped

    @property
    def last_was_push(self) -> bool:
        return self.di >= 0

    @property
    def last(self) -> int:
        if self.di < 0 or not self.pops:
            return self.popped
        if self.di < self.maze.sure_walks:
            return self.popped + self.maze.offsets[self.di]
        return self.rules.move(self.popped, self.maze.ways[self.di])

    def last_move(self) -> tuple[int, int]:
        return self.popped, self.di

    def route(self) -> "array[int]":
        """The same route as `trace_route` gives. Making it in one piece is quicker for short searches."""
        route = self.maze.way_back(self.current, self.maze.room)
        route.reverse()
        return route

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        route.append(self.current)
        while len(more := self.maze.way_back(route[len(route) - 1], piece)) > 1:
            route.extend(more[1:])
            yield
        route.reverse()


class Frontier(FrontierSearch):
    """A stack or a queue. A state is marked when it is pushed, and stays marked."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, is_queue: bool) -> None:
        FrontierSearch.__init__(self, solver, rules, order, OLDEST if is_queue else NEWEST)
        self.is_queue = is_queue
        self.line = WaitingLine()

    def begin(self) -> None:
        FrontierSearch.begin(self)
        self.line.first = self.line.end = 0

    def push(self, state: int, di: int) -> None:
        if self.mark(self.popped, state, di, WAITING):
            self._append(state, di)

    def pop(self) -> None:
        if self.may_pop():
            state = self._remove_oldest() if self.is_queue else self._remove_newest()
            self.visit(state)
            if self.is_an_exit(state):
                self.end(SOLVED)

    def _append(self, state: int, di: int) -> None:
        self.line.items[self.line.end] = state
        self.line.end += 1
        self.di = di
        self.size += 1
        self.steps += 1

    def _remove_oldest(self) -> int:
        first = self.line.first
        self.line.first = first + 1
        cache.prefetch(self.maze.marks, self.line.items[first + AHEAD])
        return self.line.items[first]

    def _remove_newest(self) -> int:
        self.line.end -= 1
        return self.line.items[self.line.end]

    def push_start(self) -> None:
        self.push(self.rules.start, -1)
        self.di = self.maze.directions  # no direction is left to try, so the next step pops the start

    def spare_entries(self) -> int:
        return self.line.spare_entries()

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        states = self.line.dump().cast("i")
        return ((state, -1, 0, 0) for state in islice(states if self.is_queue else states[::-1], skip, None))

    def contents(self) -> Saved:
        return (self.popped, self.has_marked_exit), (self.line.dump(),)

    def refill(self, contents: Saved) -> None:
        self.popped, self.has_marked_exit = contents[0][0], bool(contents[0][1])
        self.line.load(memoryview(contents[1][0]))
