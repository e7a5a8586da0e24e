"""A solver on a level, as the watch and race screens run it."""

from time import perf_counter
from typing import TYPE_CHECKING

from game.base.errors import ClewError
from game.base.task import Task
from game.maze.directions import order_fits
from game.maze.initials import shown_order
from game.maze.rules import Rules
from game.runs.listing import Listing
from game.runs.plan import Plan, solver_for
from game.runs.run import MEMORY, Run
from game.runs.shown_run import ShownRun
from game.screens.core.choice import SolverChoice
from game.screens.core.screen import HURRY
from game.screens.parts.reloading import FilesWatch
from game.text import _

if TYPE_CHECKING:
    from game.judge.verdict import Verdict


class SolverRun:
    def __init__(self, choice: SolverChoice, rules: Rules, memory: int = MEMORY) -> None:
        self.choice = choice
        solver = solver_for(choice.solver, choice.goal)
        # An order for two directions is dropped if the level changes to one with more.
        order = choice.order if choice.order and order_fits(choice.order, rules.level.moves) else None
        self.plan = Plan(rules, solver, order, choice.goal, choice.most_paths, choice.max_steps)
        self._memory = memory
        self._watch = FilesWatch([])
        self._judging: Task[Verdict] | None = None
        self._listing: Listing | None = None
        self._begin()

    @property
    def run(self) -> Run:
        return self.shown.run

    @property
    def is_ready(self) -> bool:
        return self._judging is None

    @property
    def order_text(self) -> str:
        return shown_order(self.plan.order, min(self.plan.rules.level.moves, 4))

    def _begin(self) -> None:
        self.error: ClewError | None = None  # why a student's solver gave no run
        if student := self.choice.student:
            self._watch = FilesWatch([student.path, *student.more_paths()] if student.path else [])
            self._judging = Task(student.judge(self.plan))
            waiting = _("Running {name}…", name=self.choice.name)
            self._show(self.plan._replace(tape=b"", mistake=waiting, listing=self._listing))
        else:
            self._show(self.plan)

    def _show(self, plan: Plan) -> None:
        self.shown = ShownRun(Run(plan, self._memory))
        self.run.scout_to(300)  # whether the run is short decides its speed

    def update(self, seconds: float) -> bool:
        """Runs a student's solver again when one of its files changes. True when there is a new run to show."""
        if self._watch.has_changed(seconds):
            self.close()
            self._begin()
            return True
        try:
            if not (self._judging and self._judging.work(perf_counter() + HURRY) and self._judging.result):
                return False
            plan = self._judging.result.replay
        except ClewError as error:
            self.error, plan = error, self.plan._replace(tape=b"", mistake=str(error))
        self._judging = None
        if plan.listing:  # the program's own maze and source stay on screen while it is run again
            self.plan = self.plan._replace(rules=plan.rules)
        self._listing = plan.listing and plan.listing._replace(moments=(), stop=None)
        self._show(plan)
        return True

    def close(self) -> None:
        self.run.close()
        if self._judging:
            self._judging.cancel()
