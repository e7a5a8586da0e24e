"""How a submission is made ready to run, whatever its language, and the command that then runs it."""

import os
import re
import shutil
import tempfile
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path
from threading import Event

from game.judge.verdict import Mistake
from game.students.builds.c import build_c, compilers_for
from game.students.builds.java import JAR, build_java, find_jdk, java_command
from game.students.builds.tools import BUILD_SECONDS
from game.students.process.confinement import bare_environment
from game.students.process.launch import Confinement, Launch, patience_for, shell_word
from game.students.submission import Submission
from game.students.suffixes import BUILT, JAVA, suffix
from game.students.workspace import on_a_copy

PLACEHOLDER = re.compile(r"""(["']?)\{\}\1""")  # with any quotes around it


def needs_building(submission: Submission, template: str | None) -> bool:
    return template is None and suffix(submission.main) in BUILT


def tools_for(submissions: Iterable[Submission], template: str | None) -> str:
    """Returns a command line that names every tool that confined builds and runs must be able to start."""
    sources = {each.main for each in submissions if needs_building(each, template)}
    return template or " ".join(map(shell_word, {tool for source in sorted(sources) for tool in _tools_of(source)}))


def _tools_of(source: str) -> Iterable[str]:
    return find_jdk(source) if suffix(source) == JAVA else [command[0] for command in compilers_for(source).values()]


def build(submission: Submission, folder: str, confinement: Confinement | None = None) -> Generator[None, None, Path]:
    """Builds the submission's copy in `folder`, and returns the built file. A compile error raises a Mistake."""
    launch = Launch([], BUILD_SECONDS, patience_for(BUILD_SECONDS), bare_environment(folder), folder, confinement)
    return (build_java if suffix(submission.main) == JAVA else build_c)(submission, launch)


def prepared(
    submission: Submission,
    template: str | None,
    confinement: Confinement | None,
    scratch: str,
    cancelled: Event,
) -> Submission:
    """Returns the built submission, or one whose `fault` says why it failed. The built file is kept in `scratch`."""

    def job(folder: str, _copy: str) -> Generator[None, None, Submission]:
        made = yield from build(submission, folder, confinement)
        kept = shutil.copyfile(made, os.path.join(tempfile.mkdtemp(dir=scratch), made.name))
        return replace(submission, main=made.name, files={**submission.files, made.name: kept})

    try:
        return on_a_copy(submission, job, cancelled) if needs_building(submission, template) else submission
    except Mistake as mistake:
        return replace(submission, fault=str(mistake))


def command_for(path: str, template: str | None) -> str | None:
    """What runs the main file of a prepared submission; None for Python, whose `solve` Clew calls itself."""
    if template is not None:
        return PLACEHOLDER.sub(lambda match: shell_word(path), template)
    return None if suffix(path) == ".py" else built_command(path)


def built_command(path: str) -> str:
    return java_command(path) if os.path.basename(path) == JAR else shell_word(path)
