"""Trails of containers that grow and shrink."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, filterfalse, pairwise, takewhile

from game.follow.record import ProgramRecord, RecordedTable, TableChange, TableRow
from game.follow.trails.arrays import with_front
from game.follow.trails.entries import Projection, entries_of, entry_size, is_grid, projections
from game.follow.trails.marks import from_marks
from game.follow.trails.settling import Exchange, settled_steps
from game.follow.trails.trail import Trail, TrailStep, connected, container_trail
from game.maze.level import Cell
from game.text import listed

MOMENT = 8  # events
FEW_ROWS = 8


def from_lists(record: ProgramRecord, tables: list[RecordedTable]) -> Iterator[Trail]:
    # A list that is made full and then written in place is an array.
    lists = [table for table in tables if table.kind != "array" and (table.kind == "set" or not _begins_full(table))]
    for table in filterfalse(is_grid, lists):
        changes = [*map(_without_moved_rows, _without_gaps(table.changes))]
        exchanges = [*map(_without_moved_rows, table.changes)] if table.is_written_in_place else []
        for width, project in projections(entries_of(table), record.farthest):
            steps = connected(_list_steps(changes, project))
            yield from _readings(record, table.name, steps, width, table.kind == "set")
            if exchanges:
                heap = container_trail(table.name, connected(settled_steps(_exchanges(exchanges, project))), width)
                yield from [heap] * (not all(step.push for step in heap.steps))
    singles = [
        (table.name, list(_list_steps(_without_gaps(table.changes), _as_column)))
        for table in lists
        if entry_size(table) == 1 and table.kind == "list"
    ]
    for (name, rows), (other, cols) in combinations(singles, 2):
        if len(rows) > 1 and abs(len(rows) - len(cols)) <= 1:
            pairs = takewhile(lambda pair: pair[0].push == pair[1].push, zip(rows, cols, strict=False))
            steps = connected(row._replace(cell=(row.cell[1], col.cell[1])) for row, col in pairs)
            yield from _readings(record, listed([name, other]), steps, 0, is_set=False)


def _as_column(row: TableRow) -> Cell | None:
    return (0, row[0]) if row and isinstance(row[0], int) else None


def _without_moved_rows(change: TableChange) -> TableChange:
    """A sort moves thousands of entries. They are cancelled here once, and not again for each reading of them."""
    if min(len(change.gone), len(change.new)) <= FEW_ROWS:
        return change
    before, after = Counter(change.gone), Counter(change.new)
    return change._replace(gone=[*(before - after).elements()], new=[*(after - before).elements()])


def _begins_full(table: RecordedTable) -> bool:
    return len(table.changes[0].new) > 2 and len(table.changes[1].gone) == len(table.changes[1].new)


def _readings(record: ProgramRecord, name: str, steps: list[TrailStep], width: int, is_set: bool) -> Iterator[Trail]:
    only_grows = all(step.push for step in steps)
    if not (is_set and only_grows):
        yield container_trail(name, steps, width)
    if len(steps) > 1 and only_grows and not is_set:
        yield from (Trail("container", name, queue, width) for _front, queue in with_front(record, name, steps))
        yield from from_marks(name, steps, width)


def _exchanges(changes: list[TableChange], project: Projection) -> Iterator[Exchange]:
    for change in changes:
        gone, new = [*map(project, change.gone)], [*map(project, change.new)]
        yield Exchange(change.time, change.place, len(new) - len(gone), gone, new)


def _without_gaps(changes: list[TableChange]) -> Iterator[TableChange]:
    """A linked list seems empty between `free(top)` and `top = next`."""
    rest = iter(pairwise([*changes, changes[-1]]))
    for change, following in rest:
        if len(change.gone) > 1 and not (change.new or following.gone) and following.time - change.time < MOMENT:
            next(rest)
            yield change._replace(new=following.new)
        else:
            yield change


def _list_steps(changes: Iterable[TableChange], project: Projection) -> Iterator[TrailStep]:
    """They end where the variable gets another list, or a "cell" changes in place, as a direction does."""
    for change in changes:
        before, after = (Counter(filter(None, map(project, rows))) for rows in (change.gone, change.new))
        gone, new = [*(before - after).elements()], [*(after - before).elements()]
        if len(gone) > 1 or (gone and len(change.gone) == len(change.new)):
            return
        yield from (TrailStep(change.time, change.place, False, cell) for cell in gone)
        yield from (TrailStep(change.time, change.place, True, cell) for cell in new)
