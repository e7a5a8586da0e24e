"""What a recorder reported (see recorders/report.py), as the history of each variable and each call."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple

from game.maze.level import Cell
from game.runs.listing import Moment

TableRow = tuple[int | str, ...]
FARTHEST = 10_000  # A larger number is rubbish and no row or column, unless the program reads that far.
LEAST_REPORTED = 64  # rows and columns of a large array
ROWS_AN_EVENT = 4  # So many rows of a table take about as long to take in as one event.


class SourcePlace(NamedTuple):
    moment: Moment
    call: Call | None


NOWHERE = SourcePlace(Moment(0), None)


@dataclass(eq=False, slots=True)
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

    def cells(self) -> Iterator[tuple[Cell, int | str, int | str]]:
        """Each row and column that got another value, with the old value and the new."""
        for row, (old, new) in enumerate(zip(self.gone, self.new, strict=False), self.first):
            for col in compress(count(), map(ne, old, new)):
                yield (row, col), old[col], new[col]


@dataclass(eq=False)
class RecordedTable:
    name: str
    kind: str  # "array", "list" or "set"
    rows: list[TableRow] = field(default_factory=list)
    changes: list[TableChange] = field(default_factory=list)
    is_written_in_place: bool = False
    widest: int = 0  # the greatest length that its first row has had
    growths: list[TableChange] = field(default_factory=list)  # the changes that report more of a large array
    _slots: dict[int, list[tuple[int, TableRow]]] = field(default_factory=dict)
    _slotted: int = 0  # how many of the changes are in `_slots`
    _written: list[tuple[int, int, int, int, int | str]] = field(default_factory=list)
    _compared: int = 0  # how many of the changes are in `_written`

    @property
    def slots(self) -> dict[int, list[tuple[int, TableRow]]]:
        """Each time that a row was written. It is made on demand: a linked list may move every row at each step."""
        if self._slotted < len(self.changes) and self.kind != "set":
            for change in self.changes[self._slotted :]:
                for slot, row in enumerate(change.new, change.first):
                    self._slots.setdefault(slot, []).append((change.time, row))
            self._slotted = len(self.changes)
        return self._slots

    @property
    def written(self) -> list[tuple[int, int, int, int, int | str]]:
        """Each value that replaced another: the time, the row, the column, the row's length, and the value."""
        for change in self.changes[self._compared :]:
            for (row, col), _old, new in change.cells():
                self._written.append((change.time, row, col, len(change.gone[row - change.first]), new))
        self._compared = len(self.changes)
        return self._written

    def rows_at(self, time: int) -> list[TableRow]:
        rows: list[TableRow] = []
        for change in self.changes:
            if change.time > time:
                break
            rows[change.first : change.first + len(change.gone)] = change.new
        return rows

    def first_rows(self, time: int) -> list[TableRow]:
        """The rows at that time. Of a large array, a recorder reports each part only once the program comes to it."""
        rows = self.rows_at(time)
        if len(rows) >= LEAST_REPORTED or self.widest >= LEAST_REPORTED:
            for change in self.growths if rows else ():
                for at, row in enumerate(change.new if change.time > time else (), change.first):
                    if at >= len(rows):
                        rows.append(row)
                    else:
                        rows[at] += row[len(rows[at]) :]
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
        self.looks_by_name: dict[str, list[list[Lookup]]] = {}  # Each call may make a list of its own.
        self.writes: dict[object, list[Lookup]] = {}  # by grid
        self.flat_writes: dict[object, list[Lookup]] = {}  # by array; which are grids is only known later
        self.comparisons: dict[tuple[int, str], list[Comparison]] = {}  # by line and source text
        self.gaps: list[RecordingGap] = []
        self.window_waits: list[int] = []  # the times at which it looked for a key or a click
        self.time = self._compared = 0
        self.farthest = FARTHEST  # a bound on the rows and columns of its cells
        self._rows_taken = 0
        self.has_begun = False
        self.failure: Failure | None = None
        self._open: list[Call] = []
        self._variables: object = []  # as last reported. Most statements change none
        self._shown: tuple[tuple[str, str], ...] = ()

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
            case ["at", int(line), variables, *file] if self._open:
                if variables != self._variables:
                    self._shown = tuple([(str(name), str(value)) for name, value in variables])
                    self._variables = variables
                call = self._open[-1]
                call.last = SourcePlace(Moment(line, self._shown, int(file[0]) if file else 0), call)
                call.first = call.last if call.first is NOWHERE else call.first
                self.places.append((self.time, call.last))
            case ["number", key, str(name), int(value)]:
                number = self.numbers.get(key) or self.numbers.setdefault(key, Number(name))
                number.values.append(Value(self.time, self.place, value))
            case ["read" | "has" as kind, base, str(name), indexes, value]:
                if 0 < len(indexes) <= 3 and all(type(index) is int for index in indexes):
                    key = kind, base, len(indexes), name.rpartition(".")[2] if "." in name else ""
                    if not (lookups := self.lookups.get(key)):
                        lookups = self.lookups[key] = Lookups(name, base)
                        self.looks_by_name.setdefault(name, []).append(lookups.looks)
                    value = value if isinstance(value, int | str) else None
                    lookups.looks.append(Lookup(self.time, tuple(indexes[:2]), value))
                    if value is not None and 2 * max(indexes) > self.farthest:
                        self.farthest = 2 * max(indexes)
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
            case ["rows", key, str(name), str(kind), int(first), int(count), rows]:
                self._splice(self._table(key, name, kind), first, count, [*map(tuple, rows)])
            case ["set", key, str(name), gone, new]:
                change = TableChange(self.time, self.place, 0, [*map(tuple, gone)], [*map(tuple, new)], 0)
                self._table(key, name, "set").changes.append(change)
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

    def _table(self, key: int, name: str, kind: str) -> RecordedTable:
        return self.tables.get(key) or self.tables.setdefault(key, RecordedTable(name, kind))

    def _splice(self, table: RecordedTable, first: int, count: int, new: list[TableRow]) -> None:
        self._rows_taken += len(new)
        gone = table.rows[first : first + count]
        table.changes.append(TableChange(self.time, self.place, first, gone, new, len(table.rows) - first - count))
        table.rows[first : first + count] = new
        if len(new) > count + 1 or (gone and new and len(new[0]) > len(gone[0]) >= LEAST_REPORTED):
            table.growths.append(table.changes[-1])
        if new and not first:
            table.widest = max(table.widest, len(new[0]))
        table.is_written_in_place |= len(new) == count
