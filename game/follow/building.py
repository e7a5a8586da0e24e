"""From a source file to a command that runs it under a recorder."""

import json
import os
import re
import shutil
import struct
import sys
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

from game.base.errors import ClewError
from game.follow.project import Project
from game.follow.statements import split_statements
from game.students.builds.c import compile_c
from game.students.builds.c_compilers import CPP, GCC, C, find_compilers
from game.students.builds.sources import source_text, tidy_bytes
from game.students.builds.tools import BUILD_SECONDS, does_not_compile, first_error
from game.students.builds.windows_c import INCLUDE, portable
from game.students.process.launch import Launch, patience_for, python_command, python_script
from game.text import N_, _

PYTHON = "Python"
LANGUAGES = {".c": C, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".c++": CPP, ".py": PYTHON, ".pyw": PYTHON}
RECORDERS = Path(__file__).with_name("recorders")
MOST_BYTES = 2**20
WRAPPED = ("malloc", "calloc", "realloc", "system", "sleep", "usleep", "nanosleep")  # see runtime.c
NEW_ARRAY = "_Znaj" if struct.calcsize("P") == 4 else "_Znay" if sys.platform == "win32" else "_Znam"
GDB_SETTINGS = ("auto-load off", "auto-solib-add off", "breakpoint always-inserted on", "startup-with-shell off")
HOW_TO_INSTALL = N_("""\
  Debian or Ubuntu:  sudo apt install g++ gdb
  Fedora:  sudo dnf install gcc-c++ gdb
  Windows:  install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-gdb` in it, and add \
C:\\msys64\\ucrt64\\bin to PATH
  macOS with an Intel processor:  `xcode-select --install`, then `brew install gdb`, and sign gdb as Homebrew says
  macOS with Apple silicon:  gdb does not run there. Use a Linux virtual machine, or print the steps and use --run""")


@dataclass(frozen=True)
class SourceFile:
    path: str
    language: str
    data: bytes
    text: str

    @classmethod
    def read(cls, path: str, encoding: str | None = None) -> "SourceFile":
        language = language_of(path)
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ClewError(_("{path}: a program of more than 1 MiB cannot be followed", path=path))
        return cls(path, language, tidy_bytes(data), source_text(data, encoding))

    @property
    def name(self) -> str:
        return os.path.basename(self.path)


def language_of(path: str) -> str:
    if not os.path.isfile(path):
        raise ClewError(_("{path}: no such program file", path=path))
    language = LANGUAGES.get(os.path.splitext(path)[1].lower())
    if not language:
        message = _(
            "{path}: --program takes the source of a C, C++ or Python program. "
            "In another language, print the steps and use --run",
            path=path,
        )
        raise ClewError(message)
    return language


def missing_tool(tool: str) -> ClewError:
    message = _("{tool} is needed to follow this program, and was not found. To install it:", tool=tool)
    return ClewError(f"{message}\n{_(HOW_TO_INSTALL)}")


def tools(project: Project) -> list[str]:
    return []


def build(project: Project, launch: Launch) -> Generator[None, None, Launch]:
    """What is made goes in `folder`. A program that does not compile is a Mistake."""
    source, folder = SourceFile.read(str(project.folder / project.main), project.encoding), project.work
    path = os.path.abspath(source.path)
    if source.language == PYTHON:
        return replace(launch, command=python_command("game.follow.recorders.python", path))
    if not (gdb := shutil.which("gdb")):
        raise missing_tool("gdb")
    copy, program, plan, script = (folder / name for name in ("clew-source", "program.exe", "plan.json", "boot.py"))
    own_folder = Path(path).parent
    own_files = [each.name for each in own_folder.glob("*.*")]
    # Read as Latin-1, each byte is kept, so that the program's strings fit its arrays as they did for the student.
    text = portable(source.data.decode("latin-1"), own_files)
    others = _other_sources(text, Path(path), own_files)
    statements = list(split_statements(text))
    copy.write_bytes("".join(statement.text + "\n" for statement in statements).encode("latin-1"))
    by_line = [statement for statement in statements for _line in statement.text.split("\n")]
    lines, kinds = [0, *(each.line for each in by_line)], ["", *(each.kind for each in by_line), ""]
    plan.write_text(json.dumps([str(copy), os.path.dirname(path), lines, kinds]), encoding="utf-8")
    script.write_text(python_script("game.follow.recorders.debugger", str(plan)), encoding="utf-8")
    for other, code in others.items():
        (folder / other.name).write_bytes(f'#line 1 "{other.as_posix()}"\n'.encode() + code.encode("latin-1"))
    parts = [folder / part.name if part in others else part for part in _companions(text, Path(path))]
    yield from _compile(source, [str(copy), *map(str, parts)], [text, *others.values()], program, lines)
    settings = [word for setting in GDB_SETTINGS for word in ("-iex", f"set {setting}")]
    return replace(
        launch, command=[gdb, "-nx", "-q", "-batch", *settings, "-x", str(script), str(program)], confinement=None
    )


def _compile(
    source: SourceFile, paths: list[str], texts: list[str], program: Path, lines: list[int]
) -> Generator[None, None, None]:
    """The first of `paths` is the source's copy, and `lines` has the number in the source of each of its lines."""
    if not (compilers := find_compilers(source.language, for_gdb=True)):
        raise missing_tool(GCC[source.language])

    def attempts(language: str) -> list[list[str]]:
        wrapped = [*WRAPPED, NEW_ARRAY] if language == CPP else WRAPPED
        arguments = [
            *("-g", "-O0", "-o", str(program), "-iquote", str(Path(source.path).absolute().parent)),
            *([f"-DCLEW_NEW={NEW_ARRAY}"] if language == CPP else []),
            *("-x", language.lower(), *paths, "-x", "c", str(RECORDERS / "runtime.c")),
            *(f"-Wl,--wrap={name}" for name in wrapped if sys.platform != "darwin"),
        ]
        return [arguments]

    launch = Launch([], BUILD_SECONDS, patience_for(BUILD_SECONDS))
    if complaint := (yield from compile_c(compilers, attempts, texts, launch)):
        cause = first_error(complaint.replace(paths[0], source.name))
        if own := re.fullmatch(rf"{re.escape(source.name)}:(\d+):(?:\d+:)? (?:fatal )?error: (.*)", cause):
            raise does_not_compile(own[2], lines[min(int(own[1]), len(lines) - 1)])
        raise does_not_compile(cause)


def _other_sources(text: str, path: Path, own_files: list[str]) -> dict[Path, str]:
    """The files beside it that it includes, directly or not, and stack.c for stack.h. Each is made portable."""
    found: dict[Path, str] = {}
    texts = [text]
    for each in texts:  # which grows
        for name in (match[3] for match in INCLUDE.finditer(each) if match[2] == '"'):
            stem = os.path.splitext(name)[0]
            for other in (path.parent / name for name in (name, f"{stem}.c", f"{stem}.cpp") if name in own_files):
                if other != path and other not in found and other.is_file():
                    found[other] = portable(tidy_bytes(other.read_bytes()).decode("latin-1"), own_files)
                    texts.append(found[other])
    return found


def _companions(text: str, path: Path) -> list[Path]:
    """stack.c, for a program that includes stack.h."""
    stems = re.findall(r'(?m)^\s*#\s*include\s*"([^"\n\0]{1,100})\.h(?:pp)?"', text)
    parts = (path.parent / (stem + suffix) for stem in dict.fromkeys(stems) for suffix in (".c", ".cpp"))
    return [part for part in parts if part.is_file() and f'{part.name}"' not in text and part.name != path.name]
