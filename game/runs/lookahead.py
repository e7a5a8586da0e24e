"""Looking through a run for its next pop, or its next push of a cell, without moving the search that is shown."""

from collections.abc import Generator
from functools import cached_property

from game.runs.run import END, Run
from game.runs.stops import run_to
from game.solvers.registry import SLICE
from game.solvers.search import Search


class Lookahead:
    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def _probe(self) -> Search:
        return self.run.plan.search()

    def after(self, spot: int) -> Generator[None, None, int | None]:
        """The next step that pushes the spot, or is ANY_POP. The run must be given time to work meanwhile."""
        while not self.run.arrived:
            yield
        self._probe.restore(self.run.search.views())
        return (yield from self._look(spot, END))

    def first(self, spot: int) -> Generator[None, None, int | None]:
        """The first such step, if the run has taken one."""
        self._probe.restore(self.run.plan.search().views())
        return (yield from self._look(spot, self.run.step))

    def _look(self, spot: int, last: int) -> Generator[None, None, int | None]:
        run, probe = self.run, self._probe
        while not run_to(probe, spot, min(last, run.known, probe.steps + SLICE // 4)):
            if probe.steps in (last, run.total):
                return None
            yield
        return probe.steps
