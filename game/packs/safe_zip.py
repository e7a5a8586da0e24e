"""Reading a zip that anybody may have made, within limits."""

import os
import re
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from typing import Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.base.errors import ClewError
from game.base.files import cannot_read
from game.formats.level_files import is_level_folder
from game.formats.source import MAX_BYTES
from game.packs.zip_names import NameHints, entry_names
from game.text import _

MOST_ENTRIES = 10_000
MOST_UNPACKED = 256 << 20
LONGEST_INDEX = 8 << 20  # bytes of the zip's list of entries
CHUNK = 1 << 18
ENCRYPTED = 0x1  # among an entry's flags


class UnsupportedZipError(ClewError):
    """The zip is past a limit, or needs what Clew lacks. Another program can unpack it."""


def check_limits(name: str, sizes: list[int]) -> None:
    """Clew makes no zip that it would refuse to open."""
    if len(sizes) > MOST_ENTRIES:
        raise _too_many(name)
    if max(sizes, default=0) > MAX_BYTES:
        raise UnsupportedZipError(
            _("{name}: a file in it is past the limit of {limit} MiB", name=name, limit=MAX_BYTES >> 20)
        )
    if sum(sizes) > MOST_UNPACKED:
        limit = MOST_UNPACKED >> 20
        raise UnsupportedZipError(
            _("{name}: unpacked, its files are past the limit of {limit} MiB", name=name, limit=limit)
        )


def _too_many(name: str) -> ClewError:
    return UnsupportedZipError(_("{name}: a zip may have at most {limit:,} entries", name=name, limit=MOST_ENTRIES))


class _GuardedFile(BufferedReader):
    """`ZipFile` reads its whole index at once. This stops it from reading one of millions of entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LONGEST_INDEX:
            raise _too_many(self.name)
        return super().read(size)


class SafeZip:
    """An open zip. Messages call it `shown`, or by its path if `shown` is empty."""

    def __init__(self, path: str, shown: str = "") -> None:
        self.path = shown or path
        self.guessed: set[str] = set()  # the names of files and folders whose spelling `visible_entries` had to guess
        self._own_name = os.path.splitext(os.path.basename(path))[0]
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

    def visible_entries(self, encoding: str | None = None, known: Iterable[str] = ()) -> list[tuple[str, ZipInfo]]:
        """The zip's files and their names, without folders, links, and the hidden files that macOS adds.

        Where the zip does not say how its names are encoded, `encoding` or the `known` names can show it.
        """
        entries, found = self._zip.infolist(), []
        if len(entries) > MOST_ENTRIES:
            raise _too_many(self.path)
        names, self.guessed = entry_names(entries, NameHints(encoding, [self._own_name, *known]))
        for name, entry in zip(names, entries, strict=True):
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
            raise UnsupportedZipError(
                _("{name}: this zip has a password; unpack it, and open the folder", name=self.path)
            )
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be unpacked a little at a time
            raise UnsupportedZipError(
                _("{name}: this zip has unusual compression; unpack it, and open the folder", name=self.path)
            )

    def chunks(self, entry: ZipInfo) -> Iterator[bytes]:
        """The entry's bytes.

        They stop at the size that the entry declares, so the limits hold even if that size is false.
        """
        with self._faults(), self._zip.open(entry) as member:
            while chunk := member.read(CHUNK):
                yield chunk

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (PermissionError, FileNotFoundError) as error:
            raise cannot_read(self.path, error) from error
        except (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError) as error:
            message = _("{name}: this zip is damaged or incomplete, or is not a zip; get it again", name=self.path)
            raise ClewError(message) from error
