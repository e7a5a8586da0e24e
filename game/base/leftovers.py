"""Removes the temporary files that a killed process left behind.

A process locks the file that it is writing. The lock ends with the process, so an unlocked file is a leftover.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

OURS = re.compile(r"\..+\.clew-[0-9a-f]{8}\.tmp", re.DOTALL)
ANY_TEMPORARY = re.compile(r"\..+\.(clew-)?[0-9a-f]{8}\.tmp", re.DOTALL)  # for a folder that only Clew writes to
GRACE = 60  # seconds; a newer file may be in use even though it is not locked


def temporary_name(name: str) -> str:
    return f".{name[:40]}.clew-{os.urandom(4).hex()}.tmp"


@contextmanager
def in_use(file: BinaryIO) -> Iterator[None]:
    """Locks `file` until the block ends, even if it is closed first.

    Windows needs no lock, since it lets nobody remove an open file.
    """
    if sys.platform == "win32":
        yield
    else:
        with open(os.dup(file.fileno()), "wb") as held:
            with suppress(OSError):  # where the disk has no locks, nothing is ever removed
                fcntl.flock(held, fcntl.LOCK_EX)
            yield


@cache
def remove_leftovers(folder: str, names: re.Pattern[str] = OURS) -> None:
    """Runs only once for each folder, so that writing many files there does not list the folder each time."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if names.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                    _remove_if_free(entry)


def _remove_if_free(entry: os.DirEntry[str]) -> None:
    """Removes the file unless it may be in use.

    A file is unprotected for a moment after it is made and, on Windows, for a moment before it is renamed.
    """
    status = entry.stat()
    is_old = time.time() - status.st_mtime > GRACE
    if sys.platform == "win32":
        if is_old:
            os.unlink(entry)
    elif is_old or (status.st_size and OURS.fullmatch(entry.name)):
        with open(entry, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            os.unlink(entry)
