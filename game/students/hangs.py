"""Saves time on a program that hangs at its first dead end: it gets the full time limit once, not on every level."""

from collections.abc import Callable
from threading import Lock

from game.judge.verdict import Verdict
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.text import _

TINY = Level.from_rows("#####", "#S.##", "#.###", "###E#", "#####")  # every search comes to a dead end

RunOnPlan = Callable[[Plan, bool], Verdict]  # the flag is Program's `is_hurried`


class Hangs:
    """A hurried run's verdict stands only if the program, given all its time, hangs on a tiny maze as well."""

    def __init__(self) -> None:
        self._locks: dict[str, Lock] = {}
        self._hangs: dict[str, bool] = {}

    def verdict(self, name: str, plan: Plan, run: RunOnPlan) -> Verdict:
        verdict = run(plan, True)
        if not _is_hang(verdict):
            return verdict
        with self._locks.setdefault(name, Lock()):
            if name not in self._hangs:
                self._hangs[name] = _is_hang(run(Plan(Rules(TINY)), False))
        return verdict if self._hangs[name] else run(plan, False)


def _is_hang(verdict: Verdict) -> bool:
    return verdict.grade == "limit" and _("it keeps running, but makes no more steps") in verdict.message
