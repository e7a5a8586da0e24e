"""Each run works on a private copy of the submission, which is deleted before the next run."""

import errno
import os
import re
import stat
import tempfile
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import count
from threading import Event
from typing import TypeVar

from game.base.errors import ClewError
from game.base.task import Task
from game.judge.verdict import Mistake
from game.students.process.machine import MachineError
from game.students.process.usage import is_real_folder
from game.students.submission import Submission
from game.text import _

T = TypeVar("T")
# These errors come from the names that the student chose. Any other error in copying is the computer's fault.
BAD_NAMES = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL, errno.EILSEQ)
NOT_PLAIN = re.compile(r"[^\w.-]")


def on_a_copy(submission: Submission, job: Callable[[str, str], Generator[None, None, T]], cancelled: Event) -> T:
    """Runs `job` on a temporary copy. `job` gets the folder, and the path of the main file in it."""
    try:
        folder = os.path.realpath(tempfile.mkdtemp(prefix="clew-"))
        try:
            task = Task(job(folder, _copy(submission, folder)))
            while not task.work(0) and not cancelled.is_set():
                pass
            task.cancel()
        finally:
            remove_tree(folder)
    except OSError as error:
        raise MachineError(error) from None
    if task.result is None:
        raise Mistake(_("cancelled"), None)
    return task.result


def _copy(submission: Submission, folder: str) -> str:
    try:
        return _plain_path(submission.copy_to(folder), folder)
    except OSError as error:
        is_too_long = error.errno == errno.ENOENT and str(error.filename).startswith(folder)  # as Windows says it
        if error.errno not in BAD_NAMES and not is_too_long:
            raise
        reason = str(error.strerror)  # without the folder, whose name is new each time
    except RecursionError:
        reason = os.strerror(errno.ENAMETOOLONG)
    except ClewError as error:
        reason = str(error)
    raise Mistake(_("the submission cannot be copied: {reason}", reason=reason), None)


def _plain_path(path: str, folder: str) -> str:
    """Returns a path that needs no quotes, so it works in nested shells. It uses links, so the original names stay."""
    if os.name != "posix":
        return path
    for name in os.path.relpath(path, folder).split(os.sep):
        if (plain := NOT_PLAIN.sub("_", name)) != name:
            while os.path.lexists(os.path.join(folder, plain)):
                plain = "_" + plain
            os.symlink(name, os.path.join(folder, plain))
        folder = os.path.join(folder, plain)
    return folder


def remove_tree(top: str) -> None:
    """Deletes a tree of any depth. Each folder is moved to the top before it is emptied, so no path grows long."""
    spare_names = (os.path.join(top, f".clew-{number}") for number in count())
    folders = [top]
    for folder in folders:
        with suppress(OSError):
            for entry in list(os.scandir(folder)):
                with suppress(OSError):
                    if not is_real_folder(entry):
                        _remove_file(entry)
                        continue
                    os.chmod(entry.path, stat.S_IRWXU)
                    moved = entry.path
                    if folder != top:
                        os.rename(entry.path, moved := next(name for name in spare_names if not os.path.lexists(name)))
                    folders.append(moved)
    for folder in reversed(folders):
        with suppress(OSError):
            os.rmdir(folder)


def _remove_file(entry: os.DirEntry[str]) -> None:
    if os.name == "nt" and entry.is_file(follow_symlinks=False):
        os.chmod(entry.path, stat.S_IWRITE)  # Windows does not delete a read-only file
    os.unlink(entry.path)
