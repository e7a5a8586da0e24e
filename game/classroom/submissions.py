"""Which files are submissions, and which other files belong to each.

class/ana.py            handed in loose: it gets nothing of what lies beside it
class/bo/solver.py      handed in as a folder: it gets all of bo/
class/bo/helper.py      named in solver.py, so a part of that submission
"""

import os
import re
import shutil
import stat
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.process.launch import quotable
from game.formats.library import natural
from game.text import _

MOST_BYTES = 256 * 2**20
MOST_SOURCE_BYTES = 2**20
LITTER = {"desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "__macosx", "__pycache__", "$recycle.bin"}
PROGRAM_MAGIC = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"#!")
NOT_PROGRAMS = {".o", ".so", ".dll", ".dylib"}
C_FAMILY = {".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"}
DEFINES_SOLVE = re.compile(r"^(def\s+solve\b|solve\s*=)", re.MULTILINE)
DEFINES_MAIN = re.compile(r"\b[mM]ain\s*\(")


class Submission(NamedTuple):
    path: str  # as the CSV names it
    folder: str  # the paths of `files` begin here
    files: tuple[str, ...]  # all that is the student's own

    def copy_to(self, place: str) -> str:
        """Gives the path of the submission's copy."""

        def copy_of(path: str) -> str:
            return os.path.join(place, quotable(os.path.relpath(path, self.folder)))

        if sum(map(os.path.getsize, self.files)) > MOST_BYTES:
            raise ClewError(_("the submission is larger than the limit of {mebibytes} MiB", mebibytes=MOST_BYTES >> 20))
        for path in self.files:
            copy = copy_of(path)
            os.makedirs(os.path.dirname(copy), exist_ok=True)
            shutil.copyfile(path, copy)
            if path == self.path or os.access(path, os.X_OK):  # a download loses the right to run
                os.chmod(copy, stat.S_IRWXU)
        return copy_of(self.path)


def find_submissions(paths: Iterable[str], any_file: bool, others: Collection[str] = ()) -> list[Submission]:
    """Files as they are named, and from folders the Python files and programs, or with `any_file` all files.

    `others` are the real paths of the teacher's files, which belong to no submission.
    """
    finder = _Finder(any_file, others)
    paths = list(dict.fromkeys(paths))
    namesakes = Counter(os.path.basename(path) for path in paths)
    found: list[Submission] = []
    for path in paths:
        if not os.path.isdir(path):  # as in */solver.py, one name in several folders shows whose each folder is
            found.append(finder.loose(path, namesakes[os.path.basename(path)] > 1))
        elif inside := finder.in_class(path):
            found += sorted(inside, key=lambda submission: natural(submission.path))
        else:
            raise ClewError(_("{path}: there is no submission in this folder", path=path))
    return list({submission.path: submission for submission in found}.values())


class _Finder:
    def __init__(self, any_file: bool, others: Collection[str]) -> None:
        self._any_file = any_file
        self._others = others
        self._text = cache(_text)
        self._entries = cache(self._list)
        self._rivals = cache(self._solutions_in)

    def in_class(self, folder: str, is_top: bool = True) -> list[Submission]:
        files, folders = self._entries(folder)
        found = self._without_helpers([self.loose(path, not is_top) for path in files if self._can_run(path)])
        taken = {path for submission in found for path in submission.files}
        for inner in folders:
            own = tuple(path for path in self._walk(inner) if path not in taken)
            runnable = [path for path in own if self._can_run(path)]
            if sum(map(self._is_solution, runnable)) > 1:  # a group's folder, or a student's several attempts
                found += self.in_class(inner, is_top=False)
            else:
                kept = self._without_helpers([self.loose(path, True) for path in runnable])
                found += [Submission(submission.path, inner, own) for submission in kept]
        return found

    def loose(self, path: str, may_be_own_folder: bool) -> Submission:
        """Among other solutions in a class's folder it is alone. Otherwise it has the helpers that it names."""
        folder = os.path.dirname(path)
        files = [path]
        rivals = self._rivals(folder, _language(path)) if os.path.isfile(path) else set()
        if may_be_own_folder or rivals == {os.path.basename(path)}:
            for source in files:  # which grows, by the helpers' own helpers
                files += [helper for helper in self._helpers(source, folder) if helper not in files]
        return Submission(path, folder or os.curdir, tuple(files))

    def _helpers(self, source: str, folder: str) -> Iterator[str]:
        language = _language(source)
        words = set(re.findall(r"[\w-]+", self._text(source)))
        if language == ".py":
            words -= sys.stdlib_module_names
        files, folders = self._entries(folder)
        parts = [[path] for path in files if Path(path).stem in words]
        parts += [list(self._walk(inner)) for inner in folders if os.path.basename(inner) in words]
        for part in parts:
            if not any(map(self._is_solution, part)):
                yield from (path for path in part if _language(path) == language)

    def _without_helpers(self, found: list[Submission]) -> list[Submission]:
        helpers = {path for one in found if self._is_solution(one.path) for path in one.files[1:]}
        return [one for one in found if one.path not in helpers]

    def _solutions_in(self, folder: str, language: str) -> set[str]:
        files = self._entries(folder)[0]
        return {os.path.basename(path) for path in files if _language(path) == language and self._is_solution(path)}

    def _is_solution(self, path: str) -> bool:
        if _language(path) == ".py":
            return (self._any_file and "__main__" in self._text(path)) or bool(DEFINES_SOLVE.search(self._text(path)))
        return bool(DEFINES_MAIN.search(self._text(path))) if self._any_file else _is_program(path)

    def _can_run(self, path: str) -> bool:
        return self._any_file or _language(path) == ".py" or _is_program(path)

    def _list(self, folder: str) -> tuple[list[str], list[str]]:
        """Its files and its folders. A link could lead to anybody's file, so it is neither."""
        files, folders = [], []
        try:
            entries = list(os.scandir(folder or os.curdir))
        except OSError:
            entries = []
        for entry in entries:
            path = os.path.join(folder, entry.name)
            if entry.name.startswith((".", "~$")) or entry.name.lower() in LITTER:
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(path)
            elif entry.is_file(follow_symlinks=False) and os.path.realpath(path) not in self._others:
                files.append(path)
        return files, folders

    def _walk(self, folder: str) -> Iterator[str]:
        files, folders = self._entries(folder)
        yield from files
        for inner in folders:
            yield from self._walk(inner)


def _language(path: str) -> str:
    suffix = Path(path).suffix.lower()
    return ".c" if suffix in C_FAMILY else suffix


def _head(path: str, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""  # its run says what is wrong


def _text(path: str) -> str:
    return _head(path, MOST_SOURCE_BYTES).decode("utf-8-sig", errors="replace") if os.path.isfile(path) else ""


def _is_program(path: str) -> bool:
    return _language(path) not in NOT_PROGRAMS and _head(path, 4).startswith(PROGRAM_MAGIC)
