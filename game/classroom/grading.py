"""Marks for many submissions on many levels."""

import csv
import io
import os
import re
import shlex
import tempfile
from collections.abc import Iterable
from threading import Event
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.task import Task
from game.base.words import printable
from game.classroom.runner import Program, run_program
from game.formats.library import natural
from game.search.plan import Plan


class Mark(NamedTuple):
    submission: str
    level: str
    verdict: str
    steps: int
    message: str


def find_submissions(paths: Iterable[str], any_file: bool) -> list[str]:
    """Files as they are named, and from folders the Python files, or with `any_file` all of them."""
    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
            continue
        inside = [
            os.path.join(parent, name)
            for parent, _, names in os.walk(path)
            for name in names
            if (any_file or name.lower().endswith(".py")) and not name.startswith(".") and "__pycache__" not in parent
        ]
        if not inside:
            raise ClewError(f"{path}: there is no submission in this folder")
        found += sorted(inside, key=natural)
    return list(dict.fromkeys(found))


def program_for(submission: str, template: str | None, seconds: float) -> Program:
    """`template` is a command in which {} stands for the file."""
    if template is None and submission.lower().endswith(".py"):
        return Program(submission, seconds=seconds)
    path = os.path.abspath(submission)
    quoted = shlex.quote(path) if os.name == "posix" else f'"{path}"'
    return Program(re.sub(r"""(["']?)\{\}\1""", lambda _: quoted, template or "{}"), True, seconds)


def mark(submission: str, program: Program, level: str, plan: Plan, cancelled: Event) -> Mark:
    if not os.path.isfile(submission):
        return Mark(submission, level, "error", 0, "no such file")
    # A folder of its own, so that files which one submission writes are not there for the next.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        task = Task(run_program(program, plan, folder=folder))
        while not task.work(0) and not cancelled.is_set():
            pass
        task.cancel()
    if task.result is None:
        return Mark(submission, level, "error", 0, "cancelled")
    verdict = task.result
    return Mark(submission, level, verdict.grade, verdict.steps, "" if verdict.grade == "pass" else verdict.text)


def marks_csv(marks: Iterable[Mark]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Mark._fields)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in marks)
    return text.getvalue().encode(errors="backslashreplace")


def _as_text(cell: str) -> str:
    """An apostrophe wherever a spreadsheet could see a formula begin, also one that splits at semicolons."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""", r"\1'", printable(cell).replace("\n", " "))
