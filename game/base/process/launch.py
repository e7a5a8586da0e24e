"""What to run, where, and within which limits."""

import math
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

MEMORY = 2**30


@dataclass(frozen=True)
class Confinement:
    """All that a program may see outside its own folder."""

    readable: tuple[str, ...]  # files, and folders with all that is in them
    listable: tuple[str, ...]  # folders in which only the names may be read


@dataclass(frozen=True)
class Launch:
    command: list[str] | str  # a string is for the shell
    seconds: float  # of CPU time
    patience: float  # seconds on the clock, for a program that waits and uses no CPU
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    folder: str | None = None
    confinement: Confinement | None = None
    wants_terminal: bool = False  # C buffers its output by line on a terminal, so a crash loses none of it


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def patience_for(seconds: float, jobs: int) -> float:
    """Long enough on the clock to get `seconds` of CPU time, beside the other jobs and on a busy machine."""
    return (3 * seconds + 2) * math.ceil(jobs / usable_cores())


def quotable(name: str) -> str:
    """A name for a file that `shell_word` can quote. Windows' shell expands %NAME% even in quotes."""
    return name if os.name == "posix" else name.replace("%", "_")


def shell_word(path: str) -> str:
    return shlex.quote(path) if os.name == "posix" else f'"{path}"'
