"""Finding the compilers for C and C++, and running one."""

import os
import re
import shlex
import shutil
from collections.abc import Generator

from game.base.process.child import Child
from game.base.process.launch import Launch
from game.classroom.verdict import Mistake
from game.text import _

C, CPP = "C", "C++"
BUILD_SECONDS = 30.0
VARIABLES = {C: "CC", CPP: "CXX"}
USUAL = {C: ("cc", "gcc", "clang"), CPP: ("c++", "g++", "clang++")}
GCC = {C: "gcc", CPP: "g++"}
FIRST_ERROR = re.compile(r"^\S.*\d: (fatal )?error\b.*|(undefined reference|multiple definition).*", re.MULTILINE)


def find_compilers(language: str, for_gdb: bool = False) -> dict[str, list[str]]:
    """The commands to try in turn, by language; none if the language has no compiler of its own.

    Textbooks write C with C++'s references, so C that does not compile is tried as C++.
    """
    found = {each: command for each in (language, CPP) if (command := _compiler(each, for_gdb))}
    return found if language in found else {}


def _compiler(language: str, for_gdb: bool) -> list[str]:
    """For gdb, GCC comes first. Otherwise a variable may name the compiler, with flags."""
    commands = [[name] for name in USUAL[language]]
    if for_gdb:
        commands.insert(0, [GCC[language]])
    elif chosen := shlex.split(os.environ.get(VARIABLES[language], ""), posix=os.name == "posix"):
        commands = [chosen]
    return next((command for command in commands if shutil.which(command[0])), [])


def run_compiler(launch: Launch) -> Generator[None, None, tuple[bool, str]]:
    """Whether it succeeded, and what it said."""
    with Child(launch, b"") as child:
        for _line in child.lines():
            yield
    if child.limit:
        raise Mistake(_("the compiler did not finish in {seconds:g} s", seconds=launch.seconds), None, "limit")
    return not child.exit_code, child.first_words.decode(errors="replace")


def first_error(complaint: str) -> str:
    """On one line. It is all that the compiler said, if no error can be picked out."""
    error = FIRST_ERROR.search(complaint)
    return error[0].rstrip() if error else " ".join(complaint.split())


def does_not_compile(cause: str, line: int | None = None) -> Mistake:
    return Mistake(_("the program does not compile: {cause}", cause=cause[:400]), line, "error")
