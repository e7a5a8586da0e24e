"""A run that is being shown, in the window or in an export, with the length and cost of the route that it found."""

from collections.abc import Generator, Sequence
from time import perf_counter

from game.base.task import Task
from game.maze.states import plain_cost
from game.maze.thread import Thread
from game.runs.answer import route_of, thread_along
from game.runs.run import Run
from game.solvers.registry import SLICE


class ShownRun:
    """`moves` and `cost` are None, except at a step that finds a route. A long route takes some frames to measure."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.moves: int | None = None
        self.cost: float | None = None
        self._route_thread: Thread | None = None
        self._stack_thread: Thread | None = None
        self._measuring: Task[None] | None = None
        self._measured_at = -1

    @property
    def busy(self) -> bool:
        return self.run.busy or (self.run.at_find and (self.moves is None or self._measured_at != self.run.step))

    @property
    def route_thread(self) -> Thread | None:
        """The thread along the route that a frontier search found at this step."""
        return self._route_thread if self._measured_at == self.run.step else None

    def stack_thread(self) -> Thread:
        """The thread along a backtracking search's stack. It is reused, since a step changes only its end."""
        search = self.run.search
        self._stack_thread = self._stack_thread or Thread(search.rules, search.rules.start)
        self._stack_thread.lay_along(search.path() or [search.rules.start])
        return self._stack_thread

    def work(self, deadline: float) -> None:
        """Advances the solver towards the step that `Run.seek` asked for, and measures a route that is found there."""
        run = self.run
        run.work(deadline)
        if self._measured_at != run.step or not run.arrived:
            self.moves = self.cost = self._route_thread = self._measuring = None
            self._measured_at = -1
            if run.at_find and run.arrived:
                self._measured_at, self._measuring = run.step, Task(self._measure())
        if self._measuring:
            self._measuring.work(deadline)

    def reach(self, step: int) -> Generator[None, None, None]:
        """A job that goes to that step, or to the end if that comes first, and measures any route found there."""
        run = self.run
        run.seek(step)
        while True:
            self.work(perf_counter() + 0.001)
            yield
            knows_if_last = run.total is not None or run.known > run.step
            if run.arrived and knows_if_last and (self.moves is not None or not run.at_find):
                return

    def _measure(self) -> Generator[None, None, None]:
        search, units = self.run.search, 0
        route: Sequence[int]
        if search.is_path:
            route = search.path()
        else:
            route = yield from route_of(search)
            self._route_thread = yield from thread_along(search.rules, route)
        for first in range(0, len(route) - 1, 8 * SLICE):
            units += search.rules.route_cost(route[first : first + 8 * SLICE + 1])
            yield
        self.moves, self.cost = len(route) - 1, plain_cost(units)
