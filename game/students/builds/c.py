"""Building C and C++, for `grade`, the course and --program alike."""

import os
import tempfile
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.students.builds.c_compilers import CPP, C, find_compilers
from game.students.builds.tools import broken_tool, does_not_compile, first_error, read_source, run_compiler
from game.students.builds.windows_c import INCLUDE, portable, stand_in_flags
from game.students.process.launch import Launch
from game.students.submission import Submission, copy_name
from game.students.suffixes import C_HEADERS, C_SOURCES, suffix
from game.text import _

PROGRAM = "clew-program.exe" if os.name == "nt" else "clew-program"
SIMPLEST = {
    C: '#include <stdio.h>\nint main(void) { puts(""); return 0; }\n',
    CPP: "#include <iostream>\nint main() { std::cout << 1; }\n",
}


def compilers_for(path: str) -> dict[str, list[str]]:
    if not (compilers := find_compilers(C if suffix(path) == ".c" else CPP)):
        raise ClewError(_("{path}: there is no compiler for it; install GCC or Clang", path=path))
    return compilers


def compile_c(
    compilers: Mapping[str, list[str]],
    attempts: Callable[[str], Iterable[list[str]]],
    texts: Iterable[str],
    launch: Launch,
) -> Generator[None, None, str | None]:
    """Returns None if an attempt compiles, or else the first error. `attempts` gives the arguments for a language."""
    launch = replace(launch, environment={**launch.environment, "LC_ALL": "C"})  # so that errors can be picked out
    flags, complaints = stand_in_flags(texts), []
    for language, compiler in compilers.items():
        for arguments in attempts(language):
            complaint = yield from run_compiler(replace(launch, command=[*compiler, *flags, *arguments, "-lm"]))
            if complaint is None:
                return None
            complaints.append(complaint)
    yield from _check_compiler(*next(iter(compilers.items())), launch)
    return complaints[0]


def _check_compiler(language: str, compiler: list[str], launch: Launch) -> Generator[None, None, None]:
    """Checks that the compiler can build the simplest program here. If it cannot, the student is not at fault."""
    with tempfile.TemporaryDirectory(dir=launch.folder) as folder:
        source = Path(folder, "simplest.c" if language == C else "simplest.cpp")
        source.write_text(SIMPLEST[language], encoding="utf-8")
        command = [*compiler, str(source), "-o", os.path.join(folder, PROGRAM), "-lm"]
        if complaint := (yield from run_compiler(replace(launch, command=command))):
            raise broken_tool(compiler[0], complaint)


def build_c(submission: Submission, launch: Launch) -> Generator[None, None, Path]:
    """Builds in the launch's folder, which has a copy of the submission. Returns the program's path."""
    folder = Path(launch.folder or "")
    copies = {name: Path(copy_name(name)) for name in submission.files if suffix(name) in C_SOURCES | C_HEADERS}
    own_files = [copy.as_posix() for copy in copies.values()]
    texts = {}
    for name, copy in copies.items():
        texts[name] = portable(read_source(folder / copy), own_files)
        (folder / copy).write_bytes(texts[name].encode())
    # Each path begins with ./, so that no file's name is taken for a flag.
    header_folders = sorted({copy.parent for name, copy in copies.items() if suffix(name) in C_HEADERS})
    includes = [word for each in header_folders for word in ("-iquote", os.path.join(os.curdir, each))]

    def attempts(_language: str) -> Iterable[list[str]]:
        for parts in dict.fromkeys([submission.parts, ()]):  # the other files may be old and unused
            sources = [os.path.join(os.curdir, copies[name]) for name in (submission.main, *parts)]
            yield [*includes, *sources, "-o", PROGRAM]

    included = {os.path.basename(match[3]) for text in texts.values() for match in INCLUDE.finditer(text)}
    built = {submission.main, *submission.parts}
    used = [text for name, text in texts.items() if name in built or os.path.basename(name) in included]
    if complaint := (yield from compile_c(compilers_for(submission.main), attempts, used, launch)):
        raise does_not_compile(first_error(complaint).removeprefix(os.curdir + os.sep))
    return folder / PROGRAM
