"""The scratch copy that a program runs in: its sources, and the data files that it may open."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self

from game.follow.sources import STRING, ProgramSources, is_nearby
from game.students.workspace import remove_tree

# A file of these kinds is copied even if nothing names it, since a name may be computed, or typed later.
DATA_SUFFIXES = ("", ".txt", ".in", ".dat", ".data", ".csv", ".tsv", ".json", ".maze", ".maz", ".map", ".lab", ".ini")
MOST_UNNAMED, MOST_UNNAMED_BYTES = 100, 2**18  # files from one folder, and the size of each
MOST_BYTES, MOST_FILES = 64 * 2**20, 1000  # in all
MOST_NAMES = 2000
WORKING_FOLDER = Path("clew", "project", "program")  # it is deep enough for a name such as ../../mazes/1.txt


class ScratchCopy:
    """Use it in a `with`."""

    def __init__(self, sources: ProgramSources, arguments: Sequence[str]) -> None:
        self.top = Path(os.path.realpath(tempfile.mkdtemp(prefix="clew-")))
        self.folder = self.top / WORKING_FOLDER
        self.work = self.folder / ".clew"
        self._sources, self._given = sources, arguments
        self.arguments: tuple[str, ...] = ()  # with the copies' names in place of the originals'
        self._originals: dict[Path, Path] = {}  # by copy
        self._room = MOST_BYTES

    def __enter__(self) -> Self:
        try:
            self.work.mkdir(parents=True)
            for path in self._sources.texts:
                self._add(self._sources.root / path, self.folder / path)
            self.arguments = tuple(self._argument(word, number) for number, word in enumerate(self._given))
            self._copy()
        except BaseException:
            remove_tree(str(self.top))
            raise
        return self

    def __exit__(self, *_exception: object) -> None:
        remove_tree(str(self.top))

    def prepare(self, typed: bytes) -> None:
        """Copies the data for a run, over whatever an earlier run made of it. Its input, `typed`, may name a file."""
        self._add_data(typed[:4096].decode(errors="replace").replace("\0", ""))
        self._copy()

    def _copy(self) -> None:
        for copy, original in self._originals.items():
            with suppress(OSError):  # if the program needs the file, it will say so
                if copy.parent.resolve() == copy.parent:  # else the run left a link, which may lead out of the copy
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.unlink(missing_ok=True)
                    shutil.copyfile(original, copy)

    def _argument(self, word: str, number: int) -> str:
        flag, equals, name = word.partition("=") if word.startswith("-") else ("", "", word)
        if not name or not os.path.exists(name):
            return word
        if os.path.isabs(name) or os.pardir in Path(name).parts:
            original, name = Path(name), os.path.join(f"argument-{number + 1}", Path(os.path.abspath(name)).name)
        else:
            original = Path(name)
        self._add(original, self.folder / name)
        return flag + equals + name

    def _add_data(self, typed: str) -> None:
        text = self._sources.text
        words = [*STRING.findall(text), *typed.splitlines(), *typed.split()]
        names = list(islice(dict.fromkeys(re.sub(r"\\+", "/", word) for word in words), MOST_NAMES))
        # A name that is built, as in "mazes/%d.txt" or join("..", "mazes"), still names its folder.
        names += [os.path.dirname(name) for name in names]
        names += [f"../{name}" for name in names if ".." in names or ".parent.parent" in text]
        names = [name for name in dict.fromkeys(names) if is_nearby(name)]
        places = self._places()
        for wanted in (os.path.isfile, os.path.isdir):  # the files that are named have the first claim on the room
            for folder, copy in places:
                for name in (".", *names):
                    if wanted(folder / name):
                        self._add(folder / name, copy / name)

    def _places(self) -> list[tuple[Path, Path]]:
        """The folders that a relative name may start from, each with its copy. Of two files, the first is taken."""
        root, main = self._sources.root, self._sources.main
        home = (root / main).parent
        beside = (home, self.folder / main.parent)
        places = [(Path.cwd(), self.folder), beside, (home, self.folder), (root, self.folder)]
        ide = next((folder for folder in (home, *home.parents[:6]) if folder.name == "src"), None)
        places += [(ide.parent, self.folder)] if ide else []
        return list(dict.fromkeys([beside, *places] if "__file__" in self._sources.text else places))

    def _add(self, original: Path, copy: Path) -> None:
        copy = Path(os.path.normpath(copy))
        if not copy.is_relative_to(self.top):
            return
        with suppress(OSError):
            if original.is_dir():
                if copy.resolve() == copy:
                    copy.mkdir(parents=True, exist_ok=True)  # The program may write its results there.
                for path in islice(_data_files(original), MOST_UNNAMED):
                    self._add(path, copy / path.name)
            elif original.is_file() and copy not in self._originals and len(self._originals) < MOST_FILES:
                size = original.stat().st_size
                if size <= self._room:
                    self._originals[copy], self._room = original, self._room - size


def far_file(sources: ProgramSources, allowed: Sequence[str]) -> str:
    """A file that the program names by its absolute path, and that is not among the `allowed` paths."""
    names = (name for name in STRING.findall(sources.text) if os.path.isabs(name) and os.path.isfile(name))
    return next((name for name in names if not any(map(Path(name).is_relative_to, allowed))), "")


def _data_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=lambda path: (not path.suffix, path.name)):
        is_data = path.suffix.lower() in DATA_SUFFIXES and not path.name.startswith(".")
        if is_data and os.path.isfile(path) and path.stat().st_size <= MOST_UNNAMED_BYTES:
            yield path
