"""Each language's recorder. One is imported only when it is needed, since a parser takes time to load."""

from collections.abc import Generator
from importlib import import_module
from typing import Protocol, cast

from game.follow.project import Project
from game.students.process.launch import Launch


class RecorderBuild(Protocol):
    def tools(self, project: Project) -> list[str]:
        """The paths that a confined build and run must be able to read."""

    def build(self, project: Project, launch: Launch) -> Generator[None, None, Launch]:
        """Gives the launch its command. A program that does not compile is a Mistake."""


def recorder_for(language: str) -> RecorderBuild:
    return cast(RecorderBuild, import_module(f"game.follow.recorders.{language}.build"))
