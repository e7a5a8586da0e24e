"""Writing files so that a crash or a full disk leaves the old one whole."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from game.base.errors import ClewError

AnyPath = str | os.PathLike[str]


def refuse_existing(path: AnyPath, force: bool) -> None:
    """Commands call this before long work, so that the refusal comes at once."""
    if os.path.lexists(path) and not force:
        raise ClewError(f"{path}: already exists; add --force to replace it")


@contextmanager
def atomic_file(path: AnyPath, *, replace: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is wholly on disk."""
    refuse_existing(path, replace)
    target = os.path.realpath(path)  # a link keeps pointing at the file
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        existed = os.path.exists(target)
        if existed and not os.path.isfile(target):
            raise ClewError(f"{path}: cannot write: it is not a plain file")
        if existed and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if existed:
            shutil.copymode(target, draft)
        refuse_existing(path, replace)
        os.replace(draft, target)
    except OSError as error:
        raise ClewError(f"{path}: cannot write: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_atomic(path: AnyPath, data: bytes, *, replace: bool = True) -> None:
    with atomic_file(path, replace=replace) as file:
        file.write(data)


def file_stamp(path: AnyPath) -> tuple[int, int, int] | None:
    """Changes whenever the file does; None while there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
