"""Running to the next pop, or to a cell."""

from collections.abc import Generator
from time import perf_counter

from game.base.task import Task
from game.maze.level import Cell
from game.maze.tiles import WALL
from game.runs.lookahead import Lookahead
from game.runs.reasons import has_queue
from game.runs.stops import ANY_POP
from game.screens.core.screen import HURRY, Host
from game.screens.parts.playback import Playback
from game.text import _, qgettext
from game.view.widgets import Action


class RunningTo:
    def __init__(self, app: Host, playback: Playback) -> None:
        self.app, self.playback = app, playback
        self.run = playback.solver_runs[0].run
        self._lookahead = Lookahead(self.run)
        self._looking: Task[None] | None = None
        self._from = 0

    @property
    def is_looking(self) -> bool:
        return self._looking is not None

    def actions(self) -> list[Action]:
        return [
            Action(
                "next_pop",
                qgettext(has_queue(self.run.search), "Next pop"),
                ("n",),
                self.to_pop,
                repeats=True,
                in_bar=True,
            ),
            Action("to_cell", _("Run to a cell"), key_caption=_("Click")),
        ]

    def to_pop(self) -> None:
        self._begin(self._find_pop())

    def to_cell(self, cell: Cell) -> None:
        level = self.run.plan.rules.level
        if cell in level and level.tile(cell) != WALL:
            self._begin(self._find_cell(cell))

    def _begin(self, job: Generator[None, None, None]) -> None:
        self.playback.pause()
        self._looking, self._from = Task(job), self.run.target
        self.update(0)

    def _find_pop(self) -> Generator[None, None, None]:
        if step := (yield from self._lookahead.after(ANY_POP)):
            self.playback.seek(step)
        else:
            self.app.tell(qgettext(has_queue(self.run.search), "This run has no more pops."))

    def _find_cell(self, cell: Cell) -> Generator[None, None, None]:
        spot = self.run.plan.rules.spot(cell)
        if step := (yield from self._lookahead.after(spot)):
            self.playback.seek(step)
        elif step := (yield from self._lookahead.first(spot)):
            self.playback.seek(step)
            self.app.tell(
                qgettext(has_queue(self.run.search), "{cell} is not pushed again. This is its first push.", cell=cell)
            )
        else:
            self.app.tell(qgettext(has_queue(self.run.search), "This run never pushes {cell}.", cell=cell))

    def stop(self) -> None:
        self._looking = None

    def update(self, deadline: float) -> bool:
        """Returns True when the search for the step ends. It also ends if the user moves the run."""
        if not self._looking:
            return False
        has_moved = self.playback.is_playing or self.run.target != self._from
        if has_moved or self._looking.work(deadline and max(deadline, perf_counter() + HURRY)):
            self.stop()
        return not self._looking
