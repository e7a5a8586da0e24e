"""Building a submission in C or C++, once for all levels."""

import os
import shutil
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import product

from game.base.errors import ClewError
from game.base.process.launch import Launch
from game.classroom.compilers import CPP, C, does_not_compile, find_compilers, first_error, run_compiler
from game.classroom.file_kinds import C_HEADERS, suffix
from game.classroom.students import Submission, copy_name
from game.text import _

PROGRAM = "clew-program.exe" if os.name == "nt" else "clew-program"


def compilers_for(path: str) -> list[list[str]]:
    if not (compilers := find_compilers(C if suffix(path) == ".c" else CPP)):
        raise ClewError(_("{path}: there is no compiler for it; install GCC or Clang", path=path))
    return list(compilers.values())


def build(submission: Submission, launch: Launch, store: str) -> Generator[None, None, Submission]:
    """In the launch's folder, which has a copy of it. The program is kept in `store`, and becomes its main file."""
    complaints = []
    # The other sources may be leftovers, which the student never built.
    for compiler, parts in product(compilers_for(submission.main), dict.fromkeys([submission.parts, ()])):
        is_built, said = yield from run_compiler(replace(launch, command=[*compiler, *_arguments(submission, parts)]))
        if is_built and os.path.isfile(made := os.path.join(launch.folder or "", PROGRAM)):
            program = shutil.copyfile(made, os.path.join(store, PROGRAM))
            return replace(submission, main=PROGRAM, files={**submission.files, PROGRAM: program})
        complaints.append(said)
    raise does_not_compile(first_error(complaints[0]).removeprefix(os.curdir + os.sep))


def _arguments(submission: Submission, parts: Sequence[str]) -> list[str]:
    """Each path begins with ./, so that no file's name is taken for a flag."""
    sources = [os.path.join(os.curdir, copy_name(name)) for name in (submission.main, *parts)]
    headers = {os.path.dirname(copy_name(name)) for name in submission.files if suffix(name) in C_HEADERS}
    includes = [word for folder in sorted(headers) for word in ("-iquote", os.path.join(os.curdir, folder))]
    return ["-w", *includes, *sources, "-o", PROGRAM, "-lm"]
