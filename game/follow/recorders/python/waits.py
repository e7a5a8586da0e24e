"""Takes the waiting out of a program. Nobody is watching its animation, or there to press a key."""

from __future__ import annotations

import io
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

from game.follow.recorders.report import Report

TERMINAL_COMMANDS = ("pause", "cls", "clear")
WAITS = frozenset(("show", "pause", "waitforbuttonpress", "wait", "delay", "tick", "getch"))
WAITING_PACKAGES = ("matplotlib.", "pylab.", "pygame.time.", "PIL.", "msvcrt.")


def without_waiting(owner: Any, function: Any) -> Any:
    module = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
    return (lambda *_arguments, **_options: 0) if f"{module}.".startswith(WAITING_PACKAGES) else function


def pause(ask: Callable[..., object]) -> Callable[..., None]:
    """For an `input()` whose answer is not used, as in "Press Enter". The end of the input will do as well."""

    def ask_or_go_on(*prompt: object) -> None:
        with suppress(EOFError):
            ask(*prompt)

    return ask_or_go_on


class ReportedInput(io.TextIOWrapper):
    """Standard input, which `input()` reads too. The report is sent first, since a read may wait for the user."""

    def __init__(self, report: Report) -> None:
        super().__init__(sys.stdin.buffer, sys.stdin.encoding, sys.stdin.errors)
        self._report = report

    def _announce(self) -> None:
        self._report.add("input")
        self._report.send()

    def read(self, size: int | None = -1) -> str:
        self._announce()
        return super().read(size)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        self._announce()
        return super().readline(size)


def remove_waits(report: Report) -> None:
    system = os.system
    sys.stdin = ReportedInput(report)
    vars(time)["sleep"] = lambda _seconds: None
    vars(os)["system"] = lambda command: 0 if command.strip().lower() in TERMINAL_COMMANDS else system(command)
