"""Opening a zip. A pack's files get new, flat names, so nothing in a zip decides where Clew writes."""

import os
import posixpath
import re
import shutil
import stat
import tempfile
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.base.errors import ClewError
from game.base.files import write_errors
from game.formats.library import PAPERS, is_level_folder, is_level_name
from game.formats.source import MAX_BYTES
from game.packs.details import DETAILS_FILE, MOST_BYTES, Details, by_name, details_text, in_order, parse_details
from game.packs.names import folded, is_free_in, numbered, slug
from game.text import _

MOST_ENTRIES = 10_000
MOST_UNPACKED = 256 << 20
LONGEST_INDEX = 8 << 20  # bytes of the zip's list of entries
CHUNK = 1 << 18
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # among an entry's flags


class Member(NamedTuple):
    shown: str  # its path in the zip
    name: str  # of the file that it becomes
    entry: ZipInfo


def check_limits(name: str, sizes: list[int]) -> None:
    """Clew makes no zip that it would refuse to open."""
    if len(sizes) > MOST_ENTRIES:
        raise _too_many(name)
    if max(sizes, default=0) > MAX_BYTES:
        raise ClewError(_("{name}: a file in it is past the limit of {limit} MiB", name=name, limit=MAX_BYTES >> 20))
    if sum(sizes) > MOST_UNPACKED:
        limit = MOST_UNPACKED >> 20
        raise ClewError(_("{name}: unpacked, its files are past the limit of {limit} MiB", name=name, limit=limit))


def _too_many(name: str) -> ClewError:
    return ClewError(_("{name}: a zip may have at most {limit:,} entries", name=name, limit=MOST_ENTRIES))


class _GuardedFile(BufferedReader):
    """`ZipFile` reads its whole index at once. This stops it from reading one of millions of entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LONGEST_INDEX:
            raise _too_many(self.name)
        return super().read(size)


class SafeZip:
    """Reads a zip that anybody may have made. Messages call it `shown`, if that is not its path."""

    def __init__(self, path: str, shown: str = "") -> None:
        self.path = shown or path
        with self._faults():
            self._file = _GuardedFile(FileIO(path))
        try:
            with self._faults():
                self._zip = ZipFile(self._file)
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._file.close()

    def visible_entries(self) -> list[tuple[str, ZipInfo]]:
        """Without folders, links, and the hidden files that macOS adds."""
        entries, found = self._zip.infolist(), []
        if len(entries) > MOST_ENTRIES:
            raise _too_many(self.path)
        for name, entry in zip(_entry_names(entries), entries, strict=True):
            *folders, last = parts = name.replace("\\", "/").split("/")
            if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
                message = _("{name}: the entry {entry} leads outside the zip", name=self.path, entry=name[:200])
                raise ClewError(message)
            folders = [folder for folder in folders if folder not in ("", ".")]
            is_file = last and not stat.S_ISLNK(entry.external_attr >> 16)
            if is_file and not last.startswith(".") and all(map(is_level_folder, folders)):
                found.append(("/".join([*folders, last]), entry))
        return found

    def check_readable(self, entry: ZipInfo) -> None:
        if entry.flag_bits & ENCRYPTED:
            raise ClewError(_("{name}: this zip has a password; unpack it, and open the folder", name=self.path))
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be unpacked a little at a time
            raise ClewError(
                _("{name}: this zip has unusual compression; unpack it, and open the folder", name=self.path)
            )

    def chunks(self, entry: ZipInfo) -> Iterator[bytes]:
        """They end at the size that the entry declares, so the limits hold even if that is a lie."""
        with self._faults(), self._zip.open(entry) as member:
            while chunk := member.read(CHUNK):
                yield chunk

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (PermissionError, FileNotFoundError) as error:
            raise ClewError(_("{name}: cannot read it: {cause}", name=self.path, cause=error.strerror)) from error
        except (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError) as error:
            message = _("{name}: this zip is damaged or incomplete, or is not a zip; get it again", name=self.path)
            raise ClewError(message) from error


class ZippedPack(SafeZip):
    """An open zip that is within the limits. `levels` are in the pack's order."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        try:
            self._choose_members()
        except BaseException:
            self._file.close()
            raise

    def _choose_members(self) -> None:
        entries = self.visible_entries()
        top = _top_folder(entries)
        named = [(name.removeprefix(top), entry) for name, entry in entries]
        levels = sorted((each for each in named if is_level_name(_last(each[0]))), key=lambda each: by_name(each[0]))
        papers = [each for each in named if "/" not in each[0] and each[0].lower().startswith(PAPERS)]
        stored = [entry for name, entry in named if name == DETAILS_FILE][:1]
        if not levels:
            raise ClewError(_("{name}: there is no level in this zip", name=self.path))
        wanted = [*stored, *(entry for _name, entry in levels + papers)]
        check_limits(self.path, [entry.file_size for entry in wanted])
        for entry in wanted:
            self.check_readable(entry)
        details = Details()
        for entry in stored:
            details = parse_details(b"".join(self.chunks(entry))[:MOST_BYTES], f"{self.path}/{top}{DETAILS_FILE}")
        places = {name: place for place, name in enumerate(in_order((name for name, _entry in levels), details.order))}
        levels.sort(key=lambda each: places[each[0]])
        names = flat_names([name for name, _entry in levels], [name for name, _entry in papers])
        members = [Member(top + old, new, entry) for (old, entry), new in zip(levels + papers, names, strict=True)]
        self.levels, self._members = members[: len(levels)], members
        title = details.title or _last(top.rstrip("/")) or os.path.splitext(os.path.basename(self.path))[0]
        self.details = details._replace(title=title, order=names[: len(levels)])

    def unpack(self, folder: str) -> Generator[None, None, None]:
        """Into a folder that is empty."""
        with write_errors(folder):
            for member in self._members:
                with open(os.path.join(folder, member.name), "xb") as file:
                    for chunk in self.chunks(member.entry):
                        file.write(chunk)
                        yield
            with open(os.path.join(folder, DETAILS_FILE), "xb") as file:
                file.write(details_text(self.details))


