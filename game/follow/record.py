"""What a recorder reported (see recorders/report.py), as the history of each variable and each call."""

from __future__ import annotations

import json
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.maze.level import Cell
from game.runs.listing import Moment

TableRow = tuple[int | str, ...]
ROWS_AN_EVENT = 4  # So many rows of a table take about as long to take in as one event.


class SourcePlace(NamedTuple):
    moment: Moment
    call: Call | None


NOWHERE = SourcePlace(Moment(0), None)


@dataclass(eq=False)
class Call:
    function: str
    numbers: TableRow  # in its arguments
    caller: SourcePlace
    begun: int  # a time: the number of events before it
    ended: int | None = None
    first: SourcePlace = NOWHERE
    last: SourcePlace = NOWHERE
    has_written: bool = False  # to an array
    result: bool | int | None = None  # a container that is returned counts as its size


class TableChange(NamedTuple):
    time: int
    place: SourcePlace
    first: int
    gone: list[TableRow]
    new: list[TableRow]
    after: int  # rows that follow the changed ones


@dataclass(eq=False)
class RecordedTable:
    name: str
    kind: str  # "array", "list" or "set"
    rows: list[TableRow] = field(default_factory=list)
    changes: list[TableChange] = field(default_factory=list)
    is_written_in_place: bool = False
    _slots: dict[int, list[tuple[int, TableRow]]] = field(default_factory=dict)
    _slotted: int = 0  # how many of the changes are in `_slots`

    @property
    def slots(self) -> dict[int, list[tuple[int, TableRow]]]:
        """Each time that a row was written. It is made on demand: a linked list may move every row at each step."""
        if self._slotted < len(self.changes) and self.kind != "set":
            for change in self.changes[self._slotted :]:
                for slot, row in enumerate(change.new, change.first):
                    self._slots.setdefault(slot, []).append((change.time, row))
            self._slotted = len(self.changes)
        return self._slots

    def rows_at(self, time: int) -> list[TableRow]:
        rows: list[TableRow] = []
        for change in self.changes:
            if change.time > time:
                break
            rows[change.first : change.first + len(change.gone)] = change.new
        return rows

    def row_before(self, slot: int, time: int) -> TableRow:
        history = self.slots.get(slot, [])
        index = bisect_left(history, (time,))
        return history[index - 1][1] if index else ()


class Value(NamedTuple):
    time: int
    place: SourcePlace
    number: int


@dataclass(eq=False)
class Number:
    name: str
    values: list[Value] = field(default_factory=list)


class Lookup(NamedTuple):
    time: int
    key: tuple[int, ...]
    value: int | str | None


@dataclass(eq=False)
class Lookups:
    """The subscript reads of one container, or its membership tests."""

    name: str
    base: object
    looks: list[Lookup] = field(default_factory=list)


class Comparison(NamedTuple):
    time: int
    place: SourcePlace
    left: TableRow
    right: TableRow
    is_equal: bool
    number: int  # how many comparisons came before it


class Failure(NamedTuple):
    kind: str  # "crash" or "error"
    line: int
    cause: str  # the signal or the message
    looked_at: Cell | None = None  # a subscript that was out of range
    file: int = 0


class RecordingGap(NamedTuple):
    """A statement that the compiler refused once it had the recorder's calls in it."""

    file: int
    first: int
    last: int  # the line that the compiler named
    lasts: bool  # It hides a variable or a function, and so matters wherever it stands.


