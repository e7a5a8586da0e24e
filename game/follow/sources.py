"""Which source files make up a program: what its main file imports or includes, directly or not."""

import ast
import os
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from game.base.errors import ClewError
from game.runs.listing import ListedFile
from game.students.builds.java_sources import JavaFile, needed_by
from game.students.builds.sources import code_only, source_text
from game.text import _

C_SOURCES = (".c", ".cpp", ".cc", ".cxx", ".c++")
# The recorder for each suffix, named as its folder in recorders/.
SUFFIXES = {".py": "python", ".pyw": "python", ".java": "java"} | dict.fromkeys(C_SOURCES, "c")
MOST_BYTES = 2**20
MOST_SOURCES = 100
MOST_NEARBY_FILES = 500  # files that are read to see whether they belong to the program
STRING = re.compile(r"""(?=["']([^"'\n\0]{1,200})["'])""")  # It also finds the text between two strings.
INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"', re.MULTILINE)
C_MAIN = re.compile(r"\b(?:_t|w)?main\s*\(")
C_FUNCTION = re.compile(
    r"\b(?P<type>\w++)(?:[\s*&>]++|::)(?!(?:if|for|while|switch)\b)(?P<name>\w++)"
    r"\s*+\([^(){};]*+\)\s*+(?:const\s*+)?(?P<ending>[;{])"
)
JAVA_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?([\w$.]+)")


@dataclass(frozen=True)
class ProgramSources:
    root: Path  # the folder that holds them all
    texts: dict[Path, str]  # by path from the root, main first

    @classmethod
    def read(cls, path: str, encoding: str | None = None) -> "ProgramSources":
        paths = source_paths(path)
        root = Path(os.path.commonpath([each.parent for each in paths]))
        return cls(root, {each.relative_to(root): source_text(each.read_bytes(), encoding) for each in paths})

    @property
    def main(self) -> Path:
        return next(iter(self.texts))

    @property
    def text(self) -> str:
        return "\n".join(self.texts.values())

    def listed(self) -> list[ListedFile]:
        names = [self.main.name, *(path.as_posix() for path in list(self.texts)[1:])]
        lines = [tuple(text.removesuffix("\n").split("\n")) for text in self.texts.values()]
        return list(map(ListedFile, names, lines))


def language_of(path: str) -> str:
    if not os.path.isfile(path):
        raise ClewError(_("{path}: no such program file", path=path))
    language = SUFFIXES.get(os.path.splitext(path)[1].lower())
    if not language:
        message = _(
            "{path}: --program takes the source of a C, C++, Java or Python program. "
            "In another language, print the steps and use --run",
            path=path,
        )
        raise ClewError(message)
    return language


def source_paths(path: str) -> list[Path]:
    """The program's files, main first."""
    find = {"python": _python_files, "c": _c_files, "java": _java_files}[language_of(path)]
    paths = find(Path(os.path.abspath(path)))
    if len(paths) > MOST_SOURCES:
        raise ClewError(
            _("{path}: a program of more than {most} files cannot be followed", path=path, most=MOST_SOURCES)
        )
    for each in paths:
        if each.stat().st_size > MOST_BYTES:
            raise ClewError(_("{path}: a program of more than 1 MiB cannot be followed", path=each))
    return paths


def is_nearby(name: str) -> bool:
    """Whether the name is relative and leads through nothing hidden, such as .ssh."""
    path = Path(name)
    return bool(name.strip("./ ")) and not path.anchor and all(part == ".." or part[0] != "." for part in path.parts)


def _text(path: Path) -> str:
    """Empty for a file that cannot be read, since it may be a neighbour that the program does not need."""
    try:
        with path.open("rb") as file:
            return source_text(file.read(MOST_BYTES))
    except OSError:
        return ""


def _files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    found = (path for path in sorted(folder.glob("*")) if path.suffix.lower() in suffixes and path.is_file())
    return list(islice(found, MOST_NEARBY_FILES))


def _reached(first: list[Path], named_by: Callable[[Path], Iterator[Path]]) -> list[Path]:
    found = list(first)
    for path in islice(found, MOST_SOURCES):  # the list grows during the loop
        named = dict.fromkeys(Path(os.path.normpath(each)) for each in named_by(path))
        found += [each for each in named if each not in found and os.path.isfile(each)]
    return found