def install(path: str, parent: str) -> Generator[None, None, str]:
    """Unpack a zip as a new folder in `parent`, whole or not at all. If it is there already, unchanged, give that."""
    with ZippedPack(path) as pack, write_errors(parent):
        os.makedirs(parent, exist_ok=True)
        unpacked = tempfile.mkdtemp(prefix=".unpacking-", dir=parent)
        try:
            yield from pack.unpack(unpacked)
            is_free, names = is_free_in(parent), numbered(slug(pack.details.title) or "pack", "")
            while not is_free(name := next(names)):
                if (yield from _are_alike(unpacked, os.path.join(parent, name))):
                    return os.path.join(parent, name)
            os.rename(unpacked, os.path.join(parent, name))
            return os.path.join(parent, name)
        finally:
            shutil.rmtree(unpacked, ignore_errors=True)


def _are_alike(folder: str, other: str) -> Generator[None, None, bool]:
    from filecmp import cmpfiles

    names = sorted(os.listdir(folder))
    if not os.path.isdir(other) or names != sorted(name for name in os.listdir(other) if not name.startswith(".")):
        return False
    for name in names:
        if not cmpfiles(folder, other, [name], shallow=False)[0]:
            return False
        yield
    return True


def flat_names(levels: list[str], papers: list[str]) -> list[str]:
    """A name for each path, which any system accepts and tells from the others."""
    taken, names = {DETAILS_FILE}, []
    candidates: dict[str, Iterator[str]] = {}  # kept, so that thousands of namesakes take no longer
    for index, path in enumerate(levels + papers):
        stem, suffix = os.path.splitext(_last(path))
        if index < len(levels) and not is_level_name(next(numbered(stem, suffix))):
            stem, suffix = f"level-{stem}", ".txt"
        offers = candidates.setdefault(folded(next(numbered(stem, suffix))), numbered(stem, suffix))
        names.append(next(name for name in offers if folded(name) not in taken))
        taken.add(folded(names[-1]))
    return names


def _last(path: str) -> str:
    return path.rpartition("/")[2]


def _top_folder(entries: Iterable[tuple[str, ZipInfo]]) -> str:
    """The folders that all of the pack is in, with a / after each."""
    names = (name for name, _entry in entries if is_level_name(_last(name)) or _last(name) == DETAILS_FILE)
    shared = posixpath.commonpath([posixpath.dirname(name) for name in names] or [""])
    return f"{shared}/" if shared else ""


def _entry_names(entries: list[ZipInfo]) -> list[str]:
    """Only some programs say that their names are UTF-8. macOS does not, and Windows uses its own code page."""
    unmarked = (entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & UTF8_NAME)
    encoding = _encoding_of(b"\n".join(unmarked))
    return [
        entry.orig_filename if entry.flag_bits & UTF8_NAME else entry.orig_filename.encode("cp437").decode(encoding)
        for entry in entries
    ]


def _encoding_of(names: bytes) -> str:
    if names.decode("utf-8", "ignore").encode() == names:
        return "utf-8"
    chinese = names.decode("gb2312", "replace")
    return "gbk" if "\ufffd" not in chinese and re.search("[\u4e00-\u9fff]", chinese) else "cp850"
