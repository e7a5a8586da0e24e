"""A class's files and folders, where a zip can be looked into like a folder: class.zip/ana.zip/solver.py."""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple
from uuid import uuid4
from zipfile import ZipInfo

from game.base.errors import ClewError
from game.base.files import cannot_read
from game.formats.level_files import natural
from game.packs.safe_zip import SafeZip, check_limits
from game.text import _, listed

LITTER = {
    "desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "__macosx", "__pycache__", "$recycle.bin",
    "venv", "node_modules", "cmakefiles", "cmake-build-debug", "cmake-build-release", "gradlew", "mvnw",
}  # fmt: skip
DEEPEST_ZIP = 3  # a student's zip, inside a section's zip, inside the class's zip
DEEPEST_FOLDER = 100  # each folder costs memory, and one name in a zip can hold 32,000
MOST_UNPACKED = 2 * 2**30  # bytes, for all zips together


class NoRoomError(ClewError):
    """There is no room to unpack a zip. That is not one student's fault, so nothing is marked."""


class Entries(NamedTuple):
    files: list[str]
    folders: list[str]


class FileTree:
    """Lists folders and zips. It leaves out `others`, which are the real paths of the teacher's files and folders.

    `encoding` and the `people` of the class show how to read the names in a zip that does not say.
    """

    def __init__(
        self, scratch: str, others: Collection[str] = (), encoding: str | None = None, people: Collection[str] = ()
    ) -> None:
        self._scratch, self._others, self._encoding, self._people = scratch, others, encoding, people
        self.guessed: set[str] = set()  # the names of files and folders whose spelling is only a guess
        self._entries: dict[str, Entries] = {}
        self._unpacked: dict[str, str] = {}
        self._zips: dict[str, str] = {}  # for each unpacked file, the zip that it came from
        self._depths: dict[str, int] = {}  # each folder's depth on disk, below the folder that the teacher gave
        self._unread: dict[str, str] = {}  # for a folder that was not read whole, the reason
        self.links: defaultdict[str, list[str]] = defaultdict(list)  # those that were left out of each folder
        self.sizes: Counter[str] = Counter()  # the unpacked size of each opened zip
        self._room = MOST_UNPACKED

    def real(self, path: str) -> str:
        return self._unpacked.get(path, path)

    def entries(self, folder: str) -> Entries:
        if folder not in self._entries:
            self._entries[folder] = self._list(folder)
        return self._entries[folder]

    def walk(self, folder: str) -> Iterator[str]:
        for inner in self.folders(folder):
            yield from self.entries(inner).files

    def folders(self, folder: str) -> Iterator[str]:
        """Yields the folder and every folder below it."""
        yield folder
        for inner in self.entries(folder).folders:
            yield from self.folders(inner)

    def why_unread(self, folder: str) -> str:
        """Why some files in or below the folder are missing from `walk`, or ""."""
        return next((self._unread[inner] for inner in list(self.folders(folder)) if inner in self._unread), "")

    def check_read(self, folder: str) -> None:
        """Raises a ClewError if `entries` lacks some of the folder's own files or folders."""
        self.entries(folder)
        if folder in self._unread:
            raise ClewError(self._unread[folder])

    def open_zip(self, path: str) -> None:
        """Makes a zip readable as a folder. Its files get new names on disk, so the zip cannot choose where they go."""
        if path in self.sizes:
            return
        if self._depth(path) >= DEEPEST_ZIP:
            raise ClewError(_("{name}: a zip inside a student's zip is not opened", name=path))
        with SafeZip(self.real(path), path) as archive:
            visible = archive.visible_entries(self._encoding, self._people)
            entries = {tuple(name.split("/")): entry for name, entry in visible}
            entries = {names: entry for names, entry in entries.items() if not any(map(_is_litter, names))}
            wanted = {names: entry for names, entry in entries.items() if len(names) <= DEEPEST_FOLDER}
            sizes = [entry.file_size for entry in wanted.values()]
            check_limits(path, sizes)
            if sum(sizes) > self._room:
                raise NoRoomError(
                    _(
                        "the zips unpack to more than {limit} MiB together, so nothing was marked. "
                        "Unpack or remove the largest ({names}), and give the folder",
                        limit=MOST_UNPACKED >> 20,
                        names=listed(name for name, _size in (self.sizes + Counter({path: sum(sizes)})).most_common(3)),
                    )
                )
            copies = dict(zip(wanted, self._unpack(archive, wanted.values()), strict=True))
        self.guessed |= archive.guessed
        self._room -= sum(sizes)
        self.sizes[path], self._entries[path] = sum(sizes), Entries([], [])
        for names in sorted(entries, key=lambda names: natural("/".join(names[:DEEPEST_FOLDER]))):
            folder = self._add_folders(path, names[:DEEPEST_FOLDER][:-1])
            if names in copies:
                self._entries[folder].files.append(file := folder + os.sep + names[-1])
                self._unpacked[file], self._zips[file] = copies[names], path
            else:
                self._unread[folder] = _too_deep()

    def _unpack(self, archive: SafeZip, entries: Collection[ZipInfo]) -> list[str]:
        folder = os.path.join(self._scratch, f"zip-{uuid4().hex}")
        copies = [os.path.join(folder, str(number)) for number in range(len(entries))]
        try:
            os.mkdir(folder)
            for path, entry in zip(copies, entries, strict=True):
                archive.check_readable(entry)
                with open(path, "xb") as copy:
                    copy.writelines(archive.chunks(entry))
        except OSError as error:  # from writing: a fault in reading the zip is a ClewError
            cause = error.strerror or error
            raise NoRoomError(_("{path}: cannot write: {cause}", path=self._scratch, cause=cause)) from error
        except ClewError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return copies

    def _add_folders(self, archive: str, names: tuple[str, ...]) -> str:
        folder = archive
        for name in names:
            parent, folder = folder, folder + os.sep + name
            if folder not in self._entries:
                self._entries[folder] = Entries([], [])
                self._entries[parent].folders.append(folder)
        return folder

    def _depth(self, path: str) -> int:
        return 1 + self._depth(self._zips[path]) if path in self._zips else 0

    def _list(self, folder: str) -> Entries:
        """Lists a folder on disk. Links are left out, because a link could lead to anybody's file."""
        found, depth = Entries([], []), self._depths.get(folder, 0) + 1
        try:
            entries = sorted(os.scandir(folder or os.curdir), key=lambda entry: natural(entry.name))
        except (NotADirectoryError, FileNotFoundError):
            entries = []
        except OSError as error:
            entries, self._unread[folder] = [], str(cannot_read(folder, error))
        for entry in entries:
            path = os.path.join(folder, entry.name)
            if _is_litter(entry.name) or os.path.realpath(path) in self._others:
                continue
            if entry.is_symlink():
                self.links[folder].append(path)
            elif entry.is_dir(follow_symlinks=False):
                if depth < DEEPEST_FOLDER:
                    found.folders.append(path)
                    self._depths[path] = depth
                else:
                    self._unread[folder] = _too_deep()
            elif entry.is_file(follow_symlinks=False):
                found.files.append(path)
        return found


def _too_deep() -> str:
    return _("some files are more than {limit} folders deep; move them up, or remove them", limit=DEEPEST_FOLDER)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER
