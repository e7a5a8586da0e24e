"""Running submissions to mark them."""

import os
import re
import tempfile
from collections.abc import Generator
from dataclasses import dataclass, replace
from threading import Event

from game.base.process.confinement import bare_environment
from game.base.process.launch import Confinement, Launch, patience_for, shell_word
from game.classroom.compilers import BUILD_SECONDS
from game.classroom.compiling import build
from game.classroom.file_kinds import C_SOURCES, suffix
from game.classroom.program import Program
from game.classroom.runner import run_program
from game.classroom.scores import Mark, mark_of
from game.classroom.students import Submission
from game.classroom.verdict import Mistake
from game.classroom.workspace import on_a_copy
from game.runs.plan import Plan

PLACEHOLDER = re.compile(r"""(["']?)\{\}\1""")  # with any quotes around it


def needs_building(submission: Submission, template: str | None) -> bool:
    return template is None and suffix(submission.main) in C_SOURCES


@dataclass(frozen=True)
class Grader:
    """Runs each submission from a private copy, which is gone before the next level."""

    template: str | None  # a command in which {} stands for the file
    seconds: float
    jobs: int
    confinement: Confinement | None
    scratch: str  # a folder for the programs that it builds
    cancelled: Event

    def prepare(self, submission: Submission) -> Submission:
        """The submission as `grade` takes it: built, or with the reason why it cannot be."""

        def job(folder: str, _copy: str) -> Generator[None, None, Submission]:
            patience = patience_for(BUILD_SECONDS, self.jobs)
            launch = Launch([], BUILD_SECONDS, patience, bare_environment(folder), folder, self.confinement)
            return build(submission, launch, tempfile.mkdtemp(dir=self.scratch))

        try:
            return (
                on_a_copy(submission, job, self.cancelled) if needs_building(submission, self.template) else submission
            )
        except Mistake as mistake:
            return replace(submission, fault=str(mistake))

    def grade(self, submission: Submission, level: str, plan: Plan) -> Mark:
        def job(folder: str, copy: str) -> Generator[None, None, Mark]:
            verdict = yield from run_program(self._program(copy, folder), plan, folder=folder)
            return mark_of(level, replace(verdict, message=verdict.message.replace(folder + os.sep, "")))

        if submission.fault:
            return Mark(level, "error", 0, submission.fault)
        try:
            return on_a_copy(submission, job, self.cancelled)
        except Mistake as mistake:
            return Mark(level, "error", 0, str(mistake))

    def _program(self, path: str, folder: str) -> Program:
        is_command = self.template is not None or not path.lower().endswith(".py")
        source = PLACEHOLDER.sub(lambda match: shell_word(path), self.template or "{}") if is_command else path
        return Program(source, is_command, self.seconds, self.jobs, bare_environment(folder), self.confinement)
