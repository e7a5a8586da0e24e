"""A student's program, how it is started, and how long it may work."""

import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from game.base.errors import ClewError
from game.base.process.child import Child
from game.base.process.launch import Confinement, Launch, patience_for, python_command
from game.classroom.judge import Judge
from game.classroom.traces import Statement, TraceReader
from game.text import _, language

TIME_LIMIT = 10.0
GRACE = 1.0  # a Python solver is first stopped from within, which can say on what line
SLOW_START = 10.0  # on the clock, for Python itself: a virus scanner may hold it up
IDLE_SHARE = 0.08  # of the time limit: for so long may a command work with no step, when its first pop is due
IDLE_CHECK_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class Program:
    """A Python file with `solve(maze, stack)`, or a shell command that prints a trace."""

    source: str
    is_command: bool = False
    seconds: float = TIME_LIMIT  # of CPU time
    jobs: int = 1  # how many programs run at a time
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ, compare=False, repr=False)
    confinement: Confinement | None = None

    @property
    def patience(self) -> float:
        return patience_for(self.seconds, self.jobs)

    @property
    def name(self) -> str:
        return self.source if self.is_command else os.path.basename(self.source)

    def check_exists(self) -> None:
        if not self.is_command and not os.path.isfile(self.source):
            raise ClewError(_("{path}: no such solver file", path=self.source))


def printed_statements(child: Child, program: Program, judge: Judge) -> Iterator[Statement | None]:
    """A command's statements. Only its use of CPU time can show that it is in a loop with no steps."""
    reader, allowed = TraceReader(), program.seconds * IDLE_SHARE
    next_check, steps = time.monotonic(), 0
    quiet_from: float | None = None  # its CPU time when it was first seen to make no step
    worked = longest = 0.0  # in this pause, and in any before it
    for line in child.lines():
        if line is not None and (statements := list(reader.read(line))):
            yield from statements
        else:
            yield None
        if judge.steps != steps:
            next_check, steps = time.monotonic() + IDLE_CHECK_EVERY, judge.steps
            quiet_from, worked, longest = None, 0, max(longest, worked)
        elif steps and worked <= allowed and longest < allowed / 4 and time.monotonic() > next_check:
            next_check, used = time.monotonic() + IDLE_CHECK_EVERY, child.seconds_used()
            quiet_from = used if quiet_from is None else quiet_from
            if (worked := used - quiet_from) > allowed:
                judge.check_idle(None)


def launch_of(program: Program, order: str, folder: str | None, *options: str) -> Launch:
    environment = {**program.environment, "CLEW_ORDER": order, "CLEW_LANG": language()}
    launch = Launch(program.source, program.seconds, program.patience, environment, folder, program.confinement)
    if program.is_command:
        return replace(launch, wants_terminal=True)
    limits = str(program.seconds), str(program.patience)
    call = "game.classroom.harness", os.path.abspath(program.source), order, *limits, *options
    seconds, patience = launch.seconds + GRACE, launch.patience + SLOW_START
    return replace(launch, command=python_command(*call), call=call, seconds=seconds, patience=patience)
