"""Grades for many submissions on many levels."""

import csv
import io
import os
import re
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.process.confinement import bare_environment
from game.base.process.launch import Confinement, shell_word
from game.base.task import Task
from game.base.words import printable
from game.classroom.runner import Program, run_program
from game.classroom.submissions import Submission
from game.runs.plan import Plan
from game.text import _

PLACEHOLDER = re.compile(r"""(["']?)\{\}\1""")  # with any quotes around it


class GradeRow(NamedTuple):
    submission: str
    level: str
    verdict: str
    steps: int
    message: str


@dataclass(frozen=True)
class Grader:
    """Runs each submission from a private copy, which is gone before the next level."""

    template: str | None  # a command in which {} stands for the file
    seconds: float
    jobs: int
    confinement: Confinement | None

    def grade(self, submission: Submission, level: str, plan: Plan, cancelled: Event) -> GradeRow:
        def error(message: str) -> GradeRow:
            return GradeRow(submission.path, level, "error", 0, message)

        if not os.path.isfile(submission.path):
            return error(_("no such file"))
        with tempfile.TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True) as temporary:
            folder = os.path.realpath(temporary)
            try:
                copy = submission.copy_to(folder)
            except (OSError, ClewError) as failure:
                return error(_("the submission cannot be copied: {reason}", reason=failure))
            task = Task(run_program(self._program(copy, folder), plan, folder=folder))
            while not task.work(0) and not cancelled.is_set():
                pass
            task.cancel()
        if (verdict := task.result) is None:
            return error(_("cancelled"))
        message = "" if verdict.grade == "pass" else verdict.text.replace(folder + os.sep, "")
        return GradeRow(submission.path, level, verdict.grade, verdict.steps, message)

    def _program(self, path: str, folder: str) -> Program:
        is_command = self.template is not None or not path.lower().endswith(".py")
        source = PLACEHOLDER.sub(lambda match: shell_word(path), self.template or "{}") if is_command else path
        return Program(source, is_command, self.seconds, self.jobs, bare_environment(folder), self.confinement)


def grades_csv(rows: Iterable[GradeRow]) -> bytes:
    """Excel reads UTF-8 only after a byte order mark. Text that is all ASCII goes without, for other programs."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(GradeRow._fields)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", errors="backslashreplace")


def _as_text(cell: str) -> str:
    """An apostrophe wherever a spreadsheet could see a formula begin, also one that splits at semicolons."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""", r"\1'", printable(cell).replace("\n", " "))
