"""Trails of the variables that hold the current cell, for a search in which no container is seen to lose an entry."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from itertools import combinations, filterfalse, islice, pairwise, product

from game.follow.record import Call, Number, ProgramRecord, RecordedTable, TableRow, Value
from game.follow.trails.entries import Projection, entries_of, is_grid, projections
from game.follow.trails.trail import TIME, Trail, TrailStep, in_hand
from game.judge.cells import shares_a_side
from game.maze.level import Cell
from game.text import listed

FEWEST_CELLS = 5  # Two counters may make a shorter walk by chance.
MOST_TRIES = 8
MOST_READS = 500  # of one grid, which are enough to go by
MOST_NUMBERS = 16  # of one function

HeldCells = tuple[str, list[TrailStep]]  # the variables' names, and each cell that they held


def last_resorts(record: ProgramRecord, others: list[Trail]) -> list[Trail]:
    """The trails to try when none of the others has been found to drive the search."""
    searches = [other for other in others if 2 * other.reach > FEWEST_CELLS]

    def is_led(trail: Trail) -> bool:
        """A walk may only retrace the route that a search has found, or go where a container or a recursion says."""
        cells = {step.cell for step in trail.pushes}
        for other in searches:
            pushed = {step.cell for step in other.pushes}
            if 2 * max(len(cells & pushed), len(cells & {cell[::-1] for cell in pushed})) > len(cells):
                is_earlier = other.pushes[:FEWEST_CELLS][-1].time < trail.steps[1].time
                if is_earlier or (other.has_pops and other.kind != "marks" and other.coherence > 0.9):
                    return True
        return False

    return [*islice(filterfalse(is_led, _from_positions(record)), MOST_TRIES)]


def _from_positions(record: ProgramRecord) -> Iterator[Trail]:
    """The queues, and then the walks."""
    positions = [(name, cells) for name, cells in _positions(record) if len(cells) >= FEWEST_CELLS]
    for name, width, pushes, fronts in _appended(record):
        for cells in (*(cells for _name, cells in positions), fronts):
            queue = Trail("container", name, _taken_in_turn(pushes, cells), width)
            # A list that never holds two waiting cells only logs a path.
            has_waiting = any(one.push and other.push for one, other in pairwise(queue.steps))
            if has_waiting and queue.reach >= FEWEST_CELLS and queue.coherence == 1:
                yield queue
                break
    walks = [Trail("walk", name, _walked(cells)) for name, cells in positions]
    # A copy of the position, such as a function's parameters, may miss the last move.
    long = [walk for walk in walks if walk.reach >= FEWEST_CELLS]
    yield from sorted((walk for walk in long if _is_the_position(walk, record)), key=lambda walk: -len(walk.steps))


def _is_the_position(walk: Trail, record: ProgramRecord) -> bool:
    """Any two small numbers may seem to walk. The true pair has the reads of the maze beside it, and enters no wall."""
    times, cells = [step.time for step in walk.steps], in_hand(walk.steps)
    is_on_floor = []
    for lookups, order in product(record.lookups.values(), (1, -1)):
        first, last = (bisect_left(lookups.looks, (time + 1,)) for time in (times[0], times[-1]))
        looks = [look for look in lookups.looks[first:last][:MOST_READS] if len(look.key) == 2]
        held = (cells[bisect_left(times, look.time) - 1] for look in looks)
        near = sum(math.dist(cell[::order], look.key) <= 1 for cell, look in zip(held, looks, strict=True) if cell)
        if near >= max(0.9 * len(looks), FEWEST_CELLS):
            first_values = {look.key: look.value for look in reversed(looks)}
            entered = {step.cell for step in walk.pushes} - {walk.pushes[0].cell, walk.pushes[-1].cell}
            is_on_floor.append(len({first_values.get(cell[::order]) for cell in entered} - {None}) <= 1)
    return bool(is_on_floor) and all(is_on_floor)


def _positions(record: ProgramRecord) -> Iterator[HeldCells]:
    by_call: dict[Call | None, list[Number]] = defaultdict(list)
    for number in record.numbers.values():
        by_call[number.values[0].place.call].append(number)
    for numbers in by_call.values():
        busiest = sorted(numbers, key=lambda number: -len(number.values))[:MOST_NUMBERS]
        for one, other in combinations(sorted(busiest, key=numbers.index), 2):
            if len(one.values) + len(other.values) > FEWEST_CELLS:
                yield listed([one.name, other.name]), list(_cells_held(one.values, other.values))
    for table in record.tables.values():
        if len(table.rows) == 2 == len(table.slots):
            yield table.name, list(_cells_held(_values_in(table, 0), _values_in(table, 1)))


def _values_in(table: RecordedTable, slot: int) -> list[Value]:
    return [
        Value(change.time, change.place, row[0])
        for change in table.changes
        for at, row in enumerate(change.new, change.first)
        if at == slot and len(row) == 1 and isinstance(row[0], int)
    ]


def _cells_held(rows: list[Value], cols: list[Value]) -> Iterator[TrailStep]:
    held: dict[int, int] = {}
    for value, axis in merge(((row, 0) for row in rows), ((col, 1) for col in cols), key=lambda pair: pair[0].time):
        is_new, held[axis] = held.get(axis) != value.number, value.number
        if is_new and len(held) == 2:
            yield TrailStep(value.time, value.place, True, (held[0], held[1]))


def _walked(cells: list[TrailStep]) -> list[TrailStep]:
    """A move to a new cell is a push, and a move back is a pop. The walk ends at a jump, or where it meets its path."""
    # Each of the two variables may hold rubbish, and then a default, before it gets the start.
    first = next((at for at in range(4) if shares_a_side(cells[at].cell, cells[at + 1].cell)), 0)
    steps, path, on_path = [cells[first]], [cells[first].cell], {cells[first].cell}
    for move in cells[first + 1 :]:
        if path[-2:-1] == [move.cell]:
            on_path.remove(path[-1])
            steps.append(move._replace(push=False, cell=path.pop()))
        elif shares_a_side(path[-1], move.cell) and move.cell not in on_path:
            on_path.add(move.cell)
            path.append(move.cell)
            steps.append(move)
        else:
            break
    return steps


def _appended(record: ProgramRecord) -> Iterator[tuple[str, int, list[TrailStep], list[TrailStep]]]:
    """The cells that join the lists of one name.

    A search that makes a list for each distance has its start in another list, whose fronts come last in the result.
    """
    lists = [table for table in record.tables.values() if table.kind == "list" and not is_grid(table)]
    by_name: dict[str, list[RecordedTable]] = defaultdict(list)
    for table in lists:
        by_name[table.name].append(table)
    for name, tables in by_name.items():
        changes = sorted((change for table in tables for change in table.changes if change.new), key=TIME)
        if len(changes) < FEWEST_CELLS - 1:
            continue
        seeds = [
            (table.name, change)
            for table in lists
            for change in table.changes[:2]
            if len(change.new) == 1 and change.time < changes[0].time
        ]
        for width, project in projections([row for table in tables for row in entries_of(table)], record.farthest):
            for names, start in [([name], []), *(([other, name], [change]) for other, change in seeds[-4:])]:
                pushes = [
                    TrailStep(change.time, change.place, True, cell)
                    for change in (*start, *changes)
                    for cell in filter(None, map(project, change.new))
                ]
                if pushes:
                    current = by_name[names[0]] if names[0] != name else []
                    yield listed(names), width, pushes, sorted(_fronts(current, project), key=TIME)


def _fronts(tables: list[RecordedTable], project: Projection) -> Iterator[TrailStep]:
    """Each cell that comes to the front of these lists, just after it gets there."""
    for table in tables:
        rows: list[TableRow] = []
        for change in table.changes:
            rows[change.first : change.first + len(change.gone)] = change.new
            if change.first == 0 and rows and (cell := project(rows[0])):
                yield TrailStep(change.time + 1, change.place, True, cell)


def _taken_in_turn(pushes: list[TrailStep], cells: list[TrailStep]) -> list[TrailStep]:
    """An entry is popped when the variables take its cell. Between two entries, they may hold half of each."""
    pops: list[TrailStep] = []
    halfway: Cell | None = None
    for held in cells:
        if len(pops) == len(pushes):
            break
        front = pushes[len(pops)]
        if held.cell == front.cell and held.time > front.time:
            pops.append(held._replace(push=False))
            halfway = None
        elif halfway and pops:
            return []
        else:
            halfway = held.cell
    return sorted(pushes + pops, key=TIME) if pops else []
