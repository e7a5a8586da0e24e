"""What a Java file declares, and which of a student's files a program needs."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from game.students.builds.sources import code_only

PACKAGE = re.compile(r"\s*package\s+([\w$.]+)\s*;")
MAIN = r"\bvoid\s+main\s*\("
LANDMARK = re.compile(
    rf"(?P<public>\bpublic\b)|\b(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+(?P<type>[\w$]+)"
    rf"|(?P<main>{MAIN})|[{{}};]"
)
UNNAMED = "Main"  # since Java 25, `void main()` needs no class around it


@dataclass(frozen=True)
class JavaFile:
    name: str  # its path in the student's folder
    text: str
    package: str
    types: frozenset[str]  # the types that it declares at the top level
    words: frozenset[str]
    proper_name: str  # what javac wants the file to be called, without .java
    main_class: str  # as the JVM names it; empty if there is no main method

    @classmethod
    def parse(cls, name: str, text: str) -> "JavaFile":
        code = code_only(text)
        package = match[1] if (match := PACKAGE.match(code)) else ""
        types, public, mains = [], "", []
        around: list[str] = []  # for each open brace, the type that it begins, or ""
        is_public, declared = False, ""
        for mark in LANDMARK.finditer(code):
            if mark["public"]:
                is_public = True
            elif mark["type"]:
                declared = mark["type"]
                if not around:
                    types.append(declared)
                    public = public or declared * is_public
            elif mark["main"]:
                if all(around):
                    mains.append("$".join(around) or UNNAMED)
            else:
                if mark[0] == "{":
                    around.append(declared)
                elif mark[0] == "}":
                    del around[-1:]
                is_public, declared = False, ""
        main = public if public in mains else next(iter(mains), "")
        proper_name = public or main.partition("$")[0] or next(iter(types), UNNAMED)
        words = frozenset(re.findall(r"[\w$]+", code))
        return cls(name, text, package, frozenset(types), words, proper_name, main and f"{package}.{main}".lstrip("."))


def needed_by(main: JavaFile, files: Iterable[JavaFile]) -> list[JavaFile]:
    """Returns `main` and the files whose types it uses, directly or not. Tests and old copies are left out."""

    def doubt(file: JavaFile) -> tuple[int, bool, str]:
        """If two files declare one class, prefers the nearer file, and then the file that is named after the class."""
        steps = len(PurePath(os.path.relpath(file.name, os.path.dirname(main.name) or os.curdir)).parts)
        return steps, os.path.basename(file.name) != f"{file.proper_name}.java", file.name

    others = sorted(files, key=doubt)
    needed, declared = [main], {(main.package, name) for name in main.types}
    for user in needed:  # the list grows during the loop
        for file in others:
            types = {(file.package, name) for name in file.types}
            is_visible = file.package == user.package or user.words.issuperset(file.package.split("."))
            if is_visible and not user.words.isdisjoint(file.types) and declared.isdisjoint(types):
                needed.append(file)
                declared |= types
    return needed
