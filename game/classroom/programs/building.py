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
from game.base.process.launch import Launch, patience_for, python_command, python_script
from game.classroom.compilers import (
    BUILD_SECONDS,
    CPP,
    GCC,
    C,
    does_not_compile,
    find_compilers,
    first_error,
    run_compiler,
)
from game.classroom.programs.statements import split_statements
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
class Source:
    path: str
    language: str
    data: bytes
    text: str

    @classmethod
    def read(cls, path: str, encoding: str | None = None) -> "Source":
        language = language_of(path)
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ClewError(_("{path}: a program of more than 1 MiB cannot be followed", path=path))
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            data = data.decode("utf-16", "replace").encode()
        data = re.sub(rb"\r\n?", b"\n", data.removeprefix(b"\xef\xbb\xbf"))
        try:
            text = data.decode(encoding or "utf-8")
        except UnicodeDecodeError:  # Chinese has long runs of such bytes, where Spanish has one at a time
            text = data.decode("gb18030" if re.search(rb"[\x80-\xff]{4}", data) else "cp1252", "replace")
        return cls(path, language, data, text)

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


def build(source: Source, folder: Path, seconds: float) -> Generator[None, None, Launch]:
    """What is made goes in `folder`. A program that does not compile is a Mistake."""
    environment = {**os.environ, "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy", "DEBUGINFOD_URLS": ""}
    launch = Launch([], seconds, patience_for(seconds, 1), environment)
    path = os.path.abspath(source.path)
    if source.language == PYTHON:
        return replace(launch, command=python_command("game.classroom.programs.recorders.python", path))
    if not (gdb := shutil.which("gdb")):
        raise missing_tool("gdb")
    copy, program, plan, script = (folder / name for name in ("clew-source", "program.exe", "plan.json", "boot.py"))
    statements = list(split_statements(source.data.decode("latin-1")))
    copy.write_bytes("".join(statement.text + "\n" for statement in statements).encode("latin-1"))
    by_line = [statement for statement in statements for _line in statement.text.split("\n")]
    lines, kinds = [0, *(each.line for each in by_line)], ["", *(each.kind for each in by_line), ""]
    plan.write_text(json.dumps([str(copy), os.path.dirname(path), lines, kinds]), encoding="utf-8")
    script.write_text(python_script("game.classroom.programs.recorders.debugger", str(plan)), encoding="utf-8")
    yield from _compile(source, copy, program, lines)
    settings = [word for setting in GDB_SETTINGS for word in ("-iex", f"set {setting}")]
    return replace(launch, command=[gdb, "-nx", "-q", "-batch", *settings, "-x", str(script), str(program)])


def _compile(source: Source, copy: Path, program: Path, lines: list[int]) -> Generator[None, None, None]:
    if not (compilers := find_compilers(source.language, for_gdb=True)):
        raise missing_tool(GCC[source.language])
    complaints: list[str] = []
    for language, compiler in compilers.items():
        command = [*compiler, *_arguments(source, language, copy, program)]
        launch = Launch(command, BUILD_SECONDS, patience_for(BUILD_SECONDS, 1), {**os.environ, "LC_ALL": "C"})
        is_built, said = yield from run_compiler(launch)
        if is_built:
            return
        complaints.append(said)
    cause = first_error(complaints[0].replace(str(copy), source.name))
    if own := re.fullmatch(rf"{re.escape(source.name)}:(\d+):(?:\d+:)? (?:fatal )?error: (.*)", cause):
        raise does_not_compile(own[2], lines[min(int(own[1]), len(lines) - 1)])
    raise does_not_compile(cause)


def _arguments(source: Source, language: str, copy: Path, program: Path) -> list[str]:
    folder = Path(source.path).absolute().parent
    wrapped = [*WRAPPED, NEW_ARRAY] if language == CPP else WRAPPED
    return [
        *("-g", "-O0", "-w", "-fpermissive", "-o", str(program)),
        *("-iquote", str(folder), "-idirafter", str(RECORDERS / "include")),
        *([f"-DCLEW_NEW={NEW_ARRAY}"] if language == CPP else []),
        *("-x", language.lower(), str(copy), *_companions(source, folder)),
        *("-x", "c", str(RECORDERS / "runtime.c"), "-lm"),
        *(f"-Wl,--wrap={name}" for name in wrapped if sys.platform != "darwin"),
    ]


def _companions(source: Source, folder: Path) -> list[str]:
    """stack.c, for a program that includes stack.h."""
    stems = re.findall(r'(?m)^\s*#\s*include\s*"([^"\n\0]{1,100})\.h(?:pp)?"', source.text)
    paths = (folder / (stem + suffix) for stem in dict.fromkeys(stems) for suffix in (".c", ".cpp"))
    return [
        str(path)
        for path in paths
        if path.is_file() and f'{path.name}"' not in source.text and path.name != source.name
    ]
