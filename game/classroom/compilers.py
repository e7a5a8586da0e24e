"""Finding the compilers for C and C++."""

import os
import shlex
import shutil

C, CPP = "C", "C++"
BUILD_SECONDS = 30.0
VARIABLES = {C: "CC", CPP: "CXX"}
USUAL = {C: ("cc", "gcc", "clang"), CPP: ("c++", "g++", "clang++")}
GCC = {C: "gcc", CPP: "g++"}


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
