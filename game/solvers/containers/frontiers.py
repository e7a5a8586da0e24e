"""Containers of states that wait to be visited."""

from array import array
from collections.abc import Iterator
from itertools import islice

from game.base import cache
from game.maze.directions import Order
from game.maze.rules import Rules
from game.solvers.search import NEWEST, OLDEST, Entry, Search
from game.solvers.solver import NONE, Solver
from game.solvers.storage.line import WaitingLine
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import EXPANDED, FRONTIER_STATE_LIMIT, NO_ROUTE, RUNNING, SOLVED, WAITING
from game.solvers.storage.saved import Saved

AHEAD = 12  # pops that take about as long as a fetch from memory


class FrontierSearch(Search):
    """What they all share: a pop takes a state in hand, and ends the search if that is an exit."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, pops_first: int) -> None:
        Search.__init__(self, solver, MarkedMaze(rules, order, FRONTIER_STATE_LIMIT, rules.has_situations), pops_first)
        FrontierSearch.begin(self)

    def begin(self) -> None:
        Search.begin(self)
        self.popped = self.rules.start
        self.watchful = False  # whether a pop may be of an exit: not until one has been pushed

    def take_in_hand(self, state: int) -> None:
        """The second half of a pop. It is called by way of the class, which lets the compiler inline it."""
        self.maze.reshade(state, EXPANDED)
        if self.size > self.peak:
            self.peak = self.size
        self.popped, self.di = state, -1
        self.size -= 1
        self.steps += 1
        self.pops += 1
        if self.watchful and self.rules.is_exit(state):
            self.end(SOLVED)

    def pop_nothing(self) -> None:
        """In place of a pop that is only rehearsed, or that finds the container empty."""
        if self.rehearsing:
            self.rehearsed = False, next(self.entries())[0] if self.size else NONE
        else:
            self.end(NO_ROUTE)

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
        """In one piece, which a short query notices."""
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
    """A stack or a queue. `push` marks a state for good."""

    def __init__(self, solver: Solver, rules: Rules, order: Order, is_queue: bool) -> None:
        FrontierSearch.__init__(self, solver, rules, order, OLDEST if is_queue else NEWEST)
        self.is_queue = is_queue
        self.line = WaitingLine()

    def begin(self) -> None:
        FrontierSearch.begin(self)
        self.line.first = self.line.end = 0

    def push(self, state: int, di: int) -> None:
        if state < self.maze.room and self.maze.marks[state] == self.maze.quick and not self.rehearsing:
            self.maze.marks[state] = WAITING | self.maze.ways[di]
            self._put(state, di)
        elif self.mark(self.popped, state, di, WAITING):
            self.watchful |= self.rules.is_exit(state)
            self._put(state, di)

    def _put(self, state: int, di: int) -> None:
        self.line.items[self.line.end] = state
        self.line.end += 1
        self.di = di
        self.size += 1
        self.steps += 1

    def pop(self) -> None:
        if self.rehearsing or self.size == 0:
            self.pop_nothing()
        elif self.is_queue:
            first = self.line.first
            self.line.first = first + 1
            cache.prefetch(self.maze.marks, self.line.items[first + AHEAD])
            FrontierSearch.take_in_hand(self, self.line.items[first])
        else:
            self.line.end -= 1
            FrontierSearch.take_in_hand(self, self.line.items[self.line.end])

    def push_start(self) -> None:
        self.push(self.rules.start, -1)
        self.di = self.maze.directions  # nothing is in hand yet

    def spare_entries(self) -> int:
        return self.line.spare_entries()

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        states = self.line.dump().cast("i")
        return ((state, -1, 0, 0) for state in islice(states if self.is_queue else states[::-1], skip, None))

    def contents(self) -> Saved:
        return (self.popped, self.watchful), (self.line.dump(),)

    def refill(self, contents: Saved) -> None:
        self.popped, self.watchful = contents[0][0], bool(contents[0][1])
        self.line.load(memoryview(contents[1][0]))
