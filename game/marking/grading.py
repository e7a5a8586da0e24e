"""Running submissions to mark them."""

import os
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event

from game.base.jobs import finish
from game.judge.probes import settle_doubts
from game.judge.verdict import Mistake, Verdict
from game.marking.scores import Mark, mark_of
from game.runs.plan import Plan
from game.students.builds.commands import command_for, prepared
from game.students.hangs import Hangs
from game.students.process.confinement import bare_environment
from game.students.process.launch import Confinement
from game.students.program import Program
from game.students.runner import run_program
from game.students.submission import Submission
from game.students.workspace import on_a_copy


@dataclass(frozen=True)
class Grader:
    """Runs each submission from a private copy, which is deleted before the next level."""

    template: str | None  # a command in which {} stands for the file
    seconds: float
    confinement: Confinement | None
    scratch: str  # a folder for the programs that it builds
    cancelled: Event
    hangs: Hangs = field(default_factory=Hangs)

    def prepare(self, submission: Submission) -> Submission:
        """Returns the submission ready to run: built, or with the reason why it cannot be built."""
        return prepared(submission, self.template, self.confinement, self.scratch, self.cancelled)

    def run(self, submission: Submission, plan: Plan) -> Verdict:
        if not command_for(submission.main, self.template):
            return self._run(submission, plan, False)
        return self.hangs.verdict(repr(submission), plan, partial(self._run, submission))

    def _run(self, submission: Submission, plan: Plan, is_hurried: bool) -> Verdict:
        def job(folder: str, copy: str) -> Generator[None, None, Verdict]:
            program = replace(self._program(copy, folder), is_hurried=is_hurried)
            verdict = yield from run_program(program, plan, folder=folder)
            return replace(verdict, message=verdict.message.replace(folder + os.sep, ""))

        if submission.fault:
            return Verdict("error", submission.fault, None, 0, plan)
        try:
            return on_a_copy(submission, job, self.cancelled)
        except Mistake as mistake:
            return Verdict("error", str(mistake), None, 0, plan)

    def marks(self, submission: Submission, verdicts: Mapping[str, Verdict], demand: Plan) -> list[Mark]:
        """Returns a submission's marks, from its verdict on each level and from any probes that are needed."""

        def run(plan: Plan) -> Generator[None, None, Verdict]:
            yield
            return self.run(submission, plan)

        return list(map(mark_of, verdicts, finish(settle_doubts(verdicts, demand, run))))

    def _program(self, path: str, folder: str) -> Program:
        command = command_for(path, self.template)
        environment = bare_environment(folder)
        return Program(command or path, bool(command), self.seconds, environment, self.confinement)
