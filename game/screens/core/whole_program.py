"""A student's whole program, as the window runs it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from game.base.errors import ClewError
from game.follow.follow import Assignment, Followed, FollowStage, follow
from game.follow.sources import ProgramSources, source_paths
from game.formats.reader import load_bytes
from game.runs.listing import Listing
from game.runs.plan import Plan

OnStage = Callable[[FollowStage], object]
Following = Generator[None, None, Followed]


def _follow_with_no_demands(assignment: Assignment, on_stage: OnStage) -> Following:
    return follow(assignment, Plan, on_stage)


@dataclass(frozen=True)
class WholeProgram:
    assignment: Assignment
    run: Callable[[Assignment, OnStage], Following] = _follow_with_no_demands
    level_path: str | None = None  # LEVEL, if it is a file, which is read again for each run
    input_path: str | None = None  # a file that was chosen in the window as its standard input

    @property
    def path(self) -> str:
        return self.assignment.path

    def follow(self, on_stage: OnStage = lambda stage: None) -> Following:
        assignment = self.assignment
        if self.input_path:
            assignment = replace(assignment, level=None, keyboard=None, typed=load_bytes(self.input_path))
        elif self.level_path and assignment.level:
            assignment = replace(assignment, level=(assignment.level[0], load_bytes(self.level_path)))
        try:
            return (yield from self.run(assignment, on_stage))
        except OSError as error:  # An editor may lock or replace a file while it is read.
            raise ClewError(str(error)) from None

    def listing(self) -> Listing:
        main, *others = ProgramSources.read(self.path, self.assignment.options.encoding).listed()
        return Listing(main.name, main.lines, (), others=tuple(others))

    def paths(self) -> list[str]:
        """The files that make it run again when they are saved."""
        try:
            sources = [str(path) for path in source_paths(self.path)]
        except (ClewError, OSError):  # The run says what is wrong.
            sources = [self.path]
        return [*sources, *filter(None, [self.input_path or self.level_path])]
