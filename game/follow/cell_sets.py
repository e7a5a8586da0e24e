"""Mazes that are kept as a set, a list or a dict of cells: either the walls, or the open cells."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from game.follow.indexing import Tie
from game.follow.passages import closed_ways, finished_cells
from game.follow.record import ProgramRecord, RecordedTable, TableRow
from game.follow.trails.trail import Trail
from game.maze.level import Cell

FEWEST_MEMBERS = 3
LONGEST_SIDE = 500


class CellSet(NamedTuple):
    table: RecordedTable
    tie: Tie
    rows: list[TableRow]  # drawn with # and .


def cell_set(record: ProgramRecord, trail: Trail, ties: list[Tie]) -> CellSet | None:
    """The one maze that agrees with every test of membership that the search makes."""
    if trail.coherence < 0.9 or trail.reach < FEWEST_MEMBERS:
        return None
    found = [
        CellSet(table, tie, rows)
        for table, members in _tables_of_cells(record, trail.steps[0].time)
        for tie in ties
        if not (tie.index.is_flat or tie.indexing.shift) and table.name != trail.name
        if (rows := _drawn(record, trail, tie, table, members))
    ]
    return found[0] if len({tuple(each.rows) for each in found}) == 1 else None


def _tables_of_cells(record: ProgramRecord, time: int) -> Iterator[tuple[RecordedTable, set[Cell]]]:
    for table in record.tables.values():
        rows = set() if table.kind == "set" else set(table.rows_at(time))
        for change in table.changes if table.kind == "set" else ():
            if change.time <= time:
                rows.difference_update(change.gone)
                rows.update(change.new)
        pairs = (row for row in rows if len(row) == 2)
        cells = {(row, col) for row, col in pairs if isinstance(row, int) and isinstance(col, int)}
        if len(cells) == len(rows) >= FEWEST_MEMBERS and all(0 <= at < LONGEST_SIDE for cell in cells for at in cell):
            yield table, cells


def _drawn(record: ProgramRecord, trail: Trail, tie: Tie, table: RecordedTable, members: set[Cell]) -> list[TableRow]:
    index, cell_of = tie.index, tie.indexing.cell
    begin, end = trail.steps[0].time, trail.steps[-1].time
    looks = index.looks[index.at(begin) : index.at(end)]
    answers = {tie.indexing.looked_at(look): look.value for look in reversed(looks)}
    entered = {cell_of(step.cell) for step in trail.pushes}
    start = cell_of(trail.pushes[0].cell)
    answers.pop(start, None)
    if any(begin < change.time <= end and change.new for change in table.changes):
        # A set that grows holds marks. It holds the walls too if it begins with a border round the start.
        members = members - {start}
        if not _is_a_border(members, start):
            return []
    if set(answers.values()) == {None}:
        # A graph's keys are the open cells only if each way that the search leaves out leads to no key.
        closed = set(map(cell_of, closed_ways(trail)))
        agrees = bool(closed) and not closed & members and entered <= members and answers.keys() <= members
    else:
        agrees = set(answers.values()) == {False, True} and all((at in members) == answers[at] for at in answers)
    if not agrees:
        return []
    are_open = len(entered - members) <= 1  # The start need not be listed.
    if not are_open and entered & members:
        return []
    sides = [_side(record, trail, tie, members | entered, members, axis, are_open) for axis in (0, 1)]
    floor = members | entered if are_open else set(product(*map(range, sides))) - members
    if not all(sides) or min(map(min, entered)) < 0:
        return []
    return [tuple("." if (row, col) in floor else "#" for col in range(sides[1])) for row in range(sides[0])]


def _is_a_border(members: set[Cell], start: Cell) -> bool:
    rows, cols = (range(max(axis) + 1) for axis in zip(*members, strict=True))
    ring = {*product(rows, (0, cols[-1])), *product((0, rows[-1]), cols)}
    return len(ring - members) <= 2 < min(len(rows), len(cols)) and start[0] in rows and start[1] in cols


def _side(
    record: ProgramRecord, trail: Trail, tie: Tie, known: set[Cell], members: set[Cell], axis: int, are_open: bool
) -> int:
    """The number of rows or columns, or 0 if nothing shows it. Walls alone do not say where the floor ends."""
    first, last = min(cell[axis] for cell in known), max(cell[axis] for cell in known)
    if are_open:
        return last + 1 + (first == 1)  # A border on one side has its like on the other.
    across = max(cell[1 - axis] for cell in known) + 1
    is_walled = sum(cell[axis] == last for cell in members) >= max(across - 1, FEWEST_MEMBERS)
    turns_back = any(tie.indexing.cell(cell)[axis] == last for cell, _time in finished_cells(trail))
    is_named = any({value.number for value in number.values} == {last + 1} for number in record.numbers.values())
    return last + 1 if first == 0 and (is_walled or turns_back or is_named) else 0
