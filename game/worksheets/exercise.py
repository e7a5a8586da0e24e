"""A run that is short enough to trace on paper, with all that its answer key shows."""

from itertools import islice
from typing import NamedTuple

from game.base.errors import ClewError
from game.maze.level import Cell
from game.runs.answer import Answer
from game.runs.plan import Plan
from game.solvers.search import Search
from game.solvers.storage.marks import RUNNING
from game.text import _

MOST_STEPS = 600
LONGEST_SIDE = 45
MOST_HELD = 40  # more entries than a line has room for


class TraceLine(NamedTuple):
    is_push: bool
    cell: Cell
    di: int  # the di of the cell that a push leaves or a pop returns to; -1 if there is none
    held: list[Cell]  # the stack or queue after the step, from the entry that is next to leave


class PaperExercise(NamedTuple):
    title: str
    plan: Plan
    steps: list[TraceLine]
    answer: Answer
    student: str = ""


def exercise(title: str, plan: Plan, student: str = "") -> PaperExercise:
    level, search = plan.rules.level, plan.search()
    check_size(title, level.rows, level.cols)
    steps = [_line(search, is_push, state) for is_push, state in search.each_step(MOST_STEPS)]
    if search.status == RUNNING:
        raise too_many_steps(title, plan.solver)
    return PaperExercise(title, plan, steps, Answer(search), student)


def _line(search: Search, is_push: bool, state: int) -> TraceLine:
    entries, cell = list(islice(search.entries(), MOST_HELD)), search.rules.cell
    depth = 1 if is_push else 0
    return TraceLine(
        is_push, cell(state), entries[depth][1] if depth < len(entries) else -1, [cell(e[0]) for e in entries]
    )


def check_size(title: str, rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ClewError(
            _(
                "{title}: {rows}x{cols} is too large to print; the most is {most} a side",
                title=title,
                rows=rows,
                cols=cols,
                most=LONGEST_SIDE,
            )
        )


def too_many_steps(title: str, solver: str) -> ClewError:
    return ClewError(
        _(
            "{title}: {solver} takes more than {most} steps, too many to trace on paper",
            title=title,
            solver=solver,
            most=MOST_STEPS,
        )
    )
