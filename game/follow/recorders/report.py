"""What a recorder tells Clew. Each line of its standard output is @ and a JSON list of events.

The program's own prints go to standard error. A recorder may hold events back, but sends them before the program reads
input, and when it ends or crashes.

    ["at", line, variables, file]       before each statement and loop test. `file` is an index into the project's files
    ["call", function, numbers]         `numbers` are the ints in the arguments, with small structs flattened
    ["return", value]                   true, false, an int, {"size": n} for a container, or null if none or unknown
    ["number", key, name, value]        an int variable has changed
    ["rows", key, name, kind, first, how many go, rows]     part of an "array" or a "list" was replaced
    ["set", key, name, gone, new]       a set's members, or a map's keys, have changed
    ["read", base, name, indexes, value]    a subscript, such as a[i][j], a[i, j], a.get(i).charAt(j) or a[i][j].wall,
                                            and *p or p->wall after p = &a[i][j]
    ["write", base, name, indexes, value]   `a[i][j] += 1` is a read and a write
    ["has", base, name, numbers, result]    a test of membership
    ["test", left, right, equal, text]  an == or != of cells, ints or characters. Each side is a list
    ["input"]                           the program is about to read standard input
    ["window"]                          the program looks or waits for a key or a click in its unseen window
    ["gap", file, first, last, lasts]   these lines are not recorded. It `lasts` if a variable or a call is hidden
    ["cut"]                             the program was stopped after CLEW_MOST_EVENTS events (from the environment)
    ["crash", line, signal]
    ["error", line, message, cell, file]    an exception. `cell` is a subscript that was out of range, or null

Every container is a table: rows of numbers and characters, in storage order, though a long heap or sorted list may keep
the order in which its entries came. Its changes come before the next "at". A `key` stands for one variable, under
whatever name. A `base` stands for one outermost container, and `name` is its source text, with `.field` added if a
field was used. `indexes` are as the program computed them, even if they are negative or out of range. A `value` is an
int, a short string, or null. A recorder may leave out the work of a loop that only fills an array or draws, and the
unused part of a large array.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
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
    """The Python recorder's end of the report. It runs in the student's Python, so it imports nothing of Clew's."""

    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        self._events: list[tuple[object, ...]] = []
        self._left = int(os.environ.get("CLEW_MOST_EVENTS") or sys.maxsize)

    def add(self, *event: object) -> None:
        self._events.append(event)

    def send(self) -> None:
        with suppress(ValueError):  # The program may have closed it.
            sys.stderr.flush()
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

    def finish(self, exit_code: int = 0) -> NoReturn:
        """Ends the program, without waiting for any threads that it started."""
        self.send()
        _exit(exit_code % 256)
