"""Building a submission in C or C++, once for all levels."""

import os
import shlex
import shutil
from collections.abc import Generator, Sequence
from dataclasses import replace

from game.base.errors import ClewError
from game.base.process.child import Child
from game.base.process.launch import Launch
from game.classroom.endings import failure
from game.classroom.file_kinds import C_HEADERS, suffix
from game.classroom.students import Submission, copy_name
from game.classroom.verdict import Mistake
from game.text import _

BUILD_SECONDS = 30.0
PROGRAM = "clew-program.exe" if os.name == "nt" else "clew-program"


def compiler_for(path: str) -> list[str]:
    variable, names = ("CC", ("cc", "gcc", "clang")) if suffix(path) == ".c" else ("CXX", ("c++", "g++", "clang++"))
    for command in (shlex.split(os.environ.get(variable, "")), *([name] for name in names)):
        if command and shutil.which(command[0]):
            return command
    raise ClewError(_("{path}: there is no compiler for it; install GCC or Clang", path=path))


def build(submission: Submission, launch: Launch, store: str) -> Generator[None, None, Submission]:
    """In the launch's folder, which has a copy of it. The program is kept in `store`, and becomes its main file."""
    try:
        yield from _compile(submission, submission.parts, launch)
    except Mistake as mistake:
        if not submission.parts:
            raise
        try:  # the other sources may be leftovers, which the student never built
            yield from _compile(submission, (), launch)
        except Mistake:
            raise mistake from None
    program = shutil.copyfile(os.path.join(launch.folder or "", PROGRAM), os.path.join(store, PROGRAM))
    return replace(submission, main=PROGRAM, files={**submission.files, PROGRAM: program})


def _compile(submission: Submission, parts: Sequence[str], launch: Launch) -> Generator[None, None, None]:
    sources = [os.path.join(os.curdir, copy_name(name)) for name in (submission.main, *parts)]
    headers = {os.path.dirname(copy_name(name)) for name in submission.files if suffix(name) in C_HEADERS}
    includes = [word for folder in sorted(headers) for word in ("-iquote", os.path.join(os.curdir, folder))]
    command = [*compiler_for(submission.main), "-w", *includes, *sources, "-o", PROGRAM, "-lm"]
    with Child(replace(launch, command=command), b"") as child:
        for _line in child.lines():
            yield
    if child.limit:
        raise Mistake(_("the compiler did not finish in {seconds:g} s", seconds=launch.seconds), None, "limit")
    if child.exit_code:
        raise Mistake(_("it does not compile: {output}", output=failure(child, False)), None, "error")