def _python_files(main: Path) -> list[Path]:
    home, text = main.parent, _text(main)
    roots = [home]
    if "sys.path" in text:
        named = (above / name for name in filter(is_nearby, STRING.findall(text)) for above in (home, home.parent))
        roots += [*filter(os.path.isdir, named), home.parent]
    elif (home / "__init__.py").is_file():  # It may import its own package by name.
        roots.append(home.parent)

    def imported(path: Path) -> Iterator[Path]:
        for level, name in _imports(_text(path)):
            for folder in path.parents[level - 1 : level] if level else roots:
                for part in name.split("."):
                    folder /= part
                    yield from (folder / "__init__.py", folder.parent / f"{part}.py")

    return _reached([main], imported)


def _imports(text: str) -> Iterator[tuple[int, str]]:
    """The number of leading dots and the name of all that may be a module."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # the run reports it
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((0, each.name) for each in names)
            case ast.ImportFrom(module, names, level):
                yield from ((level, f"{module or ''}.{each.name}".lstrip(".")) for each in names)
            case ast.Call(ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"), [first, *_]):
                if isinstance(first, ast.Constant) and isinstance(first.value, str):
                    yield 0, first.value


def _c_files(main: Path) -> list[Path]:
    """The headers, and the sources that implement them. A source that has a `main` is another program."""
    home = main.parent

    def included(path: Path) -> Iterator[Path]:
        for name in filter(is_nearby, (name.replace("\\", "/") for name in INCLUDED.findall(_text(path)))):
            folders = path.parent, home, home / "include", home.parent / "include"
            yield from islice(filter(None, (_any_case(each / name) for each in folders)), 1)

    def parts(path: Path) -> Iterator[Path]:
        yield from included(path)
        if path.suffix.lower() in C_SOURCES:
            return
        nearby = [each for folder in dict.fromkeys((path.parent, home, home / "src")) for each in others(folder)]
        namesakes = [each for each in nearby if each.stem.lower() == path.stem.lower()]
        yield from sorted(namesakes, key=lambda each: each.suffix != main.suffix)[:1]

    def others(folder: Path) -> list[Path]:
        if folder not in libraries:
            sources = _files_in(folder, C_SOURCES)
            libraries[folder] = [each for each in sources if not C_MAIN.search(code_only(_text(each)))]
        return libraries[folder]

    libraries: dict[Path, list[Path]] = {}
    found = _reached([main], parts)
    # A function may also be declared with no header, or in one that is named after something else.
    while len(found) <= MOST_SOURCES and (missing := _functions(found, ";") - _functions(found, "{")):
        spare = (each for folder in (home, home / "src") for each in others(folder) if each not in found)
        if not (more := next((each for each in spare if missing & _functions([each], "{")), None)):
            break
        found = _reached([*found, more], parts)
    return found


def _functions(paths: list[Path], ending: str) -> set[str]:
    """The names of the functions that are declared (";") or defined ("{") in the files."""
    heads = (head for path in paths for head in C_FUNCTION.finditer(code_only(_text(path))))
    return {head["name"] for head in heads if head["ending"] == ending and head["type"] not in ("return", "else")}


def _any_case(path: Path) -> Path | None:
    """Windows finds Stack.h under the name stack.h. The result has the file's own spelling on every system."""
    path = Path(os.path.normpath(path))
    alike = (each for each in path.parent.glob("*") if each.name.lower() == path.name.lower())
    return min(alike, key=lambda each: each.name != path.name, default=path if os.path.isfile(path) else None)


def _java_files(main: Path) -> list[Path]:
    first = JavaFile.parse(str(main), _text(main))
    package = tuple(filter(None, first.package.split(".")))
    is_in_place = package and main.parent.parts[-len(package) :] == package
    root = main.parents[len(package)] if is_in_place else main.parent
    folders: dict[Path, list[JavaFile]] = {}
    needed = [first]
    while new := {folder for file in needed for folder in _java_folders(file, root)} - folders.keys():
        for folder in new:
            folders[folder] = [JavaFile.parse(str(path), _text(path)) for path in _files_in(folder, (".java",))]
        needed = needed_by(first, [file for files in folders.values() for file in files])
    return [Path(file.name) for file in needed]


def _java_folders(file: JavaFile, root: Path) -> Iterator[Path]:
    yield Path(file.name).parent
    for name in JAVA_IMPORT.findall(file.text):
        parts = name.split(".")
        yield from (root.joinpath(*parts[:length]) for length in range(1, len(parts)))
