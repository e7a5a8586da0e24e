"""One run of a solver. The window, the quiz, the ghost and the judge all use it through `Search`.

Each class in containers/ is a kind of `Search`, with a `push` and a `pop` for the solver's step to call.
"""

from array import array
from collections.abc import Iterable, Iterator

from game.maze.level import Cell
from game.maze.states import BLOCKED
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, RUNNING, UNSEEN
from game.solvers.storage.saved import Saved
from game.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Algorithm(Protocol):
        """What a search knows about the `Solver` that made it."""

        step: Callable[..., None]
        run: Callable[..., None]
        pseudocode: tuple[tuple[int, str, int | None], ...]
        follows_order: bool


PushOrPop = tuple[bool, int]  # True for a push, False for a pop; and the state
Entry = tuple[int, int, int, int]  # a state in the container, its di, its cost so far, and the estimate of the rest
NEWEST, OLDEST, CHEAPEST = range(3)  # which entry a pop takes


class Search:
    def __init__(self, solver: "Algorithm", maze: MarkedMaze, pops_first: int) -> None:
        self.solver = solver
        self._run = solver.run
        self.maze = maze
        self.rules = maze.rules
        self.pops_first = pops_first
        self.is_path = False  # whether the container is the path from the start
        self.frees = False  # whether a popped state may be pushed again
        self.estimates = False
        Search.begin(self)

    def begin(self) -> None:
        """Reset the search to before its first step."""
        self.status = RUNNING
        self.steps = 0
        self.pops = 0
        self.size = 0
        self.peak = 0
        self.di = -1  # the place in the order of the last direction taken from the current state
        self.pause_at = 0  # the step at which the solver's `run` returns
        self.roomy_until = 0  # the step up to which every push is sure to fit
        self.has_marked_exit = False
        self.rehearsing = False  # while set, `push` and `pop` only say what they would do
        self.rehearsed: PushOrPop = True, self.rules.start

    def restart(self, start: Cell, exits: Iterable[Cell]) -> None:
        """Begin again between other ends (see `Rules.move_ends`), in a time that does not depend on the maze's size."""
        self.maze.wipe(self.steps - self.pops)
        self.rules.move_ends(start, exits)
        self.maze.set_ends(UNSEEN)
        self.begin()

    @property
    def pushes(self) -> int:
        return self.steps - self.pops

    @property
    def state_limit(self) -> int:
        return self.maze.state_limit

    @property
    def form(self) -> str:
        """The judge's name for this kind of run."""
        return "backtracking" if self.is_path else ("worklist", "queue", "priority queue")[self.pops_first]

    @property
    def container_name(self) -> str:
        return (N_("stack"), N_("queue"), N_("priority queue"))[self.pops_first]

    @property
    def current(self) -> int:
        """The state whose neighbours are being tried."""
        raise NotImplementedError

    @property
    def last_was_push(self) -> bool:
        raise NotImplementedError

    @property
    def last(self) -> int:
        """The state that the last step pushed or popped."""
        raise NotImplementedError

    def last_move(self) -> tuple[int, int]:
        """For a push other than the start's: the state that it came from, and its di."""
        raise NotImplementedError

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        """The container's entries, beginning with the next one to be popped."""
        raise NotImplementedError

    def figures(self, state: int) -> tuple[int, int]:
        """The cost so far and the estimate of a state that is current or waits, where the solver keeps them."""
        return 0, 0

    # Taking steps

    def advance(self, count: int) -> None:
        """Take `count` steps, or fewer if the search ends."""
        if count <= 0 or self.status != RUNNING:
            return
        goal = self.steps + count
        if self.steps == 0:
            self.push_start()
        while self.status == RUNNING:
            if self.steps >= self.roomy_until:
                self.roomy_until = self.steps + self.spare_entries()
            self.pause_at = min(goal, self.roomy_until)
            self._run(self.maze, self)
            if self.steps == goal:
                break
        self.peak = max(self.peak, self.size)
        self.settle()

    def each_step(self, limit: int) -> Iterator[PushOrPop]:
        """Take up to `limit` steps, one at a time."""
        goal = self.steps + limit
        while self.steps < goal:
            before = self.steps
            self.advance(1)
            if self.steps == before:
                return
            yield self.last_was_push, self.last

    def upcoming(self) -> PushOrPop:
        """The next step of a running search. It is *rehearsed*: `step` runs, but `push` and `pop` change nothing."""
        if self.steps == 0:
            return True, self.rules.start
        self.rehearsing = True
        try:
            self.solver.step(self.maze, self)
        finally:
            self.rehearsing = False
        return self.rehearsed

    def would_push(self, state: int, di: int) -> bool:
        """Whether the solver would push this neighbour if it tried that direction now."""
        real, self.di = self.di, di - 1
        try:
            return self.upcoming() == (True, state)
        finally:
            self.di = real

    def carry_on(self) -> None:
        """Go on from an exit as if it were floor."""
        self.status = RUNNING
        self.settle()

    def end(self, status: int) -> None:
        self.status, self.pause_at = status, 0

    # The parts of a push and a pop that all containers share. When compiled, `mark`, `is_an_exit` and `may_pop` are
    # hidden from subclasses that are not compiled: those call `mark_any_state` and `skip_pop`.

    def mark(self, source: int, state: int, di: int, shade: int) -> bool:
        """Mark a state that is about to be pushed. False if it must not be: see `mark_any_state`."""
        if state < self.maze.room and self.maze.marks[state] == self.maze.quick and not self.rehearsing:
            self.maze.marks[state] = shade | self.maze.ways[di]  # plain floor needs nothing more
            return True
        return self.mark_any_state(source, state, di, shade)

    def mark_any_state(self, source: int, state: int, di: int, shade: int) -> bool:
        """False if the push is only rehearsed, or if there is no memory for the state, which ends the search."""
        if self.rehearsing:
            self.rehearsed = True, state
            return False
        room = self.maze.room
        if not self.maze.enter(source, state, di, shade):
            self.end(GAVE_UP)
            return False
        if self.maze.room != room:
            self.cover_states()
        self.has_marked_exit = self.has_marked_exit or self.rules.is_exit(state)
        return True

    def is_an_exit(self, state: int) -> bool:
        """For a marked state. It saves time by not asking the rules until some exit has been marked."""
        return self.has_marked_exit and self.rules.is_exit(state)

    def may_pop(self) -> bool:
        """False if the pop is only rehearsed, or if the container is empty, which ends the search."""
        if self.size > 0 and not self.rehearsing:
            return True
        self.skip_pop()
        return False

    def skip_pop(self) -> None:
        if self.rehearsing:
            self.rehearsed = False, self.next_to_pop()
        else:
            self.end(NO_ROUTE)

    def next_to_pop(self) -> int:
        return next(self.entries())[0] if self.size else BLOCKED

    def cover_states(self) -> None:
        """Called when the marks have grown, for a container that keeps an array with an item for each state."""

    def push_start(self) -> None:
        raise NotImplementedError

    def spare_entries(self) -> int:
        """Make room if needed, and return how many pushes are sure to fit. That is at least one."""
        raise NotImplementedError

    def settle(self) -> None:
        """Ends a search that has no step left to take."""

    # Routes

    def route(self) -> "array[int]":
        """The states from the start to the current one."""
        route = array("i")
        list(self.trace_route(route, self.maze.room))
        return route

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        """Fill an empty `route`. If it must follow the marks back, it yields after every `piece` states."""
        raise NotImplementedError

    def path(self) -> memoryview:
        """The container's states from the bottom, with no copy, where it `is_path`."""
        raise NotImplementedError

    # Snapshots

    def footprint(self) -> int:
        """Roughly how many bytes this search holds."""
        return self.maze.footprint() + 8 * self.peak

    def save(self) -> Saved:
        numbers, views = self.views()
        return numbers, tuple([bytes(view) for view in views])

    def views(self) -> Saved:
        """All that `restore` needs to return to this step. It is not a copy, so the next step changes it."""
        numbers, buffers = self.contents()
        counts = self.status, self.steps, self.pops, self.size, self.peak, self.di
        return (*counts, *numbers), (*self.maze.views(), *buffers)

    def restore(self, saved: Saved) -> None:
        numbers, buffers = saved
        self.status, self.steps, self.pops, self.size, self.peak, self.di = numbers[:6]
        self.roomy_until = 0
        self.maze.restore(buffers[0], buffers[1], buffers[2])
        self.refill((numbers[6:], buffers[3:]))

    def contents(self) -> Saved:
        """The container's part of `views`."""
        raise NotImplementedError

    def refill(self, contents: Saved) -> None:
        raise NotImplementedError
