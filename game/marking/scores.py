"""A class's marks, and the files that hold them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.base.words import printable
from game.judge.bugs import Bug
from game.judge.verdict import Grade, Verdict
from game.marking.student import Student
from game.maze.level import Cell
from game.runs.plan import Plan
from game.students.submission import Submission
from game.students.suffixes import BUILT, suffix


class Mark(NamedTuple):
    """The result of one submission on one level."""

    level: str
    verdict: Grade
    steps: int
    message: str
    replay: Plan | None = None  # set only for a run that failed
    bug: Bug | None = None
    cell: Cell | None = None


def mark_of(level: str, verdict: Verdict) -> Mark:
    if verdict.grade == "pass":
        return Mark(level, "pass", verdict.steps, "")
    has_run = verdict.steps > 0 or verdict.grade == "wrong"
    replay = verdict.replay if has_run else None
    return Mark(level, verdict.grade, verdict.steps, verdict.text, replay, verdict.bug, verdict.cell)


class Attempt(NamedTuple):
    submission: Submission
    marks: list[Mark]

    def add(self, mark: Mark) -> None:
        """Keeps a replay only for the first mistake. No other is shown, and a class's runs could fill the memory."""
        self.marks.append(mark if self.passed == len(self.marks) else mark._replace(replay=None))

    @property
    def passed(self) -> int:
        return sum(mark.verdict == "pass" for mark in self.marks)

    @property
    def has_searched(self) -> bool:
        return any(mark.steps or mark.verdict == "pass" for mark in self.marks)


class Result(NamedTuple):
    student: Student
    attempts: list[Attempt]

    @property
    def solutions(self) -> list[Attempt]:
        """The attempts that may be meant. A helper, a test or a data file that takes no step is not one."""
        kinds = {".py", *BUILT, *(suffix(each.submission.main) for each in self.attempts if each.has_searched)}
        return [
            each
            for each in self.attempts
            if each.has_searched
            or (suffix(each.submission.main) in kinds and each.submission.path not in self.student.aids)
        ] or self.attempts

    @property
    def is_settled(self) -> bool:
        """Whether the student has a score. If not, `best` is only a guess, and must not be given out."""
        scores = {attempt.passed for attempt in self.solutions}
        return not self.student.unread and (len(scores) == 1 or self.student.takes_best)

    @property
    def best(self) -> Attempt:
        return max(self.solutions, key=lambda attempt: attempt.passed)

    @property
    def levels(self) -> int:
        return len(self.best.marks)

    @property
    def is_perfect(self) -> bool:
        return self.is_settled and self.best.passed == self.levels

    @property
    def passed(self) -> int | None:
        return self.best.passed if self.is_settled else None

    @property
    def score(self) -> float | None:
        """The score as a percentage."""
        if not self.is_settled:
            return None
        score = round(100 * self.best.passed / self.levels, 1)
        return int(score) if score.is_integer() else score


def has_handed_in(student: Student) -> bool:
    """Every worksheet gets a result, even one that nobody answered."""
    return any(submission.path for submission in student.submissions)


class Marked(NamedTuple):
    results: list[Result]
    left_out: Sequence[str] = ()  # the levels that were left out
    unmatched: Sequence[str] = ()  # why some traces belong to no worksheet


def marks_csv(results: Iterable[Result]) -> bytes:
    rows = (
        (submission.path, mark.level, mark.verdict, mark.steps, mark.message)
        for result in results
        for submission, marks in result.attempts
        for mark in marks
    )
    return _csv(("submission", "level", "verdict", "steps", "message"), rows)


def scores_csv(results: Iterable[Result]) -> bytes:
    rows = ((result.student.name, result.score, result.passed, result.levels, result.student.id) for result in results)
    return _csv(("student", "score", "passed", "levels", "id"), rows)


def results_json(marked: Marked) -> str:
    students = [
        {
            "student": result.student.name,
            "id": result.student.id or None,
            "late": result.student.late,
            "submission": result.best.submission.path if result.is_settled else None,
            "score": result.score,
            "passed": result.passed,
            "levels": result.levels,
            "runs": [
                {"level": mark.level, "verdict": mark.verdict, "steps": mark.steps, "message": mark.message}
                | {"bug": mark.bug, "cell": mark.cell}
                for mark in (result.best.marks if result.is_settled else ())
            ],
            "solutions": [{"submission": each.submission.path, "passed": each.passed} for each in result.solutions],
        }
        for result in marked.results
    ]
    return json.dumps({"students": students, "left_out": marked.left_out, "unmatched": marked.unmatched})


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return csv_bytes([header, *([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)])


def csv_bytes(rows: Iterable[Sequence[object]], delimiter: str = ",") -> bytes:
    """Excel reads UTF-8 only after a byte order mark. Text that is all ASCII goes without, for other programs."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", errors="backslashreplace")


def _as_text(cell: str) -> str:
    """Adds an apostrophe wherever a spreadsheet could see the start of a formula, even after a semicolon."""
    plain = printable(cell.replace("\u3000", " ")).replace("\n", " ")
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""", r"\1'", plain)
