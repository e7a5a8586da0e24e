"""Every way to read pushes and pops in a record. Most are nonsense; only one walks the maze."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, combinations, dropwhile, pairwise, permutations, product, takewhile
from typing import Literal, NamedTuple

from game.classroom.cells import around, shares_a_side
from game.classroom.programs.record import NOWHERE, Call, Number, Place, Record, Row, Table, Value
from game.maze.level import Cell

Projection = Callable[[Row], Cell | None]  # from an entry to the cell in it
Kind = Literal["container", "calls", "marks", "reordered"]
FOREVER = 2**62
WIDEST_ENTRY = 8
EMPTY_AND_BOTTOM = ((0, 0), (-1, 0), (1, 1), (0, 1))  # an empty stack's index, and the slot of its first entry
MOST_PUT_BACKS = 17  # before and after each of eight directions
FARTHEST = 10_000  # a larger number is no row or column


class Step(NamedTuple):
    time: int
    place: Place
    push: bool
    cell: Cell
    is_tried_only: bool = False  # a call that returned at once. It is a step only if it found the exit


@dataclass(frozen=True)
class Trail:
    kind: Kind
    name: str  # of the variable or the function
    steps: list[Step]
    is_second_best: bool = False  # a looser reading, which is believed only if all of it is right

    @property
    def pushes(self) -> list[Step]:
        return [step for step in self.steps if step.push and not step.is_tried_only]

    @cached_property
    def reach(self) -> int:
        """How many cells it pushes before it first jumps."""
        return len({step.cell for step in connected(self.pushes, 0)})


def connected(steps: Iterable[Step], strays: int = 3) -> list[Step]:
    """The steps for as long as each push is beside an earlier one, and a little further: that may be the mistake."""
    kept: list[Step] = []
    pushed: set[Cell] = set()
    reached: set[Cell] = set()
    for step in steps:
        if step.push and not step.is_tried_only:
            if reached and step.cell not in reached and (strays := strays - 1) < 0:
                break
            if step.cell not in pushed:
                pushed.add(step.cell)
                reached.update(around(step.cell))
        kept.append(step)
    return kept


def find_trails(record: Record, widths: Iterable[int]) -> Iterator[Trail | None]:
    """`widths` are those that the maze may have, for cells kept as one number. None is a pause for the window."""
    widths = sorted(set(widths))
    tables = list(record.tables.values())
    marks = [(table, list(_marks(table, widths))) for table in tables]
    seen = set()
    for found in (
        _from_lists(record, tables, widths),
        _from_arrays(record, tables, widths),
        _from_calls(record, [step for _table, readings in marks for steps in readings for step in steps], widths),
        (trail for table, readings in marks for steps in readings for trail in _from_marks(table.name, steps)),
    ):
        for trail in found:
            yield None
            for variant in _variants(trail) if trail.steps and trail.steps[0].push else ():
                key = variant.kind, tuple((step.push, step.cell, step.is_tried_only) for step in variant.steps)
                if variant.pushes and key not in seen:
                    seen.add(key)
                    yield variant


def _cell(row: object, col: object) -> Cell | None:
    if isinstance(row, int) and isinstance(col, int) and abs(row) < FARTHEST > abs(col):
        return row, col
    return None


def _projections(size: int, widths: list[int]) -> Iterator[Projection]:
    def pair(one: int, other: int) -> Projection:
        return lambda row: _cell(row[one], row[other]) if len(row) > max(one, other) else None

    def numbered(width: int) -> Projection:
        return lambda row: _cell(*divmod(row[0], width)) if row and isinstance(row[0], int) else None

    if size <= WIDEST_ENTRY:
        for first in range(size - 1):
            yield from (pair(first, first + 1), pair(first + 1, first))
    if 0 < size <= 2:
        yield from map(numbered, widths)


def _entry_size(table: Table) -> int:
    sizes = Counter(len(row) for change in table.changes[:50] for row in change.new[:50] if row)
    return sizes.most_common(1)[0][0] if sizes else 0


# Containers that grow and shrink


def _from_lists(record: Record, tables: list[Table], widths: list[int]) -> Iterator[Trail]:
    lists = [table for table in tables if table.kind == "list"]
    for table in lists:
        for project in _projections(_entry_size(table), widths):
            steps = _list_steps(table, project)
            yield Trail("container" if _is_stack_or_queue(steps) else "reordered", table.name, steps)
            if len(steps) > 2 and all(step.push for step in steps):
                yield from _with_front(record, table.name, steps)
                yield from _from_marks(table.name, steps)
    first = next(_projections(1, [FARTHEST]))
    singles = [(table.name, _list_steps(table, first)) for table in lists if _entry_size(table) == 1]
    for (name, rows), (other, cols) in permutations(singles, 2):
        if len(rows) > 1 and abs(len(rows) - len(cols)) <= 1:
            pairs = takewhile(lambda pair: pair[0].push == pair[1].push, zip(rows, cols, strict=False))
            steps = [row._replace(cell=(row.cell[1], col.cell[1])) for row, col in pairs]
            yield Trail("container", f"{name}, {other}", connected(steps))


def _list_steps(table: Table, project: Projection) -> list[Step]:
    steps: list[Step] = []
    for change in table.changes:
        before, after = (Counter(filter(None, map(project, rows))) for rows in (change.gone, change.new))
        gone = [*(before - after).elements()]
        steps += [Step(change.time, change.place, False, cell) for cell in (gone if change.after else gone[::-1])]
        steps += [Step(change.time, change.place, True, cell) for cell in (after - before).elements()]
    return connected(steps)


def _is_stack_or_queue(steps: list[Step]) -> bool:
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


# Arrays with an index


class Array(NamedTuple):
    """One array of entries, or one of rows and one of columns."""

    tables: tuple[Table, ...]
    project: Projection

    def cell(self, slot: int, time: int) -> Cell | None:
        """What was in the slot just before that time."""
        return self.project(sum((table.row_before(slot % self.capacity, time) for table in self.tables), ()))

    @property
    def capacity(self) -> int:
        return len(self.tables[0].rows) or 1


def _from_arrays(record: Record, tables: list[Table], widths: list[int]) -> Iterator[Trail]:
    tables = [table for table in tables if table.kind != "set"]
    singles = [table for table in tables if _entry_size(table) == 1]
    indexes = [number for number in record.numbers.values() if _is_index(number)]
    for parts in (*combinations(tables, 1), *combinations(singles, 2)):
        name, size = ", ".join(table.name for table in parts), sum(map(_entry_size, parts))
        may_be_grid = size > 4
        projections = _projections(size, widths if len(parts) == 1 else [])
        for project in projections if any(table.is_written_in_place for table in parts) else ():
            array = Array(parts, project)
            for index, steps in _best_indexed(array, indexes):
                yield Trail("container", name, steps, may_be_grid)
                if len(steps) > 2 and steps[0].cell == steps[1].cell and not steps[1].push:
                    steps = steps[2:]  # the index had not been set yet
                    yield Trail("container", name, steps, may_be_grid)
                pushes = list(takewhile(lambda step: step.push, steps))
                if len({step.cell for step in connected(pushes, 0)}) > (4 if may_be_grid else 1):
                    yield from _with_front(record, name, pushes, index, array.capacity)


def _best_indexed(array: Array, indexes: list[Number]) -> list[tuple[Number, list[Step]]]:
    """Another number may keep step with the stack for a while, but its own index accounts for the most entries."""
    readings = [
        (index, connected(_indexed_steps(array, _unwound(index, array.capacity), empty, bottom)))
        for index, (empty, bottom) in product(indexes, EMPTY_AND_BOTTOM)
    ]
    counts = [len(_entries(steps)) for _index, steps in readings]
    best = {index for (index, _steps), count in zip(readings, counts, strict=True) if count == max(counts)}
    return [(index, steps) for index, steps in readings if index in best]


def _entries(steps: list[Step]) -> set[tuple[int, Cell]]:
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


def _indexed_steps(array: Array, index: Iterable[Value], empty: int, bottom: int) -> Iterator[Step]:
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
            yield Step(value.time, value.place, True, cell)
        elif stack and depth == len(stack) - 1:
            yield Step(value.time, value.place, False, stack.pop())
        elif stack and depth != len(stack):
            return


def _with_front(
    record: Record, name: str, pushes: list[Step], rear: Number | None = None, capacity: int = 0
) -> Iterator[Trail]:
    """A queue whose entries stay where they are, while an index passes over them."""
    for front in record.numbers.values():
        moves = (pair for pair in pairwise(_unwound(front, capacity)) if pair[1].time > pushes[0].time)
        moves_once_set = dropwhile(lambda pair: not _is_advance(pair) and pair[1].number in (-1, 0, 1), moves)
        pops = [
            Step(new.time, new.place, False, push.cell)
            for (_old, new), push in zip(takewhile(_is_advance, moves_once_set), pushes, strict=False)
        ]
        if front is not rear and pops and all(pop.time > push.time for pop, push in zip(pops, pushes, strict=False)):
            yield Trail("container", name, sorted(pushes + pops, key=lambda step: step.time), len(pops) < 3)


def _is_advance(move: tuple[Value, Value]) -> bool:
    return move[1].number == move[0].number + 1


# Recursion


def _from_calls(record: Record, marks: list[Step], widths: list[int]) -> Iterator[Trail]:
    by_function: dict[str, list[Call]] = defaultdict(list)
    for call in record.calls:
        by_function[call.function].append(call)
    marks_of: dict[Cell, list[Step]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.time):
        marks_of[mark.cell].append(mark)
    for function, calls in by_function.items():
        parents = {outer for outer, inner in pairwise(calls) if inner.begun < (outer.ended or FOREVER)}
        if not parents:
            continue
        for project in _projections(min(len(calls[0].numbers), WIDEST_ENTRY), widths):
            for counts_all in (False, True):
                steps = (
                    step
                    for call in calls
                    if (cell := project(call.numbers))
                    for step in _call_steps(call, cell, marks_of[cell], counts_all or call in parents)
                )
                yield Trail("calls", function, connected(sorted(steps, key=lambda step: step.time)), counts_all)


def _call_steps(call: Call, cell: Cell, marks: list[Step], is_step: bool) -> Iterator[Step]:
    """A call is a push if it goes deeper or marks its cell. Any other only looked at a wall or at a marked cell."""
    first = bisect_left(marks, call.begun, key=lambda mark: mark.time)
    own = marks[first : bisect_left(marks, call.ended or FOREVER, key=lambda mark: mark.time)]
    if not (is_step or own):
        yield Step(call.begun, call.last, True, cell, is_tried_only=True)
        return
    made_here = [mark.place for mark in own if mark.place.call is call]
    yield Step(call.begun, made_here[0] if made_here else call.first, True, cell)
    if call.ended is not None:
        yield Step(call.ended, made_here[-1] if len(made_here) > 1 else call.last, False, cell)


# Marks


def _marks(table: Table, widths: list[int]) -> Iterator[list[Step]]:
    """A push for each cell that gets a new value or joins a set, and a pop for each that goes back to what it was."""
    size = _entry_size(table)
    if table.kind == "set" or (table.kind == "list" and not table.is_written_in_place):
        for project in _projections(min(size, 2), widths):
            yield [
                Step(change.time, change.place, push, cell)
                for change in table.changes
                for push, rows in ((False, change.gone), (True, change.new))
                for row in rows
                if (cell := project(row))
            ]
        return
    steps: list[Step] = []
    unmarked: dict[Cell, int | str] = {}
    for change in table.changes:
        changed = [
            ((row, col), old, new)
            for row, rows in enumerate(zip(change.gone, change.new, strict=False), change.first)
            if rows[0] != rows[1]
            for col, (old, new) in enumerate(zip(*rows, strict=False))
            if old != new
        ]
        for cell, old, new in changed if len(changed) <= 2 else ():
            is_mark = cell not in unmarked
            steps.append(Step(change.time, change.place, is_mark, cell))
            if is_mark:
                unmarked[cell] = old
            elif unmarked[cell] == new:
                del unmarked[cell]
    if size > 1:
        yield steps
        return
    for width in widths:
        if len(table.rows) >= 3 * width:
            yield [step._replace(cell=divmod(step.cell[0], width)) for step in steps]


def _from_marks(name: str, marks: list[Step]) -> Iterator[Trail]:
    """Where marks stay, the pops follow from which entry the next mark is beside.

    A grid may be filled before it is marked, so the marks of the last function to begin on it are tried by themselves.
    """
    functions = [mark.place.call.function if mark.place.call else "" for mark in marks]
    for first in sorted(map(functions.index, set(functions))):
        stack: list[Cell] = []
        steps: list[Step] = []
        for mark in marks[first:]:
            if mark.push or (first and mark.cell not in stack and not any(step.cell == mark.cell for step in steps)):
                beside = (depth for depth in range(len(stack), 0, -1) if shares_a_side(stack[depth - 1], mark.cell))
                depth = next(beside, len(stack))
                steps += [mark._replace(push=False, cell=cell) for cell in reversed(stack[depth:])]
                steps.append(mark._replace(push=True))
                stack[depth:] = [mark.cell]
            elif len(stack) > 1 and stack[-1] == mark.cell:
                steps.append(mark._replace(cell=stack.pop()))
        yield Trail("marks", name, connected(steps), is_second_best=True)


# The same search, written in other ways


def _variants(trail: Trail) -> Iterator[Trail]:
    if trail.kind != "container":
        yield trail
        return
    yield replace(trail, steps=_without_put_backs(trail.steps))
    if early := _popped_on_reading(trail.steps):
        yield replace(trail, steps=early)


def _without_put_backs(steps: list[Step]) -> list[Step]:
    """Many programs pop the top only to change its direction and push it again. Doing so for ever is a bug."""
    kept: list[Step] = []
    put_backs: Counter[Cell] = Counter()
    for step in steps:
        if step.push and kept and not kept[-1].push and kept[-1].cell == step.cell:
            kept.pop()
            put_backs[step.cell] += 1
            if put_backs[step.cell] > MOST_PUT_BACKS:
                return steps
        else:
            put_backs[step.cell] *= not step.push
            kept.append(step)
    return kept


def _popped_on_reading(steps: list[Step]) -> list[Step]:
    """A queue whose front is removed after its neighbours are pushed. Empty for any other steps."""
    pushed, popped = ([step.cell for step in steps if step.push == push] for push in (True, False))
    if len(steps) < 3 or not steps[1].push or not popped or pushed[: len(popped)] != popped:
        return []
    waiting: deque[Cell] = deque()
    early = [steps[0], next(step for step in steps if not step.push)._replace(time=steps[0].time)]
    for step in steps[1:]:
        if step.push:
            waiting.append(step.cell)
            early.append(step)
        elif waiting:
            early.append(step._replace(cell=waiting.popleft()))
    return early
