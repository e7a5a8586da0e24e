"""Lets a program that draws run without its window. Where it would wait for the user there, it is stopped."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import count
from typing import Any, NoReturn

from game.follow.recorders.report import Report

DIALOGS = ("tk_getOpenFile", "tk_getSaveFile", "tk_chooseDirectory", "tkwait", "vwait")
QUESTIONS = ("get", "cget", "current", "curselection", "find", "itemcget", "gettags")  # for a real widget only
SIZE = 600  # of anything on the screen


class WindowlessTcl:
    """Stands for the interpreter under tkinter, and so under turtle. It draws nothing, and runs timers at once."""

    def __init__(self, report: Report, version: str) -> None:
        self._report = report
        self._variables: dict[str, Any] = {"tk_version": version, "tcl_version": version}
        self._commands: dict[str, Any] = {}
        self._timers: deque[str] = deque()
        self._items = count(1)
        self.createcommand = self._commands.__setitem__
        self.setvar = self.globalsetvar = self._variables.__setitem__
        self.getvar = self.globalgetvar = self._variables.get
        self.getint, self.getdouble, self.getboolean = int, float, bool

    def __getattr__(self, name: str) -> Callable[..., str]:
        return lambda *_arguments: ""

    def splitlist(self, value: Any) -> tuple[Any, ...]:
        return value if isinstance(value, tuple) else ()

    def call(self, *words: Any) -> Any:
        words = words[0] if len(words) == 1 and isinstance(words[0], tuple) else words
        command, verb = (*words, "")[:2]
        if command == "after" and len(words) == 3:
            return self._timer(verb, words[2])
        if command == "winfo":
            return "." if verb in ("toplevel", "parent") else SIZE
        if verb == "cget" and words[2] in ("-width", "-height"):
            return SIZE
        # A turtle knows its own place, and asks the canvas only in order to draw.
        is_question = (verb in QUESTIONS or (verb == "coords" and len(words) == 3)) and "turtle" not in sys.modules
        if is_question or command in DIALOGS or (command == "tk_messageBox" and "ok" not in words):
            self._wait()
        return (0, 0, SIZE, SIZE) if verb == "bbox" else next(self._items) if verb == "create" else ""

    def _timer(self, verb: object, name: str) -> object:
        """A timer's id is the name of its command."""
        if verb == "cancel":
            self._commands.pop(name, None)
        elif verb != "info":
            self._timers.append(name)
        return (name, "timer") if verb == "info" else name

    def mainloop(self, _threshold: int = 0) -> None:
        while self._timers:
            self._report.add("window")
            if command := self._commands.get(self._timers.popleft()):
                command.__self__.func()  # tkinter's wrapper would hide an exception.
        self._report.add("window")

    def _wait(self) -> NoReturn:
        self._report.add("window")
        self._report.finish()


def hide_tk(report: Report) -> None:
    with suppress(ImportError):
        tk = import_module("_tkinter")
        vars(tk)["create"] = lambda *_arguments: WindowlessTcl(report, tk.TK_VERSION)


def reporting_polls(report: Report, function: Callable[..., Any]) -> Callable[..., Any]:
    """For the functions of pygame.event. No key or click will ever come."""

    def poll(*arguments: Any, **options: Any) -> Any:
        report.add("window")
        return report.finish() if function.__name__ == "wait" else function(*arguments, **options)

    return poll
