"""Mazes whose walls lie between the cells, as bit masks or flags. A level has no such walls, so they are refused."""

from collections import Counter

from game.follow.indexing import Tie
from game.follow.record import ProgramRecord
from game.follow.trails.trail import FOREVER, Trail, is_frontier_run
from game.judge.cells import around, shares_a_side
from game.maze.level import Cell
from game.text import _

FEWEST_CELLS = 6


def walls_between_cells(record: ProgramRecord, tied: list[tuple[Trail, list[Tie]]]) -> str:
    """The reason to refuse the program, or nothing. Only the longest trails count, and all must agree."""
    solid = [(trail, ties) for trail, ties in tied if trail.coherence > 0.9 and trail.reach >= FEWEST_CELLS]
    longest = max((trail.reach for trail, _ties in solid), default=0)
    searches = [(trail, ties) for trail, ties in solid if 2 * trail.reach > longest]
    if any(_declines_cells(trail, tie) for trail, ties in searches for tie in ties):
        return ""
    for trail, ties in searches:
        for tie in ties if trail.kind != "marks" else ():  # Marks may be a grid that is being copied.
            if _tells_ways_apart(record, trail, tie):
                return _(
                    "cannot follow the search: {name!r} seems to hold walls between the cells, such as bits or flags "
                    "for their sides. Clew follows only mazes in which a wall is a whole cell",
                    name=tie.index.name,
                )
    return ""


def _first_reads(trail: Trail, tie: Tie) -> dict[Cell, int | str | None]:
    index = tie.index
    looks = index.looks[index.at(trail.steps[0].time) : index.at(trail.steps[-1].time)]
    return {tie.indexing.looked_at(look): look.value for look in reversed(looks)}


def _declines_cells(trail: Trail, tie: Tie) -> bool:
    """Whether it holds walls that are cells: a value that the search reads, and never enters."""
    reads, entered = _first_reads(trail, tie), {tie.indexing.cell(step.cell) for step in trail.pushes[1:]}
    floors = {reads.get(cell) for cell in entered} - {None}
    entered.add(tie.indexing.cell(trail.pushes[0].cell))
    return any(value not in floors for cell, value in reads.items() if cell not in entered)


def _tells_ways_apart(record: ProgramRecord, trail: Trail, tie: Tie) -> bool:
    """Whether the search leaves out ways, and the cells that it goes on from differ in a grid that it never writes."""
    begin, end = trail.steps[0].time, trail.steps[-1].time
    is_written = any(begin <= write.time <= end for write in record.writes.get(tie.index.base, ()))
    if tie.index.is_flat or (is_written and "." not in tie.index.name):
        return False
    reads = _first_reads(trail, tie)
    sources = {tie.indexing.cell(cell) for cell, _step in trail.moves}
    values = Counter(reads[cell] for cell in sources if cell in reads)
    if any(isinstance(value, str) for value in values):
        return False  # Text draws its walls as cells.
    closed = _closed_ways(trail)
    if set(values) == {None}:
        # A graph's lists of neighbours have no value either, but the cell behind its closed way is a wall.
        return len(closed & {step.cell for step in trail.pushes}) > 1
    return bool(closed) and sum(count > 1 for count in values.values()) + (len(values) > 3) > 1


def _closed_ways(trail: Trail) -> set[Cell]:
    """The new cells that it left out when it finished a cell beside them, in a direction that it takes elsewhere."""
    pushed = {step.cell: step.time for step in reversed(trail.pushes)}
    ways = {(step.cell[0] - row, step.cell[1] - col) for (row, col), step in trail.moves}
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*pushed, strict=True))
    pops = [step for step in trail.steps if not step.push and not step.is_tried_only]
    # A frontier's cell is finished when the next one is taken.
    finished = zip(pops, pops[is_frontier_run(trail.steps) :], strict=False)
    return {
        (row, col)
        for pop, done in finished
        for row, col in around(pop.cell)
        if shares_a_side(pop.cell, (row, col)) and (row - pop.cell[0], col - pop.cell[1]) in ways
        if row in rows and col in cols and done.time < min(pushed.get((row, col), FOREVER), trail.pushes[-1].time)
    }
