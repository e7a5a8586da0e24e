"""Finding the compilers for C and C++, with the flags that make each accept what older ones did."""

import os
import re
import shlex
import shutil
import subprocess
from functools import cache

from game.base.errors import ClewError
from game.students.builds.tools import BUILD_SECONDS, broken_tool

C, CPP = "C", "C++"
VARIABLES = {C: "CC", CPP: "CXX"}
USUAL = {C: ("cc", "gcc", "clang"), CPP: ("c++", "g++", "clang++")}
CLANG_ERRORS = (  # these were once only warnings, and some still are in Visual C++
    "implicit-int", "implicit-function-declaration", "int-conversion", "return-type", "return-mismatch",
    "incompatible-pointer-types", "incompatible-function-pointer-types", "register", "c++11-narrowing",
    "reserved-user-defined-literal",
)  # fmt: skip
C17, CPP11 = 201710, 201103


def find_compilers(language: str) -> dict[str, list[str]]:
    """The commands to try in turn, by language; none if the language has no compiler of its own.

    Textbooks write C with C++'s references, so C that does not compile is tried as C++.
    """
    found = {language: _compiler(language)}
    if language == C and found[C]:
        try:
            found[CPP] = _compiler(CPP)
        except ClewError:
            found[CPP] = []
    return {each: command for each, command in found.items() if command}


def _compiler(language: str) -> list[str]:
    """Returns the first compiler that starts. CC or CXX may name it."""
    commands = [[name] for name in USUAL[language]]
    if chosen := shlex.split(os.environ.get(VARIABLES[language], ""), posix=os.name == "posix"):
        commands = [chosen]
    faults = []
    for name, *flags in commands:
        if path := shutil.which(name):
            try:
                return [name, *flags, *_lenient_flags(language, path, *flags)]
            except ClewError as fault:
                faults.append(fault)
    if faults:
        raise faults[0]
    return []


@cache
def _lenient_flags(language: str, *command: str) -> tuple[str, ...]:
    macros = _macros(language, command)
    flags = ["-w", "-fsigned-char"]  # as on Windows and macOS: on Arm Linux a char would never equal EOF
    if "__clang__" in macros:
        flags += [f"-Wno-{name}" for name in CLANG_ERRORS]
    else:
        flags.append("-fpermissive")
    if language == C:
        flags.append("-fcommon")  # a variable may be defined in a header
    elif "__clang__" in macros:
        flags.append("-fno-strict-return")  # a function may end without its return
    elif macros.get("__GNUC__", 0) >= 13:
        flags.append("-fno-unreachable-traps")  # a function may end without its return
    if not any(word.startswith(("-std=", "-ansi")) for word in command):
        if macros.get("__STDC_VERSION__", 0) > C17:
            flags.append("-std=gnu17")  # in C23, `bool` is a keyword, and f() has no parameters
        elif macros.get("__cplusplus", CPP11) < CPP11:
            flags.append("-std=gnu++14")  # Apple's Clang still defaults to C++98
    return tuple(flags)


def _macros(language: str, command: tuple[str, ...]) -> dict[str, int]:
    """Returns the compiler's predefined macros, which show its kind and version. On a Mac, `cc` may be only a stub."""
    asking = [*command, "-dM", "-E", "-x", language.lower(), "-"]
    try:
        done = subprocess.run(asking, input="", capture_output=True, errors="replace", timeout=4 * BUILD_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as failure:
        raise broken_tool(command[0], str(failure)) from None
    if done.returncode:
        raise broken_tool(command[0], done.stderr or done.stdout)
    return {name: int(number) for name, number in re.findall(r"#define (\w+) (\d+)", done.stdout)}
