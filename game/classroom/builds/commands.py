"""How a submission is made ready to run, whatever its language, and the command that then runs it."""

import re
import tempfile
from collections.abc import Generator, Iterable
from dataclasses import replace
from threading import Event

from game.base.process.confinement import bare_environment
from game.base.process.launch import Confinement, Launch, patience_for, shell_word
from game.classroom.compilers import BUILD_SECONDS
from game.classroom.compiling import build, compilers_for
from game.classroom.file_kinds import C_SOURCES, suffix
from game.classroom.students import Submission
from game.classroom.verdict import Mistake
from game.classroom.workspace import on_a_copy

PLACEHOLDER = re.compile(r"""(["']?)\{\}\1""")  # with any quotes around it


def needs_building(submission: Submission, template: str | None) -> bool:
    return template is None and suffix(submission.main) in C_SOURCES


def tools_for(submissions: Iterable[Submission], template: str | None) -> str:
    """A command line that names all that confined builds and runs must be able to start."""
    sources = {each.main for each in submissions if needs_building(each, template)}
    compilers = {command[0] for source in sources for command in compilers_for(source)}
    return template or " ".join(map(shell_word, compilers))


def prepared(
    submission: Submission,
    template: str | None,
    jobs: int,
    confinement: Confinement | None,
    scratch: str,
    cancelled: Event,
) -> Submission:
    """The submission built, or with the reason why it cannot be. What is built is kept in `scratch`."""

    def job(folder: str, _copy: str) -> Generator[None, None, Submission]:
        patience = patience_for(BUILD_SECONDS, jobs)
        launch = Launch([], BUILD_SECONDS, patience, bare_environment(folder), folder, confinement)
        return build(submission, launch, tempfile.mkdtemp(dir=scratch))

    try:
        return on_a_copy(submission, job, cancelled) if needs_building(submission, template) else submission
    except Mistake as mistake:
        return replace(submission, fault=str(mistake))


def command_for(path: str, template: str | None) -> str | None:
    """What runs the main file of a prepared submission; None for Python, whose `solve` Clew calls itself."""
    if template is None and suffix(path) == ".py":
        return None
    return PLACEHOLDER.sub(lambda match: shell_word(path), template or "{}")
