"""Which solver to run, and how."""

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.maze.directions import Order
from game.solvers.storage.marks import MAX_STEPS, MOST_PATHS

if TYPE_CHECKING:
    from game.judge.verdict import Verdict
    from game.runs.plan import Goal, Plan


class StudentSolver(NamedTuple):
    """A student's program or trace. `judge` produces its steps, and is called again when one of its files is saved."""

    name: str
    path: str | None
    judge: "Callable[[Plan], Generator[None, None, Verdict]]"
    more_paths: Callable[[], Sequence[str]] = tuple


class SolverChoice(NamedTuple):
    """What the user chose, by flags or in the menus."""

    solver: str = "dfs"
    order: Order | None = None
    goal: "Goal" = "first"
    most_paths: int = MOST_PATHS
    max_steps: int = MAX_STEPS
    student: StudentSolver | None = None

    @property
    def name(self) -> str:
        from game.runs.plan import solver_for

        return self.student.name if self.student else solver_for(self.solver, self.goal)
