"""What a judge finds."""

from dataclasses import dataclass
from typing import Literal

from game.runs.plan import Plan
from game.text import _, ngettext

Grade = Literal["pass", "wrong", "error", "limit"]


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    message: str
    line: int | None  # of the trace, or of the student's program
    steps: int  # how many were right
    replay: Plan  # runs those steps
    form: str | None = None  # of a run that passed

    @property
    def text(self) -> str:
        return _("line {line}: {message}", line=self.line, message=self.message) if self.line else self.message


class Mistake(Exception):
    def __init__(self, message: str, line: int | None, grade: Grade = "wrong", steps: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.grade: Grade = grade
        self.steps = steps  # how many steps to keep, if not all that were taken


def too_many_steps(limit: int, line: int | None) -> Mistake:
    return Mistake(ngettext("gave up after {count:,} step", "gave up after {count:,} steps", limit), line, "limit")
