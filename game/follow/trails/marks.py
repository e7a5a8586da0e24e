"""Trails of the marks that a search leaves in a grid or a set."""

from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from game.follow.record import RecordedTable
from game.follow.trails.entries import entries_of, entry_size, projections, widths_of
from game.follow.trails.trail import TIME, Trail, TrailStep, connected
from game.judge.cells import shares_a_side
from game.maze.level import Cell


def marks_in(table: RecordedTable) -> Iterator[tuple[int, list[TrailStep]]]:
    """A push for each cell that gets a new value or joins a set, and a pop for each that goes back to what it was.

    Each reading comes after its width, which is 0 unless a cell is one number.
    """
    if table.kind == "set" or (table.kind == "list" and not table.is_written_in_place):
        for width, project in projections([row[:2] for row in entries_of(table)]):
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
        differences = (
            ((row, col), old, new)
            for row, rows in enumerate(zip(change.gone, change.new, strict=False), change.first)
            if rows[0] != rows[1]
            for col, (old, new) in enumerate(zip(*rows, strict=False))
            if old != new
        )
        changed = [*islice(differences, 3)]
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
        stack: list[Cell] = []
        steps: list[TrailStep] = []
        marked: set[Cell] = set()
        for mark in marks[first:]:
            if mark.push or (first and mark.cell not in marked):
                marked.add(mark.cell)
                beside = (depth for depth in range(len(stack), 0, -1) if shares_a_side(stack[depth - 1], mark.cell))
                depth = next(beside, len(stack))
                steps += [mark._replace(push=False, cell=cell) for cell in reversed(stack[depth:])]
                steps.append(mark._replace(push=True))
                stack[depth:] = [mark.cell]
            elif len(stack) > 1 and stack[-1] == mark.cell:
                steps.append(mark._replace(cell=stack.pop()))
        yield Trail("marks", name, connected(steps), width)


def struck_off(table: RecordedTable) -> Iterator[tuple[int, list[TrailStep]]]:
    """Dijkstra's search may queue every cell at first. A cell is then done when it leaves."""
    leaving = list(dropwhile(lambda change: not change.gone, table.changes))
    if len(leaving) < 3 or any(change.new or len(change.gone) != 1 for change in leaving):
        return
    for width, project in projections([change.gone[0] for change in leaving]):
        cells = ((change, project(change.gone[0])) for change in leaving)
        yield width, [TrailStep(change.time, change.place, True, cell) for change, cell in cells if cell]


def from_two_marks(name: str, reached: list[TrailStep], done: list[TrailStep], width: int) -> Iterator[Trail]:
    """Dijkstra's search may scan for its next cell. Its queue is then the cells that have a cost and are not done."""
    pushes = {mark.cell: mark for mark in reversed(reached) if mark.push}
    if len(done) < 3 or not all(mark.push and pushes.get(mark.cell, mark).time < mark.time for mark in done):
        return
    steps = sorted([*pushes.values(), *(mark._replace(push=False) for mark in done)], key=TIME)
    trail = Trail("scanned", name, connected(steps), width)
    if any(one.push and other.push for one, other in pairwise(steps)) and trail.coherence == 1:
        yield trail