class ProgramRecord:
    def __init__(self) -> None:
        self.tables: dict[int, RecordedTable] = {}
        self.numbers: dict[int, Number] = {}
        self.calls: list[Call] = []
        self.places: list[tuple[int, SourcePlace]] = []
        self.lookups: dict[tuple[object, ...], Lookups] = {}
        self.writes: dict[object, list[Lookup]] = {}  # by grid
        self.flat_writes: dict[object, list[Lookup]] = {}  # by array; which are grids is only known later
        self.comparisons: dict[tuple[int, str], list[Comparison]] = {}  # by line and source text
        self.gaps: list[RecordingGap] = []
        self.window_waits: list[int] = []  # the times at which it looked for a key or a click
        self.time = self._compared = 0
        self._rows_taken = 0
        self.has_begun = False
        self.failure: Failure | None = None
        self._open: list[Call] = []

    @property
    def place(self) -> SourcePlace:
        if not self._open:
            return NOWHERE
        call = self._open[-1]
        # Before its first statement a call has no line. What is seen then happened on the caller's line.
        return SourcePlace(call.caller.moment, None) if call.last is NOWHERE else call.last

    @property
    def work(self) -> int:
        """The events so far, with more for long ones: a path that is passed by value is reported whole at each call."""
        return self.time + self._rows_taken // ROWS_AN_EVENT

    def take(self, line: str) -> None:
        """The student's code could have written any line, so trust none."""
        if line.startswith("@"):
            self.has_begun = True
            try:
                for event in json.loads(line[1:]):
                    self.time += 1
                    self._take(event)
            except (ValueError, TypeError):
                pass

    def _take(self, event: list[Any]) -> None:
        match event:
            case ["read" | "has" as kind, base, str(name), indexes, value]:
                if 0 < len(indexes) <= 3 and all(type(index) is int for index in indexes):
                    key = kind, base, len(indexes), name.rpartition(".")[2] if "." in name else ""
                    lookups = self.lookups.get(key) or self.lookups.setdefault(key, Lookups(name, base))
                    value = value if isinstance(value, int | str) else None
                    lookups.looks.append(Lookup(self.time, tuple(indexes[:2]), value))
            case ["write", base, _, indexes, int() | str() as value] if self._open:
                self._open[-1].has_written = True
                if len(indexes) == 2:
                    self.writes.setdefault(base, []).append(Lookup(self.time, tuple(map(int, indexes)), value))
                elif len(indexes) == 1 and type(indexes[0]) is int:
                    self.flat_writes.setdefault(base, []).append(Lookup(self.time, (indexes[0],), value))
            case ["test", left, right, is_equal, str(text)] if left and right:
                place, self._compared = self.place, self._compared + 1
                test = Comparison(self.time, place, tuple(left), tuple(right), bool(is_equal), self._compared)
                self.comparisons.setdefault((place.moment.line, text), []).append(test)
            case ["at", int(line), variables, *file] if self._open:
                call, shown = self._open[-1], tuple([(str(name), str(value)) for name, value in variables])
                call.last = SourcePlace(Moment(line, shown, int(file[0]) if file else 0), call)
                call.first = call.last if call.first is NOWHERE else call.first
                self.places.append((self.time, call.last))
            case ["number", key, str(name), int(value)]:
                self.numbers.setdefault(key, Number(name)).values.append(Value(self.time, self.place, value))
            case ["rows", key, str(name), str(kind), int(first), int(count), rows]:
                self._splice(self.tables.setdefault(key, RecordedTable(name, kind)), first, count, [*map(tuple, rows)])
            case ["set", key, str(name), gone, new]:
                change = TableChange(self.time, self.place, 0, [*map(tuple, gone)], [*map(tuple, new)], 0)
                self.tables.setdefault(key, RecordedTable(name, "set")).changes.append(change)
            case ["call", str(function), numbers]:
                self._open.append(Call(function, tuple(numbers), self.place, self.time))
                self.calls.append(self._open[-1])
            case ["return", *results] if self._open:
                call, result = self._open.pop(), results[0] if results else None
                result = result.get("size") if isinstance(result, dict) else result
                call.ended, call.result = self.time, result if isinstance(result, int) else None
            case ["window"]:
                self.window_waits.append(self.time)
            case ["gap", int(file), int(first), int(last), lasts]:
                self.gaps.append(RecordingGap(file, first, last, bool(lasts)))
            case ["error", int(line), str(cause), cell, int(file)]:
                self.failure = Failure("error", line, cause, (int(cell[0]), int(cell[1])) if cell else None, file)
            case ["crash", int(line), str(cause), int(file)]:
                self.failure = Failure("crash", line, cause, None, file)
            case ["crash" | "error" as kind, int(line), str(cause), *_]:
                self.failure = Failure(kind, line, cause, None, self.place.moment.file)

    def _splice(self, table: RecordedTable, first: int, count: int, new: list[TableRow]) -> None:
        self._rows_taken += len(new)
        gone = table.rows[first : first + count]
        table.changes.append(TableChange(self.time, self.place, first, gone, new, len(table.rows) - first - count))
        table.rows[first : first + count] = new
        table.is_written_in_place |= len(new) == count
