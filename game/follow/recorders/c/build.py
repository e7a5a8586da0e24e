"""Builds the instrumented copy of a C or C++ program."""

import json
import os
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.follow.project import Project
from game.follow.recorders.c.definitions import Definitions
from game.follow.recorders.c.functions import FileRewriter, gaps_in
from game.follow.recorders.c.source import CSource
from game.students.builds.c import PROGRAM, compile_c
from game.students.builds.c_compilers import CPP, C, find_compilers
from game.students.builds.sources import code_only, tidy_bytes
from game.students.builds.tools import BUILD_SECONDS, does_not_compile, first_error
from game.students.builds.windows_c import INCLUDE, STAND_INS, portable
from game.students.process.launch import Launch, patience_for
from game.students.suffixes import C_SOURCES, suffix
from game.text import N_, _

RUNTIME = Path(__file__).with_name("runtime")
MOST_TRIES = 5
BLAMED = re.compile(r"(?m)^(.+?):(\d+):(?:\d+:)? +(?:(?:fatal )?error|required from|note: in (?:exp|inst))")
HOW_TO_INSTALL = N_("""\
A C or C++ compiler is needed to follow this program, and none was found. To install one:
  Debian or Ubuntu:  sudo apt install g++
  Fedora:  sudo dnf install gcc-c++
  Windows:  install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-gcc` in it, and add C:\\msys64\\ucrt64\\bin to PATH
  macOS:  xcode-select --install""")


def tools(project: Project) -> list[str]:
    compilers = [shutil.which(command[0]) for command in _compilers(project).values()]
    return [*filter(None, compilers), str(RUNTIME), str(STAND_INS)]


def build(project: Project, launch: Launch) -> Generator[None, None, Launch]:
    copy = ProgramCopy(project, replace(launch, seconds=BUILD_SECONDS, patience=patience_for(BUILD_SECONDS)))
    compilers = _compilers(project)
    if (yield from copy.compile(compilers, is_instrumented=True)):
        language = yield from copy.language_that_compiles(compilers)
        for _try in range(MOST_TRIES):
            copy.drop_blamed_lines(language)
            if not (complaint := (yield from copy.compile({language: compilers[language]}, is_instrumented=True))):
                break
        else:
            message = _(
                "the program compiles, but Clew could not add its recording to it: {cause}",
                cause=first_error(complaint or ""),
            )
            raise ClewError(message)
    return replace(launch, command=[str(project.work / PROGRAM), *project.arguments])


def _compilers(project: Project) -> dict[str, list[str]]:
    if not (compilers := find_compilers(C if suffix(project.main.name) == ".c" else CPP)):
        raise ClewError(_(HOW_TO_INSTALL))
    return compilers


class ProgramCopy:
    def __init__(self, project: Project, launch: Launch) -> None:
        self._project, self._launch = project, launch
        self._names = [path.as_posix() for path in project.files]
        saved = [tidy_bytes((project.folder / path).read_bytes()).decode("latin-1") for path in project.files]
        self._texts = [portable(text, self._names) for text in saved]
        self._refusals: dict[str, Counter[int]] = defaultdict(Counter)  # by the file's name
        self._complaints: dict[str, str] = {}  # the last about each language's instrumented copy

    def compile(self, compilers: dict[str, list[str]], is_instrumented: bool) -> Generator[None, None, str | None]:
        def attempts(language: str) -> list[list[str]]:
            self._write(self._instrumented(language) if is_instrumented else self._texts)
            return [self._arguments(language, is_instrumented)]

        complaint = yield from compile_c(compilers, attempts, self._texts, self._launch)
        if complaint and is_instrumented:
            self._complaints[next(iter(compilers))] = complaint
        return complaint

    def language_that_compiles(self, compilers: dict[str, list[str]]) -> Generator[None, None, str]:
        """If the student's own code compiles in neither, raises its first error."""
        causes = []
        for language, compiler in compilers.items():
            if not (complaint := (yield from self.compile({language: compiler}, is_instrumented=False))):
                return language
            causes.append(first_error(complaint))
        if own := re.fullmatch(rf"{re.escape(self._names[0])}:(\d+):(?:\d+:)? (?:fatal )?error: (.*)", causes[0]):
            raise does_not_compile(own[2], int(own[1]))
        raise does_not_compile(causes[0])

    def drop_blamed_lines(self, language: str) -> None:
        """A line that is blamed once loses the reports of its expressions. At twice, its function loses all."""
        for name, line in set(BLAMED.findall(self._complaints.get(language, ""))):
            self._refusals[name][int(line)] += 1

    def _instrumented(self, language: str) -> list[str]:
        sources = [
            CSource(text, language == CPP, index, self._refusals[self._names[index]])
            for index, text in enumerate(self._texts)
        ]
        definitions, sites = Definitions(sources), ['{0, ""}']
        texts = [FileRewriter(source, definitions, sites).rewrite() for source in sources]
        facts = [
            f"static const Site SITES[] = {{{', '.join(sites)}}};",
            f"#define STRUCT_COUNT {len(definitions.struct_numbers)}",
            f"#define GAPS {json.dumps(json.dumps([gap for source in sources for gap in gaps_in(source)]))}",
            *("#define CLEW_HAS_OWN_NEW" for text in texts if re.search(r"\boperator\s+new\b", code_only(text))),
        ]
        (self._project.work / "clew-program.h").write_text("\n".join(facts) + "\n", encoding="ascii")
        return texts

    def _copy(self, name: str | Path) -> Path:
        return self._project.work / "source" / name

    def _write(self, texts: list[str]) -> None:
        for name, text in zip(self._names, texts, strict=True):
            self._copy(name).parent.mkdir(parents=True, exist_ok=True)
            self._copy(name).write_bytes(f'#line 1 "{name}"\n'.encode() + text.encode("latin-1") + b"\n")

    def _arguments(self, language: str, is_instrumented: bool) -> list[str]:
        project = self._project
        included = {os.path.basename(match[3]) for text in self._texts for match in INCLUDE.finditer(text)}
        others = [path for path in project.files[1:] if suffix(path.name) in C_SOURCES and path.name not in included]
        folders = list(dict.fromkeys(path.parent for path in project.files))
        searched = [*map(self._copy, folders), *(project.folder / folder for folder in folders), project.work]
        recording = ["-include", str(RUNTIME / "clew.h"), str(RUNTIME / "runtime.c")] if is_instrumented else []
        return [
            *(word for folder in searched for word in ("-iquote", str(folder), "-idirafter", str(folder))),
            *("-O0", "-pipe", "-o", str(project.work / PROGRAM), "-x", language.lower()),
            *(str(self._copy(path)) for path in (project.main, *others)),
            *recording,
        ]
