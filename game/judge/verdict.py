"""What a judge finds."""

from dataclasses import dataclass, replace
from typing import Literal

from game.judge.bugs import Bug
from game.maze.level import Cell
from game.runs.plan import Plan
from game.text import _, ngettext

Grade = Literal["pass", "wrong", "error", "limit"]


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    message: str
    line: int | None  # a line of the trace, or of the student's program
    steps: int  # how many steps were right
    replay: Plan  # runs those steps
    form: str | None = None  # the form of a run that passed
    bug: Bug | None = None  # set if the steps show a bug; the message then ends with its diagnosis
    cell: Cell | None = None  # the cell that the bug is about
    is_past_exit: bool = False  # whether it reached an exit and then popped, pushed or said that there is no route
    is_straight: bool = False  # whether it passed, and pushed nothing but its route
    has_turned_back: bool = False  # whether it passed, and reached an exit after trying other cells too
    shows_no_route: bool = False  # whether it passed on a level that has no route
    is_idle: bool = False  # whether it was stopped at its first dead end, where it was busy and made no step

    @property
    def text(self) -> str:
        return _("line {line}: {message}", line=self.line, message=self.message) if self.line else self.message

    def reworded(self, message: str, line: int | None) -> "Verdict":
        """Returns this failing verdict with a new message, which its replay also shows."""
        verdict = replace(self, message=message, line=line)
        return replace(verdict, replay=self.replay._replace(mistake=verdict.text))


class Mistake(Exception):
    def __init__(
        self,
        message: str,
        line: int | None,
        grade: Grade = "wrong",
        steps: int | None = None,
        *,
        is_endless: bool = False,
        is_idle: bool = False,
        looked_at: Cell | None = None,
    ) -> None:
        super().__init__(message)
        self.line = line
        self.grade: Grade = grade
        self.is_timed = False  # whether a time limit stopped the program
        self.steps = steps  # how many steps to keep, if not all that were taken
        self.is_endless = is_endless  # whether the program was stopped while it was busy
        self.is_idle = is_idle  # whether it was busy at its first dead end, and made no step
        self.looked_at = looked_at  # the cell that the program crashed on


def too_many_steps(limit: int, line: int | None) -> Mistake:
    return Mistake(ngettext("gave up after {count:,} step", "gave up after {count:,} steps", limit), line, "limit")
