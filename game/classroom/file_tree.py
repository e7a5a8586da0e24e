"""A class's files and folders, where a zip can be looked into like a folder: class.zip/ana.zip/solver.py."""

import os
import tempfile
from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.files import write_errors
from game.formats.library import natural
from game.packs.safe_zip import SafeZip, check_limits
from game.text import _

LITTER = {
    "desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "__macosx", "__pycache__", "$recycle.bin",
    "venv", "node_modules", "cmakefiles",
}  # fmt: skip
DEEPEST_ZIP = 2  # a student's zip, in the zip of the class
DEEPEST_FOLDER = 40
MOST_UNPACKED = 2 * 2**30  # of all zips together


class Entries(NamedTuple):
    files: list[str]
    folders: list[str]


class FileTree:
    """`others` are the real paths of the teacher's files and folders, which it leaves out."""

    def __init__(self, scratch: str, others: Collection[str] = ()) -> None:
        self._scratch, self._others = scratch, others
        self._entries: dict[str, Entries] = {}
        self._unpacked: dict[str, str] = {}
        self._zips: dict[str, str] = {}  # for each unpacked file, the zip that it came from
        self._room = MOST_UNPACKED

    def real(self, path: str) -> str:
        return self._unpacked.get(path, path)

    def entries(self, folder: str) -> Entries:
        if folder not in self._entries:
            self._entries[folder] = self._list(folder)
        return self._entries[folder]

    def walk(self, folder: str) -> Iterator[str]:
        files, folders = self.entries(folder)
        yield from files
        for inner in folders:
            yield from self.walk(inner)

    def open_zip(self, path: str) -> None:
        """From now on it is a folder too. Its files are unpacked under new names, so it cannot choose where they go."""
        if self._entries.get(path, Entries([], [])) != ([], []):
            return
        if self._depth(path) >= DEEPEST_ZIP:
            raise ClewError(_("{name}: a zip inside a student's zip is not opened", name=path))
        with SafeZip(self.real(path), path) as archive:
            wanted = {
                tuple(parts): entry
                for name, entry in archive.visible_entries()
                if len(parts := name.split("/")) <= DEEPEST_FOLDER and not any(map(_is_litter, parts))
            }
            sizes = [entry.file_size for entry in wanted.values()]
            check_limits(path, sizes)
            if sum(sizes) > self._room:
                limit = MOST_UNPACKED >> 20
                raise ClewError(
                    _("{name}: the unpacked zips are past the limit of {limit} MiB", name=path, limit=limit)
                )
            self._room -= sum(sizes)
            folder, copies = tempfile.mkdtemp(dir=self._scratch), {}
            for number, (names, entry) in enumerate(wanted.items()):
                archive.check_readable(entry)
                copies[names] = os.path.join(folder, str(number))
                with write_errors(folder), open(copies[names], "xb") as copy:
                    copy.writelines(archive.chunks(entry))
        self._entries[path] = Entries([], [])
        for names in sorted(copies, key=lambda names: natural("/".join(names))):
            self._add(path, names, copies[names])

    def _add(self, archive: str, names: tuple[str, ...], copy: str) -> None:
        folder = archive
        for name in names[:-1]:
            parent, folder = folder, folder + os.sep + name
            if folder not in self._entries:
                self._entries[folder] = Entries([], [])
                self._entries[parent].folders.append(folder)
        path = folder + os.sep + names[-1]
        self._entries[folder].files.append(path)
        self._unpacked[path], self._zips[path] = copy, archive

    def _depth(self, path: str) -> int:
        return 1 + self._depth(self._zips[path]) if path in self._zips else 0

    def _list(self, folder: str) -> Entries:
        """A link could lead to anybody's file, so it is neither a file nor a folder."""
        found = Entries([], [])
        try:
            entries = sorted(os.scandir(folder or os.curdir), key=lambda entry: natural(entry.name))
        except OSError:
            entries = []
        for entry in entries:
            path = os.path.join(folder, entry.name)
            if _is_litter(entry.name) or os.path.realpath(path) in self._others:
                continue
            if entry.is_dir(follow_symlinks=False):
                found.folders.append(path)
            elif entry.is_file(follow_symlinks=False):
                found.files.append(path)
        return found


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER
