"""Saves time on a program that hangs at its first dead end: it gets the full time limit once, not on every level."""

from collections.abc import Callable
from threading import Lock

from game.judge.verdict import Verdict
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan

TINY = Level.from_rows("#####", "#S.##", "#.###", "###E#", "#####")  # every search comes to a dead end

RunOnPlan = Callable[[Plan, bool], Verdict]  # the flag is Program's `is_hurried`


class Hangs:
    """A hurried run's verdict stands only if the program, given all its time, hangs on a tiny maze as well."""

    def __init__(self) -> None:
        self._locks: dict[str, Lock] = {}
        self._hangs: dict[str, bool] = {}

    def verdict(self, name: str, plan: Plan, run: RunOnPlan) -> Verdict:
        verdict = run(plan, True)
        if not verdict.is_idle:
            return verdict
        with self._locks.setdefault(name, Lock()):
            if name not in self._hangs:
                self._hangs[name] = run(Plan(Rules(TINY)), False).is_idle
        return verdict if self._hangs[name] else run(plan, False)
