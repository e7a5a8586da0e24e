"""The last exercise: the learner's own solver, tried on the starter's levels."""

import os
import tempfile
from collections.abc import Generator
from functools import partial
from itertools import takewhile
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import write_errors
from game.course.skeletons import LANGUAGES, is_skeleton
from game.course.starter import starter_levels, write_starter
from game.formats.reader import load_text
from game.judge.probes import settle_doubts
from game.judge.verdict import Mistake, Verdict
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.students import suffixes
from game.students.builds.commands import build, built_command
from game.students.program import Program
from game.students.runner import run_program
from game.students.submission import Submission

TIME_LIMIT = 3.0  # seconds: the levels are tiny, and an endless loop should be reported soon


class OwnSolver:
    def __init__(self, home: Path, language: str) -> None:
        self.language = language
        self.folder = home / f"my-solver-{language}"
        self.source = self.folder / LANGUAGES[language].source
        self.levels = starter_levels()

    def create(self) -> None:
        write_starter(self.folder, self.language, fill_in=True)

    def is_untouched(self) -> bool:
        return is_skeleton(load_text(self.source))

    def check(self) -> Generator[None, None, list[Verdict]]:
        """A verdict for each level, up to and including the first level that the solver fails."""
        if self.language == "python":
            return (yield from self._run(Program(str(self.source), False, TIME_LIMIT)))
        with tempfile.TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True) as folder:
            command = yield from self._build(os.path.realpath(folder))
            return (yield from self._run(Program(command, True, TIME_LIMIT)))

    def _build(self, folder: str) -> Generator[None, None, str]:
        """Compiles the solver exactly as `clew grade` does. Returns the command that runs it."""
        kind = suffixes.language(self.source.name)
        sources = [path for path in self.folder.iterdir() if suffixes.language(path.name) == kind and path.is_file()]
        submission = Submission(str(self.source), self.source.name, {path.name: str(path) for path in sources})
        with write_errors(folder):
            submission.copy_to(folder)
        try:
            return built_command(str((yield from build(submission, folder))))
        except Mistake as mistake:
            raise ClewError(str(mistake)) from None

    def _run(self, program: Program) -> Generator[None, None, list[Verdict]]:
        run = partial(run_program, program, folder=str(self.folder))
        plans = {name: Plan(Rules(level)) for name, level in self.levels.items()}
        verdicts = {}
        for name, plan in plans.items():
            verdicts[name] = yield from run(plan)
            if verdicts[name].grade != "pass":
                return list(verdicts.values())
        settled = yield from settle_doubts(verdicts, plan, run)
        passes = list(takewhile(lambda verdict: verdict.grade == "pass", settled))
        return settled[: len(passes) + 1]
