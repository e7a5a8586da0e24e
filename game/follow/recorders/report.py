"""What a recorder tells Clew: a line for each stop, which is @ and a JSON list of events.

    ["call", function, numbers]     ["return"]     ["at", line, variables]
    ["number", key, name, value]    ["rows", key, name, kind, first, how many go, rows]    ["set", key, name, gone, new]
    ["crash", line, signal]         ["error", line, message]

Every container is a table: rows of numbers and characters. A key stands for one variable, under whatever name.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Hashable, Sequence
from os import _exit
from typing import Any, NoReturn

MOST_VARIABLES = 12
MOST_FIELDS = 8  # of an entry, or of a call
EVENTS_A_LINE = 500


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """Of their beginnings. Slices compare much faster than items do."""
    low, high = 0, min(len(one), len(other))
    middle = high
    while low < high:
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
        middle = (low + high + 1) // 2
    return low


def difference(old: list[Any], new: list[Any]) -> tuple[int, int]:
    """How many rows stay at the beginning and at the end. A change at either end is preferred to one in the middle."""
    first, last = shared_length(old, new), shared_length(old[::-1], new[::-1])
    shorter = min(len(old), len(new))
    return (0, last) if first < shorter == last else (first, min(last, shorter - first))


class Report:
    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        self._events: list[tuple[object, ...]] = []
        self._left = int(os.environ.get("CLEW_MOST_EVENTS") or sys.maxsize)
        self._keys: dict[Hashable, int] = {}
        self.known: dict[Hashable, Any] = {}  # what was last reported, by variable

    def add(self, *event: object) -> None:
        self._events.append(event)

    def send(self) -> None:
        self._out.write(b"\n@%b\n" % json.dumps(self._events, separators=(",", ":")).encode())
        self._out.flush()
        self._left -= len(self._events)
        self._events.clear()

    def send_if_due(self) -> None:
        if len(self._events) >= self._left:
            self.add("cut")
            self.finish()
        if len(self._events) >= EVENTS_A_LINE:
            self.send()

    def finish(self) -> NoReturn:
        """Ends the program, without waiting for any threads that it started."""
        self.send()
        sys.stderr.flush()
        _exit(0)

    def _key(self, variable: Hashable) -> int:
        return self._keys.setdefault(variable, len(self._keys))

    def number(self, variable: Hashable, name: str, value: int) -> None:
        if self.known.get(variable) != value:
            self.known[variable] = value
            self.add("number", self._key(variable), name, value)

    def rows(self, variable: Hashable, name: str, kind: str, rows: list[Any], flatten: Callable[[Any], object]) -> None:
        """`kind` is "array" or "list". Only the rows that changed are flattened."""
        old = self.known.get(variable, [])
        if old != rows:
            first, last = difference(old, rows)
            added = [flatten(row) for row in rows[first : len(rows) - last]]
            self.add("rows", self._key(variable), name, kind, first, len(old) - first - last, added)
            self.known[variable] = rows

    def members(self, variable: Hashable, name: str, members: set[Any], flatten: Callable[[Any], object]) -> None:
        old = self.known.get(variable, set())
        self.add("set", self._key(variable), name, [*map(flatten, old - members)], [*map(flatten, members - old)])
        self.known[variable] = members
