"""The evidence for a trail: a search reads the maze round the cell that it has in hand, and pushes from there."""

from bisect import bisect_left
from itertools import groupby, pairwise
from operator import itemgetter

from game.follow.doubts import FEWEST_CELLS
from game.follow.grids import ProgramGrid
from game.follow.indexing import FAR, Tie
from game.follow.record import Lookup
from game.follow.trails.trail import in_hand, is_frontier_run
from game.judge.cells import is_beside
from game.maze.level import Cell

MOST_READS = 1500  # which are enough to tell trails apart
MOST_SLACK = 25  # events between a move of an index and the write of its entry
LONGEST_SIDE = 3  # of the block of cells round the one in hand


def reads_of_search(tie: Tie, begin: int, end: int) -> list[Lookup]:
    """The reads between two times, without those along a row or a column, as when the maze is printed or copied."""
    looks = tie.index.looks[tie.index.at(begin) : tie.index.at(end)][: 20 * MOST_READS]
    places = [next(same) for _key, same in groupby(looks, lambda look: look.key)]
    scanned: set[Lookup] = set()
    for axis in range(2 - tie.index.is_flat):
        lines = [((sum(look.key) - at, look.key[axis] - at), look) for at, look in enumerate(places)]
        runs = ([look for _line, look in run] for _line, run in groupby(lines, itemgetter(0)))
        scanned.update(look for run in runs if len(run) > LONGEST_SIDE for look in run)
    return [look for look in places if look not in scanned][:MOST_READS]


def explained(grid: ProgramGrid, reads: list[Lookup], tie: Tie) -> int:
    """How many of the reads are at or beside the cell that the trail has in hand at that time."""
    indexing = grid.indexing if grid.tie and grid.tie.index.is_flat == tie.index.is_flat else tie.indexing
    times = [step.time for step in grid.trail.steps]
    cells = [None, *(cell and grid.indexing.cell(cell) for cell in in_hand(grid.trail.steps))]
    pairs = ((cells[bisect_left(times, look.time)], indexing.looked_at(look)) for look in reads)
    return sum(is_beside(cell, _unwrapped(read, cell, indexing.width)) for cell, read in pairs if cell)


def _unwrapped(read: Cell, cell: Cell, width: int) -> Cell:
    """A search that runs off the side of a flat array reads another row, under a column that is out of range."""
    rows = round((cell[1] - read[1]) / width) if width and not 0 <= cell[1] < width else 0
    return read[0] - rows, read[1] + rows * width


def fits_the_reads(grid: ProgramGrid) -> bool:
    """Whether the trail accounts for most reads of the maze, whatever its rivals do. A few marks fit by chance."""
    trail, tie = grid.trail, grid.tie
    if trail.kind == "marks" and trail.reach < FEWEST_CELLS:
        return False
    reads = reads_of_search(tie, trail.steps[0].time, trail.core[-1].time) if tie else []
    return not tie or 2 * explained(grid, reads, tie) >= len(reads)


def is_backed(grid: ProgramGrid, time: int) -> bool:
    """Whether a push that jumps at that time is the program's own: it looked the cell up, and about then."""
    jumps = [step for cell, step in grid.trail.moves if step.time == time and not is_beside(cell, step.cell)]
    index = grid.tie and grid.tie.index
    inside = [step.cell for step in jumps if grid.value(grid.indexing.cell(step.cell)) is not None]
    return not index or all(index.distance(grid.indexing.key(cell), index.at(time)) < FAR for cell in inside)


def is_confirmed(grid: ProgramGrid) -> bool:
    """Whether each step has a recorded event behind it. Only such a run is called wrong.

    Its pops and its walls were seen, and not worked out. Its index moved as its entries were written, and the program
    read each cell that it goes on from.
    """
    trail, tie = grid.trail, grid.tie
    if not tie or trail.kind in ("marks", "scanned", "walk") or trail.slack > MOST_SLACK:
        return False
    repeats = sum(one.push and other.push and one.cell == other.cell for one, other in pairwise(trail.steps))
    if is_frontier_run(trail.steps) and 2 * repeats > len(trail.pushes):
        return False  # These are the cells that the entries came from, which they hold too.
    sources = {cell for cell, _step in trail.moves} - {trail.pushes[0].cell}
    return all(grid.indexing.key(cell) in tie.index.positions for cell in sources)
