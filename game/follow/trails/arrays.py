"""Trails of arrays with an index."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, combinations, dropwhile, pairwise, product, takewhile
from typing import NamedTuple

from game.follow.record import NOWHERE, Lookup, Number, ProgramRecord, RecordedTable, TableChange, Value
from game.follow.trails.entries import SAMPLE, Projection, entries_of, entry_size, is_grid, projections
from game.follow.trails.settling import Exchange, settled_steps
from game.follow.trails.trail import FOREVER, TIME, Trail, TrailStep, connected, container_trail
from game.judge.cells import is_beside, shares_a_side
from game.maze.level import Cell
from game.text import listed

WORD = re.compile(r"\w+")
FRONT_NAME = re.compile(r"(?:head|front|frente|cabeza)$", re.IGNORECASE)
MOST_NEIGHBOURS = 8
MOST_ARRAYS = 200  # or pairs of arrays. The earliest are studied, since the first search is the one that is shown
MOST_INDEXES = 16  # of one array
FAR_APART = 40  # events between the move of an index and a write that has nothing to do with it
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


def from_arrays(record: ProgramRecord) -> Iterator[Trail]:
    # An array keeps its length. What shrinks again and again is a list, or a pointer into a chain.
    arrays = [
        table
        for table in record.tables.values()
        if table.kind != "set" and sum(len(change.new) < len(change.gone) for change in table.changes) < 3
    ]
    tables = [table for table in arrays if table.is_written_in_place and not is_grid(table)]
    # A search that stays in column 0 never changes its array of columns.
    filled = [table for table in tables if _is_filled_by_entry(table)]
    singles = [table for table in arrays if entry_size(table) == 1 and (table in filled or _is_blank(table))]
    twins = [
        (one, other)
        for one, other in combinations(singles, 2)
        if len(one.rows) == len(other.rows) and one.name != other.name and (one in filled or other in filled)
    ]
    indexes = [number for number in record.numbers.values() if _is_index(number)]
    for parts in (*combinations(tables[:MOST_ARRAYS], 1), *twins[:MOST_ARRAYS]):
        name = listed(table.name for table in parts)
        writes = sorted(change.time for table in parts for change in table.changes)
        own_indexes = _likeliest_indexes(indexes, writes)
        for width, project in projections(entries_of(parts[0]) if len(parts) == 1 else [(0, 0)], record.farthest):
            array = IndexedArray(parts, project)
            for index, (empty, bottom) in product(own_indexes, EMPTY_AND_BOTTOM):
                steps = connected(_indexed_steps(array, _unwound(index, array.capacity), empty, bottom))
                if len(steps) > 2 and steps[0].cell == steps[1].cell and not steps[1].push and not any(steps[0].cell):
                    yield Trail("container", name, steps[2:], width, _slack(array, steps[2:], bottom))  # not yet set
                if len({step.cell for step in steps}) < 2:
                    continue
                slack = _slack(array, steps, bottom)
                pushes = list(takewhile(lambda step: step.push, steps))
                trail = Trail("container", name, steps, width, slack)
                is_stack = len(steps) > SAMPLE and trail.coherence == 1
                if len(pushes) < len(steps) and not is_stack:
                    settled = connected(settled_steps(_contents(array, index, empty, bottom)))
                    # Where entries move below the index, the one that leaves is not the top.
                    if len(settled) >= len(steps) and settled != steps:
                        yield container_trail(name, settled, width, slack)
                        continue
                # Once its search is over, a queue's rear may be used to walk back along the route.
                only_grows = pushes == steps or not (trail.has_pops or trail.coherence == 1)
                queues = [*with_front(record, name, pushes, index, array.capacity)] if only_grows else []
                if not any(_is_called_a_front(front) for front, _queue in queues):
                    yield trail
                yield from (Trail("container", name, queue, width, slack) for _front, queue in queues)


def _is_filled_by_entry(table: RecordedTable) -> bool:
    """A table of directions is written too, but all at once."""
    return any(len(change.new) == 1 or not change.gone for change in table.changes[1:])


def _is_blank(table: RecordedTable) -> bool:
    """Whether it gets no entries, and begins with one value over and over."""
    return not _is_filled_by_entry(table) and len(set(table.rows[1:4])) <= 1


def _likeliest_indexes(indexes: list[Number], writes: list[int]) -> list[Number]:
    """Those that move near the most writes. A recursion has numbers and arrays in each call, and most never meet."""

    def meetings(index: Number) -> int:
        first = bisect_left(index.values, (writes[0] - FAR_APART,), lo=1)
        return sum(
            bisect_left(writes, value.time - FAR_APART) < bisect_left(writes, value.time + FAR_APART)
            for value in index.values[first : first + SAMPLE]
        )

    counts = Counter({at: count for at, index in enumerate(indexes) if (count := meetings(index))})
    return [indexes[at] for at in sorted(dict(counts.most_common(MOST_INDEXES)))]


def _slack(array: IndexedArray, steps: list[TrailStep], bottom: int) -> int:
    """An index moves just before or after its entry is written. Read one slot off, the two are a whole turn apart."""
    gaps, slot = [], bottom
    for step in steps[:SAMPLE]:
        times = [time for table in array.tables for time, _row in table.slots.get(slot % array.capacity, [])[:SAMPLE]]
        if step.push and times and step is not steps[0]:
            gaps.append(min(abs(time - step.time) for time in times))
        slot += 1 if step.push else -1
    return sum(min(gap, FAR_APART) for gap in gaps) // len(gaps) if gaps else 0


def _contents(array: IndexedArray, index: Number, empty: int, bottom: int) -> Iterator[Exchange]:
    """What joins and leaves the slots below the index, wherever in them it is."""
    held: list[Cell | None] = []
    histories: list[Iterable[Value | TableChange]] = [index.values, *(table.changes for table in array.tables)]
    for event in merge(*histories, key=TIME):
        if isinstance(event, Value):
            growth = event.number - empty - len(held)
            if growth == 1:
                held.append(array.cell(bottom + len(held), event.time))
                yield Exchange(event.time, event.place, 1, [], held[-1:])
            elif growth == -1 and held:
                yield Exchange(event.time, event.place, -1, [held.pop()], [])
            elif growth and held:
                return
            continue
        first = max(event.first - bottom, 0)
        gone = held[first : event.first + len(event.new) - bottom]
        new = [array.cell(bottom + first + at, event.time + 1) for at in range(len(gone))]
        held[first : first + len(gone)] = new
        yield Exchange(event.time, event.place, 0, gone, new)


def _is_index(number: Number) -> bool:
    """Whether it mostly moves by one."""
    by_one = sum(abs(new.number - old.number) == 1 for old, new in pairwise(number.values))
    return 2 * by_one >= max(len(number.values) - 3, 1)


def _unwound(index: Number, capacity: int, first: int = 0) -> Iterator[Value]:
    """The index of a circular queue, as if the array had no end."""
    passed, before = 0, None
    for value in map(index.values.__getitem__, range(first, len(index.values))):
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
            is_zeros = cell == (0, 0) and any(shares_a_side(cell, other) for other in stack)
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
) -> Iterator[tuple[Number, list[TrailStep]]]:
    """Each index that passes over entries which stay where they are, with the queue that this makes."""
    words = set(WORD.findall(name))
    reads = [each for text, each in record.looks_by_name.items() if not words.isdisjoint(WORD.findall(text))]
    # Cells that each lie beside the one before are a path, unless a front keeps right behind them.
    is_path = all(is_beside(one.cell, other.cell) for one, other in pairwise(pushes[1:]))
    is_straight = all(shares_a_side(one.cell, other.cell) for one, other in pairwise(pushes[1:]))
    late, last = pushes[max(len(pushes) - MOST_NEIGHBOURS - 1, 0)].time, pushes[-1].time
    for front in record.numbers.values():
        if front is rear or front.values[-1].time < late or front.values[0].time > last:
            continue
        moves = pairwise(_unwound(front, capacity, max(bisect_left(front.values, (pushes[0].time + 1,)) - 1, 0)))
        moves_once_set = dropwhile(lambda pair: not _is_advance(pair) and pair[1].number in (-1, 0, 1), moves)
        advances = _advances(takewhile(_is_advance, moves_once_set), pushes)
        pops = [TrailStep(new.time, new.place, False, push.cell) for new, push in zip(advances, pushes, strict=False)]
        if not pops:
            continue
        lasts = bisect_left(front.values, (pops[-1].time + 1,)) >= bisect_left(front.values, (pushes[-1].time,))
        keeps_up = sum(push.time > pops[-1].time for push in pushes) <= MOST_NEIGHBOURS
        is_prompt = reads and len(pops) >= len(pushes) - 2 and pops[0].time < pushes[:2][-1].time
        is_coordinate = any(
            [advance.number for advance in advances] == [push.cell[axis] for push in pushes[skip:][: len(advances)]]
            for axis, skip in product((0, 1), repeat=2)
        )
        if (is_straight and is_coordinate and not _is_called_a_front(front)) or (is_path and not is_prompt):
            continue
        picks = (_picks_entries(looks, front, pops, capacity) for looks in chain.from_iterable(reads))
        if lasts and keeps_up and (not reads or any(picks)):
            yield front, sorted(pushes + pops, key=TIME)


def _advances(moves: Iterable[tuple[Value, Value]], pushes: list[TrailStep]) -> list[Value]:
    """The values of a front, one for each entry. There are none if it begins far on, or gets ahead of them."""
    advances: list[Value] = []
    for (_old, new), push in zip(moves, pushes, strict=False):
        if new.time < push.time or (not advances and new.number > 2):
            return []
        advances.append(new)
    return advances


def _is_called_a_front(number: Number) -> bool:
    """In a corridor, a queue and a stack read the same entries, and a front moves as a row does. Only names differ."""
    return bool(FRONT_NAME.search(number.name))


def _picks_entries(looks: list[Lookup], front: Number, pops: list[TrailStep], capacity: int) -> bool:
    """The entries that are read are those at the front, give or take its move. A mere counter soon parts from them."""
    during = looks[bisect_left(looks, (pops[0].time,)) : bisect_left(looks, (pops[-1].time,)) + 1][:SAMPLE]
    fronts = (front.values[bisect_left(front.values, (look.time,)) - 1].number for look in during)
    gaps = Counter((at - look.key[0]) % (capacity or FOREVER) for at, look in zip(fronts, during, strict=True))
    return max(gaps[0], gaps[1]) >= 0.8 * len(during)


def _is_advance(move: tuple[Value, Value]) -> bool:
    return move[1].number == move[0].number + 1
