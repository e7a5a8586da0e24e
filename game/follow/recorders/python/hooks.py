"""What an instrumented program calls: see rewrite.py."""

from __future__ import annotations

import bisect
import heapq
import operator
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from game.follow.recorders.python import waits
from game.follow.recorders.python.accesses import Accesses
from game.follow.recorders.python.rewrite import LONGEST_SOURCE
from game.follow.recorders.python.tables import Tables
from game.follow.recorders.python.values import cell_in, operand, outcome
from game.follow.recorders.python.variables import Scope, Variables
from game.follow.recorders.report import MOST_FIELDS, Report

COMPARISONS = {"Eq": operator.eq, "NotEq": operator.ne, "Is": operator.is_, "IsNot": operator.is_not}
# These change the list that they are given.
LIST_FUNCTIONS = (
    (heapq, "heappush heappop heapify heapreplace heappushpop"),
    (bisect, "insort insort_left insort_right"),
    (random, "shuffle"),
)
OWN_FRAMES = 100  # what the recorder may add to the program's deepest call


class Compared:
    """Stands for an operand in `a == b == c`, so that Python still evaluates each of them once, if at all."""

    def __init__(self, hooks: Hooks, value: Any, text: str) -> None:
        self.hooks, self.value, self.text = hooks, value, text

    def __eq__(self, other: Any) -> Any:
        return self.hooks.test(self.value, other.value, "Eq", f"{self.text} == {other.text}"[:LONGEST_SOURCE])

    def __ne__(self, other: Any) -> Any:
        return self.hooks.test(self.value, other.value, "NotEq", f"{self.text} != {other.text}"[:LONGEST_SOURCE])


class Hooks:
    def __init__(self, report: Report) -> None:
        self._report, self._add = report, report.add
        tables = Tables(report)
        self._variables = Variables(report, tables)
        self.accesses = accesses = Accesses(report, tables, self._variables)
        self.subscript, self.attribute, self.fields = accesses.subscript, accesses.attribute, accesses.fields
        self.has, self.changed, self.pause = accesses.has, tables.changed, waits.pause
        self._scopes: dict[FrameType, Scope] = {}
        self._reported: set[Scope] = set()
        self._last: Scope | None = None
        self._unwound = 0  # calls that an exception has left. They return only if it is caught
        self._deepest = sys.getrecursionlimit()

    def install(self) -> None:
        for module, names in LIST_FUNCTIONS:
            for name in names.split():
                setattr(module, name, self._changing_its_list(getattr(module, name)))
        set_limit = sys.setrecursionlimit

        def limit_recursion(limit: int) -> None:
            set_limit(min(limit + OWN_FRAMES, 2**31 - 1))
            self._deepest = limit

        limit_recursion(self._deepest)
        vars(sys).update(setrecursionlimit=limit_recursion, getrecursionlimit=lambda: self._deepest)

    def _changing_its_list(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def recorded(items: Any, *arguments: Any, **options: Any) -> Any:
            result = function(items, *arguments, **options)
            self.changed(items)
            return result

        return recorded

    def call(self, is_reported: bool) -> Hooks:
        """The body of each function is in `with __clew__.call():`, so that __exit__ sees it end."""
        frame = sys._getframe(1)
        if len(self._scopes) >= self._deepest:  # Python would raise this later, in the middle of the recorder's work.
            raise RecursionError("maximum recursion depth exceeded")
        self._return_unwound()
        scope = self._scopes[frame] = self._last = Scope(frame)
        code = frame.f_code
        self._variables.running[code] += 1
        self._variables.look(scope)
        if is_reported:
            self._reported.add(scope)
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            numbers = [number for name in names for number in cell_in(scope.seen.get(name))]
            self._add("call", code.co_name, numbers[:MOST_FIELDS])
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: type[BaseException] | None, *_details: object) -> None:
        scope = self._scopes.pop(sys._getframe(1))
        if error is None:
            self._return_unwound()
            self._variables.look(scope)
        self._variables.running[scope.frame.f_code] -= 1
        self._last = None
        if scope in self._reported:
            self._reported.remove(scope)
            if error is None:
                self._add("return", scope.result)
            else:
                self._unwound += 1

    def result(self, value: Any) -> Any:
        self._scopes[sys._getframe(1)].result = outcome(value)
        return value

    def at(self, line: int, file: int) -> None:
        scope = self._scopes[sys._getframe(1)]
        if scope is not self._last:
            self._last = scope
            self._return_unwound()
            self._variables.resume(scope)
        self._add("at", line, self._variables.look(scope), file)
        self._report.send_if_due()

    def filled(self, container: Callable[[], Any]) -> None:
        with suppress(NameError, AttributeError):  # A loop that never ran may name what does not exist.
            self.accesses.tables.filled(container())

    def _return_unwound(self) -> None:
        for _call in range(self._unwound):
            self._add("return", None)
        self._unwound = 0

    def compared(self, value: Any, text: str) -> Compared:
        return Compared(self, value, text)

    def test(self, left: Any, right: Any, comparison: str, text: str) -> Any:
        result = COMPARISONS[comparison](left, right)
        one = operand(left)
        other = one and operand(right)
        if other:
            is_equal = result == (comparison in ("Eq", "Is")) if type(result) is bool else one == other
            self._add("test", one, other, is_equal, text)
        return result
