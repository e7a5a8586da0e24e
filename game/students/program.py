"""A student's program, how it is started, and how long it may work."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from game.base.errors import ClewError
from game.judge.judge import Judge
from game.judge.traces import Statement, TraceReader
from game.students.process.child import Child
from game.students.process.launch import Confinement, Launch, patience_for, python_command
from game.text import _, language

TIME_LIMIT = 10.0
GRACE = 1.0  # extra seconds, so that a Python solver can stop itself first and report its line
SLOW_START = 10.0 if os.name == "nt" else 0.0  # extra time for Python to start, which a virus scanner may delay
HURRIED_SILENCE = 0.15  # seconds


@dataclass(frozen=True)
class Program:
    """A Python file with `solve(maze, stack)`, or a shell command that prints a trace."""

    source: str
    is_command: bool = False
    seconds: float = TIME_LIMIT  # of CPU time
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ, compare=False, repr=False)
    confinement: Confinement | None = None
    is_hurried: bool = False  # a command is stopped early if it falls silent at its first dead end: see hangs.py

    @property
    def patience(self) -> float:
        return patience_for(self.seconds)

    @property
    def name(self) -> str:
        return self.source if self.is_command else os.path.basename(self.source)

    def check_exists(self) -> None:
        if not self.is_command and not os.path.isfile(self.source):
            raise ClewError(_("{path}: no such solver file", path=self.source))


def printed_statements(child: Child, program: Program, judge: Judge) -> Iterator[Statement | None]:
    """Yields the statements that a command prints. Only the time limit can tell an endless loop from slow work."""
    reader, checked = TraceReader(), 0
    for line in child.lines():
        if line is not None and (statements := list(reader.read(line))):
            yield from statements
        else:
            yield None
        if line is None and program.is_hurried and judge.steps > checked and child.has_stalled(HURRIED_SILENCE):
            checked = judge.steps
            judge.check_idle(None)
    if child.limit == "time" and not child.was_cut_short:
        judge.check_idle(None)


def launch_of(program: Program, order: str, folder: str | None, *options: str) -> Launch:
    environment = {**program.environment, "CLEW_ORDER": order, "CLEW_LANG": language()}
    launch = Launch(program.source, program.seconds, program.patience, environment, folder, program.confinement)
    if program.is_command:
        return replace(launch, wants_terminal=True)
    call = "game.students.harness.main", os.path.abspath(program.source), order, str(program.seconds), *options
    seconds, patience = launch.seconds + GRACE, launch.patience + SLOW_START
    return replace(launch, command=python_command(*call), call=call, seconds=seconds, patience=patience, greets=True)
