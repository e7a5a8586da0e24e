"""What to run, where, and within which limits."""

import math
import os
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.base.native import PACKAGE
from game.students.process.usage import Allowance

MEMORY, PROCESSES, THREADS = 2**30, 100, 500
DISK, FILES = 256 * 2**20, 10_000  # the bytes and files that a run may add to its own folder
LEAST_PATIENCE = 2.0
PACKAGE_FILE = os.path.join(PACKAGE, "__init__.py")
# Clew is loaded by its path: the folder that holds it is not for the student to import from, or even to list.
BOOT = """\
import importlib.util, sys
spec = importlib.util.spec_from_file_location("game", sys.argv.pop(1))
spec.loader.exec_module(sys.modules.setdefault("game", importlib.util.module_from_spec(spec)))
importlib.import_module(sys.argv.pop(1)).main(*sys.argv[1:])
"""


@dataclass(frozen=True)
class Confinement:
    """All that a program may see outside its own folder."""

    readable: tuple[str, ...]  # files, and folders with all that is in them
    listable: tuple[str, ...]  # folders in which only the names may be read


@dataclass(frozen=True)
class Launch:
    command: list[str] | str  # a string is for the shell
    seconds: float  # of CPU time
    patience: float  # seconds that it may choose to wait, as in sleeping
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    folder: str | None = None
    confinement: Confinement | None = None
    wants_terminal: bool = False  # C buffers its output by line on a terminal, so a crash loses none of it
    call: tuple[str, ...] = ()  # what `python_command` made the command from. On Linux, it runs in a fork instead
    # Whether a line is printed before the student's code runs. If that line never comes, the failure is Clew's.
    greets: bool = False

    @property
    def own_folder(self) -> str:
        """The run's folder if it was made for this run, or else "". Such a folder is also the run's TMPDIR."""
        return self.folder if self.folder and self.folder == self.environment.get("TMPDIR") else ""

    def allowance(self) -> Allowance:
        room = (DISK, FILES) if self.own_folder else (math.inf, math.inf)
        return Allowance(self.seconds, self.patience, MEMORY, PROCESSES, THREADS, *room)


def python_command(module: str, *arguments: str) -> list[str]:
    """Calls `main` in one of Clew's modules."""
    return [sys.executable, "-P", "-B", "-X", "utf8", "-c", BOOT, PACKAGE_FILE, module, *arguments]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def patience_for(seconds: float) -> float:
    """How long a program with that much CPU time may wait."""
    return 3 * seconds + LEAST_PATIENCE


def quotable(name: str) -> str:
    """A name for a file that `shell_word` can quote. Windows' shell expands %NAME% even in quotes."""
    return name if os.name == "posix" else name.replace("%", "_")


def shell_word(path: str) -> str:
    return shlex.quote(path) if os.name == "posix" else f'"{path}"'
