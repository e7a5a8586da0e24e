"""Trails of the marks that a search leaves in a grid or a set."""

from bisect import bisect
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from game.follow.record import RecordedTable
from game.follow.trails.entries import entries_of, entry_size, projections, widths_of
from game.follow.trails.trail import TIME, Trail, TrailStep, connected
from game.maze.level import Cell

FIRST_MARKS = 8  # which rule out most pairs of grids at little cost


def marks_in(table: RecordedTable, farthest: int) -> Iterator[tuple[int, list[TrailStep]]]:
    """A push for each cell that gets a new value or joins a set, and a pop for each that goes back to what it was.

    Each reading comes after its width, which is 0 unless a cell is one number.
    """
    if table.kind == "set" or (table.kind == "list" and not table.is_written_in_place):
        for width, project in projections([row[:2] for row in entries_of(table)], farthest):
            yield (
                width,
                [
                    TrailStep(change.time, change.place, push, cell)
                    for change in table.changes
                    for push, rows in ((False, change.gone), (True, change.new))
                    for row in rows
                    if (cell := project(row))
                ],
            )
        return
    steps: list[TrailStep] = []
    unmarked: dict[Cell, int | str] = {}
    for change in table.changes:
        changed = [*islice(change.cells(), 3)]
        for cell, old, new in changed if len(changed) <= 2 else ():
            is_mark = cell not in unmarked
            steps.append(TrailStep(change.time, change.place, is_mark, cell))
            if is_mark:
                unmarked[cell] = old
            elif unmarked[cell] == new:
                del unmarked[cell]
    if entry_size(table) > 1:
        yield 0, steps
        return
    for width in widths_of([step.cell[0] for step in steps]):
        if len(table.rows) >= 2 * width:
            yield width, [step._replace(cell=divmod(step.cell[0], width)) for step in steps]


def from_marks(name: str, marks: list[TrailStep], width: int) -> Iterator[Trail]:
    """Where marks stay, the pops follow from which entry the next mark is beside.

    A grid may be filled before it is marked, so the marks of the last function to begin on it are tried by themselves.
    """
    functions = [mark.place.call.function if mark.place.call else "" for mark in marks]
    for first in sorted(map(functions.index, set(functions))):
        yield Trail("marks", name, connected(_path_steps(marks, first)), width)


def _path_steps(marks: list[TrailStep], first: int) -> Iterator[TrailStep]:
    stack: list[Cell] = []
    depths: dict[Cell, list[int]] = {}  # where each marked cell is on the stack, from 1
    for mark in islice(marks, first, None):
        if mark.push or (first and mark.cell not in depths):
            row, col = mark.cell
            beside = map(depths.get, ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)))
            depth = max((places[-1] for places in beside if places), default=len(stack))
            while len(stack) > depth:
                depths[stack[-1]].pop()
                yield TrailStep(mark.time, mark.place, False, stack.pop())
            stack.append(mark.cell)
            depths.setdefault(mark.cell, []).append(len(stack))
            yield mark if mark.push else mark._replace(push=True)
        elif len(stack) > 1 and stack[-1] == mark.cell:
            depths[stack.pop()].pop()
            yield mark


def struck_off(table: RecordedTable, farthest: int) -> Iterator[tuple[int, list[TrailStep]]]:
    """Dijkstra's search may queue every cell at first. A cell is then done when it leaves."""
    leaving = list(dropwhile(lambda change: not change.gone, table.changes))
    if len(leaving) < 3 or any(change.new or len(change.gone) != 1 for change in leaving):
        return
    for width, project in projections([change.gone[0] for change in leaving], farthest):
        cells = ((change, project(change.gone[0])) for change in leaving)
        yield width, [TrailStep(change.time, change.place, True, cell) for change, cell in cells if cell]


def from_two_marks(name: str, reached: list[TrailStep], done: list[TrailStep], width: int) -> Iterator[Trail]:
    """Dijkstra's search may scan for its next cell. Its queue is then the cells that have a cost and are not done."""
    if len(done) < 3 or not all(_follows(mark, reached) for mark in done[:FIRST_MARKS]):
        return
    pushes = {mark.cell: mark for mark in reversed(reached) if mark.push}
    if not all(mark.push and pushes.get(mark.cell, mark).time < mark.time for mark in done):
        return
    steps = sorted([*pushes.values(), *(mark._replace(push=False) for mark in done)], key=TIME)
    trail = Trail("scanned", name, connected(steps), width)
    if any(one.push and other.push for one, other in pairwise(steps)) and trail.coherence == 1:
        yield trail


def _follows(mark: TrailStep, reached: list[TrailStep]) -> bool:
    """Whether its cell was reached before it."""
    return any(other.cell == mark.cell for other in islice(reached, bisect(reached, mark.time, key=TIME)))
