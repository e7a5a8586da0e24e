"""Trails of arrays with an index."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, combinations, dropwhile, pairwise, product, takewhile
from typing import NamedTuple

from game.follow.record import NOWHERE, Number, ProgramRecord, RecordedTable, Value
from game.follow.trails.entries import Projection, entry_size, projections
from game.follow.trails.trail import FOREVER, Trail, TrailStep, connected
from game.judge.cells import shares_a_side
from game.maze.level import Cell
from game.text import listed

EMPTY_AND_BOTTOM = ((0, 0), (-1, 0), (1, 1), (0, 1))  # an empty stack's index, and the slot of its first entry


class IndexedArray(NamedTuple):
    """One array of entries, or one of rows and one of columns."""

    tables: tuple[RecordedTable, ...]
    project: Projection

    def cell(self, slot: int, time: int) -> Cell | None:
        """What was in the slot just before that time."""
        return self.project(sum((table.row_before(slot % self.capacity, time) for table in self.tables), ()))

    @property
    def capacity(self) -> int:
        return len(self.tables[0].rows) or 1


def from_arrays(record: ProgramRecord, tables: list[RecordedTable], widths: list[int]) -> Iterator[Trail]:
    tables = [table for table in tables if table.kind != "set"]
    singles = [table for table in tables if entry_size(table) == 1]
    indexes = [number for number in record.numbers.values() if _is_index(number)]
    for parts in (*combinations(tables, 1), *combinations(singles, 2)):
        if not any(table.is_written_in_place for table in parts):
            continue
        name, size = listed(table.name for table in parts), sum(map(entry_size, parts))
        may_be_grid = size > 4
        for project in projections(size, widths if len(parts) == 1 else []):
            array = IndexedArray(parts, project)
            for index, steps in _best_indexed(array, indexes):
                yield Trail("container", name, steps, may_be_grid)
                if len(steps) > 2 and steps[0].cell == steps[1].cell and not steps[1].push:
                    steps = steps[2:]  # the index had not been set yet
                    yield Trail("container", name, steps, may_be_grid)
                pushes = list(takewhile(lambda step: step.push, steps))
                if len({step.cell for step in connected(pushes, 0)}) > (4 if may_be_grid else 1):
                    yield from with_front(record, name, pushes, index, array.capacity)


def _best_indexed(array: IndexedArray, indexes: list[Number]) -> list[tuple[Number, list[TrailStep]]]:
    """Another number may keep step with the stack for a while, but its own index accounts for the most entries."""
    readings = [
        (index, connected(_indexed_steps(array, _unwound(index, array.capacity), empty, bottom)))
        for index, (empty, bottom) in product(indexes, EMPTY_AND_BOTTOM)
    ]
    counts = [len(_entries(steps)) for _index, steps in readings]
    best = {index for (index, _steps), count in zip(readings, counts, strict=True) if count == max(counts)}
    return [(index, steps) for index, steps in readings if index in best]


def _entries(steps: list[TrailStep]) -> set[tuple[int, Cell]]:
    """Each cell that was pushed, with the depth."""
    depths = accumulate(1 if step.push else -1 for step in steps)
    return {(depth, step.cell) for depth, step in zip(depths, steps, strict=True) if step.push}


def _is_index(number: Number) -> bool:
    """Whether it mostly moves by one."""
    by_one = sum(abs(new.number - old.number) == 1 for old, new in pairwise(number.values))
    return 2 * by_one >= max(len(number.values) - 3, 1)


def _unwound(index: Number, capacity: int) -> Iterator[Value]:
    """The index of a circular queue, as if the array had no end."""
    passed, before = 0, None
    for value in index.values:
        passed += capacity if capacity > 2 and before == capacity - 1 and value.number == 0 else 0
        before = value.number
        yield value._replace(number=value.number + passed) if passed else value


def _indexed_steps(array: IndexedArray, index: Iterable[Value], empty: int, bottom: int) -> Iterator[TrailStep]:
    """An entry may be written before or after the index moves, so it is read just before the index moves again.

    An index that only passes over entries is not the stack's. But writing what is there already cannot be seen.
    """
    stack: list[Cell] = []
    held: set[tuple[int, Cell]] = set()  # slots, with each cell that was pushed there
    before = 0
    for value, following in pairwise(chain(index, [Value(FOREVER, NOWHERE, 0)])):
        since, before = before, value.time
        depth, slot = value.number - empty, bottom + len(stack)
        if depth == len(stack) + 1 and (cell := array.cell(slot, following.time)):
            is_zeros = (
                cell == (0, 0) and following.time < FOREVER and any(shares_a_side(cell, other) for other in stack)
            )
            if held and not (cell != array.cell(slot, since) or (slot % array.capacity, cell) in held or is_zeros):
                return
            held.add((slot % array.capacity, cell))
            stack.append(cell)
            yield TrailStep(value.time, value.place, True, cell)
        elif stack and depth == len(stack) - 1:
            yield TrailStep(value.time, value.place, False, stack.pop())
        elif stack and depth != len(stack):
            return


def with_front(
    record: ProgramRecord, name: str, pushes: list[TrailStep], rear: Number | None = None, capacity: int = 0
) -> Iterator[Trail]:
    """A queue whose entries stay where they are, while an index passes over them."""
    for front in record.numbers.values():
        moves = (pair for pair in pairwise(_unwound(front, capacity)) if pair[1].time > pushes[0].time)
        moves_once_set = dropwhile(lambda pair: not _is_advance(pair) and pair[1].number in (-1, 0, 1), moves)
        pops = [
            TrailStep(new.time, new.place, False, push.cell)
            for (_old, new), push in zip(takewhile(_is_advance, moves_once_set), pushes, strict=False)
        ]
        if front is not rear and pops and all(pop.time > push.time for pop, push in zip(pops, pushes, strict=False)):
            yield Trail("container", name, sorted(pushes + pops, key=lambda step: step.time), len(pops) < 3)


def _is_advance(move: tuple[Value, Value]) -> bool:
    return move[1].number == move[0].number + 1
