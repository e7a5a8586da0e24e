"""The last exercise: the learner's own solver, tried on the starter's levels."""

import re
from collections.abc import Generator
from pathlib import Path

from game.classroom.program import Program
from game.classroom.runner import run_program
from game.classroom.verdict import Verdict
from game.course.skeletons import BUILD_AND_RUN, SOURCES, skeleton
from game.course.starter import starter_levels, write_starter
from game.formats.reader import load_text
from game.maze.rules import Rules
from game.runs.plan import Plan

WORDS = re.compile(r'(# |// ).*|"(\\.|[^"\\\n])*"|\s')  # comments, strings and spaces
TIME_LIMIT = 3.0  # seconds: the levels are tiny, and an endless loop should be reported soon


class OwnSolver:
    def __init__(self, home: Path, language: str) -> None:
        self.language = language
        self.folder = home / f"my-solver-{language}"
        self.source = self.folder / SOURCES[language]
        self.levels = starter_levels()

    def create(self) -> None:
        write_starter(self.folder, self.language, fill_in=True)

    def is_untouched(self) -> bool:
        """Whether it is still the skeleton, in whichever language its comments and messages are."""
        return WORDS.sub("", load_text(self.source)) == WORDS.sub("", skeleton(self.language))

    def check(self) -> Generator[None, None, list[Verdict]]:
        """A verdict for each level, up to the first that it fails."""
        is_compiled = self.language == "c"
        program = Program(BUILD_AND_RUN if is_compiled else str(self.source), is_compiled, TIME_LIMIT)
        verdicts = []
        for level in self.levels.values():
            verdicts.append((yield from run_program(program, Plan(Rules(level)), folder=str(self.folder))))
            if verdicts[-1].grade != "pass":
                break
        return verdicts
