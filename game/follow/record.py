"""What a recorder reported (see recorders/report.py), as the history of each variable and each call."""

from __future__ import annotations

import json
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.maze.level import Cell
from game.runs.listing import Moment

TableRow = tuple[int | str, ...]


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
    slots: dict[int, list[tuple[int, TableRow]]] = field(default_factory=dict)  # each time that a row was written
    is_written_in_place: bool = False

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


class Failure(NamedTuple):
    kind: str  # "crash" or "error"
    line: int
    cause: str  # the signal or the message
    looked_at: Cell | None = None  # a subscript that was out of range


class ProgramRecord:
    def __init__(self) -> None:
        self.tables: dict[int, RecordedTable] = {}
        self.numbers: dict[int, Number] = {}
        self.calls: list[Call] = []
        self.places: list[tuple[int, SourcePlace]] = []
        self.time = 0
        self.has_begun = False
        self.failure: Failure | None = None
        self._open: list[Call] = []

    @property
    def place(self) -> SourcePlace:
        return self._open[-1].last if self._open else NOWHERE

    def take(self, line: str) -> None:
        """Lines without an @ are gdb's own. The student's code could have written the others, so trust none."""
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
            case ["at", int(line), variables, *_] if self._open:
                call = self._open[-1]
                call.last = SourcePlace(Moment(line, tuple((str(name), str(value)) for name, value in variables)), call)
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
            case ["return", *_] if self._open:
                self._open.pop().ended = self.time
            case ["error", int(line), str(cause), [int(row), int(col)]]:
                self.failure = Failure("error", line, cause, (row, col))
            case ["crash" | "error" as kind, int(line), str(cause), *_]:
                self.failure = Failure(kind, line, cause)

    def _splice(self, table: RecordedTable, first: int, count: int, new: list[TableRow]) -> None:
        gone = table.rows[first : first + count]
        table.changes.append(TableChange(self.time, self.place, first, gone, new, len(table.rows) - first - count))
        table.rows[first : first + count] = new
        table.is_written_in_place |= len(new) == count
        for slot, row in enumerate(new, first):
            table.slots.setdefault(slot, []).append((self.time, row))
