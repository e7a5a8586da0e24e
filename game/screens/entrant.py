"""A solver on a level, as the watch and race screens run it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import Task
from game.maze.directions import Order, order_text
from game.maze.rules import Rules
from game.runs.plan import Goal, Plan, solver_for
from game.runs.run import MEMORY, Run
from game.screens.screen import HURRY
from game.screens.subject import FileWatch
from game.solvers.storage.marks import MAX_STEPS, MOST_PATHS
from game.view.board.run_scene import RunScene

if TYPE_CHECKING:
    from game.classroom.judge import Verdict


@dataclass(frozen=True)
class Outsider:
    """A student's program or trace. Its steps are got by `judge`, and got again when `path` is saved."""

    name: str
    path: str | None
    judge: "Callable[[Plan], Generator[None, None, Verdict]]"


@dataclass(frozen=True)
class Choice:
    solver: str = "dfs"
    order: Order | None = None
    goal: Goal = "first"
    most_paths: int = MOST_PATHS
    max_steps: int = MAX_STEPS
    outsider: Outsider | None = None

    @property
    def name(self) -> str:
        return self.outsider.name if self.outsider else solver_for(self.solver, self.goal)


class Entrant:
    def __init__(self, choice: Choice, rules: Rules, memory: int = MEMORY) -> None:
        self.choice = choice
        solver = solver_for(choice.solver, choice.goal)
        self.plan = Plan(rules, solver, choice.order, choice.goal, choice.most_paths, choice.max_steps)
        self._memory = memory
        path = choice.outsider.path if choice.outsider else None
        self._watch = FileWatch(path, file_stamp(path) if path else None)
        self._judging: Task[Verdict] | None = None
        self._begin()

    @property
    def run(self) -> Run:
        return self.shown.run

    @property
    def is_ready(self) -> bool:
        return self._judging is None

    @property
    def order_text(self) -> str:
        return order_text(self.plan.order)

    def _begin(self) -> None:
        self.close()
        if self.choice.outsider:
            self._judging = Task(self.choice.outsider.judge(self.plan))
            self._show(replace(self.plan, tape=b"", mistake=f"Running {self.choice.name}…"))
        else:
            self._show(self.plan)

    def _show(self, plan: Plan) -> None:
        self.shown = RunScene(Run(plan, self._memory))
        self.run.scout_to(300)  # whether the run is short decides its speed

    def update(self, seconds: float) -> bool:
        """True when it has a new run, to be shown from the start."""
        if self._watch.has_changed(seconds):
            self._begin()
            return True
        try:
            if not (self._judging and self._judging.work(perf_counter() + HURRY) and self._judging.result):
                return False
            plan = self._judging.result.replay
        except ClewError as error:
            plan = replace(self.plan, tape=b"", mistake=str(error))
        self._judging = None
        self._show(plan)
        return True

    def close(self) -> None:
        if self._judging:
            self._judging.cancel()
