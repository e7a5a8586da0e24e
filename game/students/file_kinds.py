"""What a student's file is: a solution, a helper, or something to read."""

import os
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Literal

from game.students.builds.java_sources import JavaFile
from game.students.builds.sources import code_only, source_text
from game.students.suffixes import BUILT, C_HEADERS, C_SOURCES, JAVA, suffix

Wanted = Literal["programs", "any file", "traces"]  # what is to be marked; --run takes any file

MOST_SOURCE_BYTES = 2**20
PROGRAM_MAGIC = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"#!")
NOT_PROGRAMS = {".o", ".so", ".dll", ".dylib"}
DOCUMENTS = {".md", ".txt", ".csv", ".html", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsx", ".png", ".jpg", ".gif"}
TRACES = {".txt", ".trace", ".csv", ".tsv", ".md", ".html", ""}
DEFINES_SOLVE = re.compile(r"^(def\s+solve\b|solve\s*=)", re.MULTILINE)
DEFINES_MAIN = re.compile(r"\b(_tm|[mM])ain\s*\(")


class FileKinds:
    def __init__(self, wanted: Wanted, real: Callable[[str], str]) -> None:
        self._wanted, self._real = wanted, real
        self.text = cache(self._text)
        self.is_solution = cache(self._is_solution)

    def can_be_marked(self, path: str) -> bool:
        if self._wanted == "traces":
            return suffix(path) in TRACES
        return self._wanted == "any file" or suffix(path) in {".py", *BUILT} or self.is_executable(path)

    def is_executable(self, path: str) -> bool:
        if suffix(path) in {".py", *NOT_PROGRAMS, *BUILT}:
            return False
        return self._head(path, 4).startswith(PROGRAM_MAGIC)

    def mentioned_in(self, source: str) -> set[str]:
        """The words in it that could be a helper's name."""
        words = set(re.findall(r"[\w-]+", self.text(source)))
        return words - sys.stdlib_module_names if suffix(source) == ".py" else words

    def _is_solution(self, path: str) -> bool:
        if self._wanted == "traces":
            return suffix(path) in TRACES
        if suffix(path) in DOCUMENTS | C_HEADERS:
            return False
        any_file = self._wanted == "any file"
        if suffix(path) == ".py":
            return (any_file and "__main__" in self.text(path)) or bool(DEFINES_SOLVE.search(self.text(path)))
        if suffix(path) == JAVA:
            return bool(JavaFile.parse(path, self.text(path)).main_class)
        if suffix(path) in C_SOURCES:
            return bool(DEFINES_MAIN.search(code_only(self.text(path))))
        return bool(DEFINES_MAIN.search(self.text(path))) if any_file else self.is_executable(path)

    def _text(self, path: str) -> str:
        return source_text(self._head(path, MOST_SOURCE_BYTES))

    def _head(self, path: str, size: int) -> bytes:
        if not os.path.isfile(self._real(path)):
            return b""
        try:
            with open(self._real(path), "rb") as file:
                return file.read(size)
        except OSError:
            return b""  # its run says what is wrong
