"""Trails of containers that grow and shrink."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import dropwhile, permutations, takewhile

from game.follow.record import ProgramRecord, RecordedTable
from game.follow.trails.arrays import with_front
from game.follow.trails.entries import FARTHEST, Projection, entry_size, projections
from game.follow.trails.marks import from_marks
from game.follow.trails.trail import Trail, TrailStep, connected
from game.maze.level import Cell
from game.text import listed


def from_lists(record: ProgramRecord, tables: list[RecordedTable], widths: list[int]) -> Iterator[Trail]:
    lists = [table for table in tables if table.kind == "list"]
    for table in lists:
        for project in projections(entry_size(table), widths):
            steps = _list_steps(table, project)
            yield Trail("container" if _is_stack_or_queue(steps) else "reordered", table.name, steps)
            if len(steps) > 2 and all(step.push for step in steps):
                yield from with_front(record, table.name, steps)
                yield from from_marks(table.name, steps)
    first = next(projections(1, [FARTHEST]))
    singles = [(table.name, _list_steps(table, first)) for table in lists if entry_size(table) == 1]
    for (name, rows), (other, cols) in permutations(singles, 2):
        if len(rows) > 1 and abs(len(rows) - len(cols)) <= 1:
            pairs = takewhile(lambda pair: pair[0].push == pair[1].push, zip(rows, cols, strict=False))
            steps = [row._replace(cell=(row.cell[1], col.cell[1])) for row, col in pairs]
            yield Trail("container", listed([name, other]), connected(steps))


def _list_steps(table: RecordedTable, project: Projection) -> list[TrailStep]:
    steps: list[TrailStep] = []
    for change in table.changes:
        before, after = (Counter(filter(None, map(project, rows))) for rows in (change.gone, change.new))
        gone = [*(before - after).elements()]
        steps += [TrailStep(change.time, change.place, False, cell) for cell in (gone if change.after else gone[::-1])]
        steps += [TrailStep(change.time, change.place, True, cell) for cell in (after - before).elements()]
    return connected(steps)


def _is_stack_or_queue(steps: list[TrailStep]) -> bool:
    """Whether entries always leave at the same end, up to the last push."""
    searching = list(dropwhile(lambda step: not step.push, reversed(steps)))[::-1]
    for take in (deque.pop, deque.popleft):
        entries: deque[Cell] = deque()
        for step in searching:
            if step.push:
                entries.append(step.cell)
            elif not entries or take(entries) != step.cell:
                break
        else:
            return True
    return False
