"""Telling the computer's failures from a program's own, so that nobody loses a mark to one."""

import errno
import os
import re
import shutil
import sys
import tempfile
import threading

from game.base.errors import ClewError
from game.students.process.launch import DISK, THREADS
from game.text import _

NEARLY_FULL = 2**16  # bytes
NO_SPACE = re.compile(rb"No space left|quota exceeded|not enough space|Errno 28\b", re.IGNORECASE)
NO_TASKS = re.compile(
    rb"Resource temporarily unavailable|Cannot fork|can't start new thread|unable to create (new )?native thread|EAGAIN"
)
NOT_EXECUTABLE = 126  # the shell's exit code


class MachineError(ClewError):
    def __init__(self, error: OSError) -> None:
        self.error = error
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = _("the temporary folder {folder} is full", folder=tempfile.gettempdir())
        elif error.errno == errno.EAGAIN:
            cause = _("no more processes or threads can be started")
        else:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        super().__init__(_("nothing was judged, because this computer could not run a program: {cause}", cause=cause))


def check_machine(folder: str, said: bytes, exit_code: int) -> None:
    """Raises an OSError if the computer failed during a run. A program can print anything, so its claim is tested."""
    if folder and os.path.isdir(folder):
        needed = DISK if NO_SPACE.search(said) else NEARLY_FULL  # a compiler deletes its files as it fails
        if shutil.disk_usage(folder).free < needed:
            raise OSError(errno.ENOSPC, "")
        if needed == DISK:
            _try_writing(folder)
        if exit_code == NOT_EXECUTABLE and sys.platform == "linux" and os.statvfs(folder).f_flag & os.ST_NOEXEC:
            message = _(
                "no program may be started in {folder}: set TMPDIR to another folder", folder=tempfile.gettempdir()
            )
            raise OSError(message)
    if NO_TASKS.search(said):
        _try_threads()


def _try_writing(folder: str) -> None:
    """A quota, or a lack of inodes, does not show in the free space."""
    with tempfile.TemporaryFile(dir=os.path.dirname(folder)) as file:
        file.write(bytes(2**22))


def _try_threads() -> None:
    done = threading.Event()
    try:
        for _count in range(THREADS):
            start_thread(threading.Thread(target=done.wait, daemon=True))
    finally:
        done.set()


def start_thread(thread: threading.Thread) -> None:
    try:
        thread.start()
    except RuntimeError:
        raise OSError(errno.EAGAIN, "") from None
