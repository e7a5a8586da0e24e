"""Mazes whose walls lie between the cells, as bit masks or flags. A level has no such walls, so they are refused."""

import re
from bisect import bisect_left
from collections import Counter

from game.follow.indexing import Tie
from game.follow.record import Lookups, ProgramRecord
from game.follow.trails.trail import FOREVER, TIME, Trail, is_frontier_run
from game.judge.cells import around, shares_a_side
from game.maze.level import Cell
from game.text import _

FEWEST_CELLS = 6
MOST_NEIGHBOURS = 8  # which may be pushed after the last read
SIDES = "up|down|left|right|top|bottom|north|south|east|west|arriba|abajo|izquierda|derecha|norte|sur|este|oeste"
SIDE_FIELD = re.compile(rf"\.\w*({SIDES})\w*$", re.IGNORECASE)
WALL_ARRAY = re.compile(r"\]\.\w*(wall|door|pared|muro|puerta)\w*$", re.IGNORECASE)


def walls_between_cells(record: ProgramRecord, tied: list[tuple[Trail, list[Tie]]]) -> str:
    """The reason to refuse the program, or nothing."""
    flags = (each.name for each in record.lookups.values() if _is_a_wall_array(each) or _is_a_side_flag(each))
    if name := next(flags, "") or _grid_of_passages(record, tied):
        return _(
            "cannot follow the search: {name!r} seems to hold walls between the cells, such as bits or flags "
            "for their sides. Clew follows only mazes in which a wall is a whole cell",
            name=name,
        )
    return ""


def _is_a_wall_array(lookups: Lookups) -> bool:
    """Whether it is one cell's own array of walls, as in `grid[r][c].walls[2]`."""
    if not WALL_ARRAY.search(lookups.name):
        return False
    sides = {look.key: look.value for look in lookups.looks}
    return sides.keys() <= {(0,), (1,), (2,), (3,)} and set(sides.values()) == {0, 1}


def _is_a_side_flag(lookups: Lookups) -> bool:
    """Whether a field such as `grid[r][c].left` both joins and parts cells that the search stands on.

    Which way the program calls left is unknown, so this must hold for each way.
    """
    if not SIDE_FIELD.search(lookups.name) or len(lookups.looks[0].key) != 2:
        return False
    flags = {look.key: look.value for look in reversed(lookups.looks)}
    return all(
        {flag for (row, col), flag in flags.items() if (row + down, col + right) in flags} == {0, 1}
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
    )


def _grid_of_passages(record: ProgramRecord, tied: list[tuple[Trail, list[Tie]]]) -> str:
    """The name of a grid that closes ways, and no cells. Only the longest trails count, and all must agree."""
    solid = [(trail, ties) for trail, ties in tied if trail.coherence > 0.9 and trail.reach >= FEWEST_CELLS]
    longest = max((trail.reach for trail, _ties in solid), default=0)
    searches = [(trail, ties) for trail, ties in solid if 2 * trail.reach > longest]
    if any(_declines_cells(trail, tie) for trail, ties in searches for tie in ties):
        return ""
    for trail, ties in searches:
        for tie in ties if trail.kind != "marks" else ():  # Marks may be a grid that is being copied.
            if _tells_ways_apart(record, trail, tie):
                return tie.index.name
    return ""


def _first_reads(trail: Trail, tie: Tie) -> dict[Cell, int | str | None]:
    index = tie.index
    looks = index.looks[index.at(trail.steps[0].time) : index.at(trail.steps[-1].time)]
    return {tie.indexing.looked_at(look): look.value for look in reversed(looks)}


def _declines_cells(trail: Trail, tie: Tie) -> bool:
    """Whether it holds walls that are cells: a value that the search reads, and never enters."""
    last = tie.index.looks[-1].time  # The trail may go on through another maze.
    count = bisect_left(trail.pushes, last, key=TIME)
    pushes = trail.pushes[1:count] if len(trail.pushes) - count > MOST_NEIGHBOURS else trail.pushes[1:]
    reads, entered = _first_reads(trail, tie), {tie.indexing.cell(step.cell) for step in pushes}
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
    closed = closed_ways(trail)
    if set(values) == {None}:
        # A graph's lists of neighbours have no value either, but the cell behind its closed way is a wall.
        return len(closed & {step.cell for step in trail.pushes}) > 1
    return bool(closed) and sum(count > 1 for count in values.values()) + (len(values) > 3) > 1


def finished_cells(trail: Trail) -> list[tuple[Cell, int]]:
    """The cells whose neighbours were all tried, and when. A frontier's cell is finished when the next one is taken."""
    pops = [step for step in trail.steps if not step.push and not step.is_tried_only]
    return [(pop.cell, done.time) for pop, done in zip(pops, pops[is_frontier_run(trail.steps) :], strict=False)]


def closed_ways(trail: Trail) -> set[Cell]:
    """The new cells that it left out when it finished a cell beside them, in a direction that it takes elsewhere."""
    pushed = {step.cell: step.time for step in reversed(trail.pushes)}
    ways = {(step.cell[0] - row, step.cell[1] - col) for (row, col), step in trail.moves}
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*pushed, strict=True))
    return {
        (row, col)
        for cell, done in finished_cells(trail)
        for row, col in around(cell)
        if shares_a_side(cell, (row, col)) and (row - cell[0], col - cell[1]) in ways
        if row in rows and col in cols and done < min(pushed.get((row, col), FOREVER), trail.pushes[-1].time)
    }
