"""Writing files so that a crash or a full disk leaves the old one whole."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from game.base.errors import ClewError
from game.base.leftovers import in_use, remove_leftovers, temporary_name
from game.text import _

AnyPath = str | os.PathLike[str]
DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
MOST_LINKS = 40  # symbolic links that are followed in a row, as in Linux


def refuse_existing(path: AnyPath, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise ClewError(_("{path}: already exists; add --force to replace it", path=path))


def cannot_read(path: AnyPath, error: OSError) -> ClewError:
    return ClewError(_("{name}: cannot read it: {cause}", name=path, cause=error.strerror))


@contextmanager
def write_errors(path: AnyPath) -> Iterator[None]:
    """Turns what the system says about a failed write into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise  # the program that reads the pipe has closed it, which is not a failed write
    except OSError as error:
        raise ClewError(_("{path}: cannot write: {cause}", path=path, cause=error.strerror or error)) from error


def descriptor(path: AnyPath) -> int | None:
    """The number of the open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _link in range(MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) in map(os.path.realpath, DESCRIPTOR_FOLDERS):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def is_stream(path: AnyPath) -> bool:
    """A pipe, a device or a file that is open already: it can be written to, but never replaced."""
    try:
        mode = os.stat(path).st_mode
    except OSError:
        mode = 0
    return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode) or descriptor(path) is not None


def write_stream(path: AnyPath, data: bytes) -> None:
    # Opening /dev/stdout by its name would empty the log that the shell opened for appending.
    number = descriptor(path)
    with write_errors(path), open(path if number is None else os.dup(number), "wb") as stream:
        stream.write(data)


def check_writable(path: AnyPath) -> None:
    """Raises the error that writing to the path would raise, but changes nothing."""
    with write_errors(path):
        if (number := descriptor(path)) is not None:
            os.write(number, b"")
        elif not is_stream(path):
            with _temporary_beside(path):
                if not os.path.lexists(path):  # Windows rejects a bad name only when the file is made
                    open(path, "xb").close()
                    os.unlink(path)


@contextmanager
def _temporary_beside(path: AnyPath) -> Iterator[BinaryIO]:
    """A temporary file in the same folder as `path`. It is removed at the end, unless it was renamed."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    if os.path.isdir(target) or not os.path.basename(path):
        raise OSError(_("it is a folder; give the name of a file"))
    if not os.path.isdir(folder):
        raise OSError(_("there is no folder {folder}", folder=folder))
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(os.stat(path).st_mode) or is_stream(path):
            raise OSError(_("it is not a plain file"))
        if not os.access(target, os.W_OK):
            raise OSError(_("the file is read-only"))
        os.close(os.open(target, os.O_WRONLY))  # on Windows this fails while a program such as Excel has it open
    temporary = os.path.join(folder, temporary_name(name))
    try:
        with open(temporary, "xb") as file, in_use(file):
            yield file
    finally:
        with suppress(OSError):
            os.unlink(temporary)


@contextmanager
def atomic_file(path: AnyPath, *, replace: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is wholly on disk."""
    refuse_existing(path, replace)
    with write_errors(path), _temporary_beside(path) as file:
        target = os.path.realpath(path)  # a link keeps pointing at the file
        remove_leftovers(os.path.dirname(target))
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()  # Windows cannot rename an open file
        if os.path.exists(target):
            os.chmod(file.name, stat.S_IMODE(os.stat(target).st_mode))
        refuse_existing(path, replace)
        os.replace(file.name, target)


def write_atomic(path: AnyPath, data: bytes, *, replace: bool = True) -> None:
    with atomic_file(path, replace=replace) as file:
        file.write(data)


def file_stamp(path: AnyPath) -> tuple[int, int, int] | None:
    """A value that changes whenever the file does, or None if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
