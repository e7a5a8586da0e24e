"""The maze that a trail walks: the grid that the program reads, the part of it in use, and which values are walls."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product

from game.follow.cell_sets import cell_set
from game.follow.indexing import FAR, PLAIN_INDEXINGS, Indexing, LookIndex, Tie
from game.follow.indexing import tie as tie_of
from game.follow.mazes import Clues, ProgramMaze
from game.follow.passages import closed_ways, finished_cells
from game.follow.record import Lookup, ProgramRecord, RecordedTable, TableRow
from game.follow.trails.trail import FOREVER, Trail
from game.judge.cells import around
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import _

GridValue = int | str
MOST_KINDS = 14  # of value, in a grid that is a maze
MOST_ASKED = 6  # containers, of which one may be a set of cells or a grid without walls
TELLING_READS = 5000  # which are enough to tell one table from another
SPARE = 2  # rows or columns of walls that may still be a part of the maze
USUAL_WALLS = ("#", "1", "0", 1, 0, "█")
EMPTY = (0, "\0", "", 10, "\n", "\r", 13)


@dataclass
class ProgramGrid:
    """A table as it stood when the search began. Cells are the table's own indexes."""

    name: str
    rows: list[TableRow]
    indexing: Indexing
    trail: Trail
    tie: Tie | None = None  # None if the program was not seen to read it at each step
    table: RecordedTable | None = None  # None for a maze that was read beforehand
    is_drawn: bool = False  # from a set of cells, so that the values are not the program's

    def value(self, cell: Cell) -> GridValue | None:
        row, col = cell
        return self.rows[row][col] if 0 <= row < len(self.rows) and 0 <= col < len(self.rows[row]) else None

    @property
    def note(self) -> str:
        if self.is_drawn:
            return _("the maze is made from the cells in {name!r}", name=self.name)
        if not self.walls:
            return _("the maze is {name!r} in the program's memory, and it has no walls", name=self.name)
        wall = max(self.walls, key=Counter(map(self.value, self.looked)).__getitem__)
        return _("the maze is {name!r} in the program's memory, with wall={wall!r}", name=self.name, wall=wall)

    def wrapped(self, cell: Cell) -> GridValue | None:
        """The value that Python gives for a cell, counting a negative index from the end."""
        row, col = divmod(cell[0] * width + cell[1], width) if (width := self.indexing.width) else cell
        row += len(self.rows) * (row < 0)
        return self.value((row, col + len(self.rows[row]) if col < 0 <= row < len(self.rows) else col))

    @cached_property
    def wraps(self) -> bool:
        """Whether the program's reads at negative indexes come from the other end."""
        looks = self.tie.index.first_negative_looks if self.tie else []
        first = {self.indexing.looked_at(look): look.value for look in looks}
        agreed = sum(value is not None and self.wrapped(cell) == value for cell, value in first.items())
        return 2 * agreed > len(first)

    @property
    def distance(self) -> float:
        return self.tie.distance if self.tie else FAR

    @cached_property
    def start(self) -> Cell:
        return self.indexing.cell(self.trail.pushes[0].cell)

    @cached_property
    def pushed(self) -> set[Cell]:
        return {self.indexing.cell(step.cell) for step in self.trail.pushes}

    @cached_property
    def looked(self) -> set[Cell]:
        """The cells of the trail, and those beside them that the program looked at."""
        if self.tie:
            index, steps, width = self.tie.index, self.trail.steps, self.indexing.width
            keys = index.keys_between(index.at(steps[0].time), index.at(steps[-1].time) + 4)
            cells = {divmod(key[0], width) if width else (key[0], key[1]) for key in keys}
            near = {cell for cell in cells - self.pushed if not self.pushed.isdisjoint(around(cell))}
        else:
            near = {other for cell in self.pushed for other in around(cell)}
        return {cell for cell in near | self.pushed if self.value(cell) is not None}

    @cached_property
    def counts(self) -> Counter[GridValue]:
        return Counter(chain.from_iterable(self.rows))

    @cached_property
    def marks(self) -> set[tuple[Cell, GridValue | None]]:
        """What was written into it once the search had begun."""
        return {(cell, code(new)) for cell, new in _written(self, self.trail.steps[0].time, FOREVER)}

    @cached_property
    def floors(self) -> set[GridValue | None]:
        """The values of the cells that the search goes on from."""
        end, cell_of = self.trail.core[-1].time, self.indexing.cell
        moves = [(cell_of(cell), cell_of(step.cell)) for cell, step in self.trail.moves if step.time <= end]
        sources = {cell for cell, _to in moves} - {self.start} or {to for _cell, to in moves[:1]}
        if self.trail.coherence < 0.9:
            sources = {to for _cell, to in moves[:1]} | (sources if len(sources) > 20 else set())
        return set(map(self.wrapped if self.wraps else self.value, sources))

    @cached_property
    def walls(self) -> set[GridValue]:
        """The values that it looks at and does not go on from. One that occurs once is a sign, if another is a wall."""
        others = [value for value in self.counts if value not in self.floors]
        looked = {self.value(cell) for cell in self.looked - {self.start}}
        entered = set(map(self.value, self.pushed))
        common = [value for value in others if value == "#" or (self.counts[value] > 1 and value not in ("E", "e"))]
        refused = {value for value in common if value in looked and value not in entered}
        walls = refused or {value for value in common if value in looked} or set(common)
        if len(self.floors) > 3 or sum(self.counts[value or 0] > 1 for value in self.floors) > 2:  # they are costs
            walls = refused or walls & {"#", 0, -1}
            return {max(walls, key=lambda value: (value in ("#", 0, -1), self.counts[value]))} if walls else set()
        walls |= {value for value in common if value not in entered and walls}
        return walls or {value for value in others if value in USUAL_WALLS and value not in entered}

    def holds(self, level: Level, offset: int) -> bool:
        """Whether the level's walls are in the table, with its first cell at [offset][offset]."""
        is_wall: dict[GridValue, bool] = {}
        for row, col in product(range(level.rows), range(level.cols)):
            cell, tile = (row + offset, col + offset), level.tile((row, col))
            if (value := self.value(cell)) is None:
                return False
            is_end = tile in (START, EXIT) or cell == self.start
            if not is_end and is_wall.setdefault(value, tile == WALL) != (tile == WALL):
                return False
        return True


@dataclass
class GridLevel:
    """A grid as a level."""

    grid: ProgramGrid
    level: Level
    offset: int  # 1 where the program keeps the first cell at [1][1]
    known: ProgramMaze | None  # the maze that was read beforehand, if the grid holds it

    def cell(self, entry: Cell) -> Cell:
        return self.from_grid(self.grid.indexing.cell(entry))

    def from_grid(self, cell: Cell) -> Cell:
        return cell[0] - self.offset, cell[1] - self.offset


def grid_that_is_read(record: ProgramRecord, trail: Trail, ties: list[Tie]) -> ProgramGrid | None:
    """Of the tables whose values the program reads at its steps, the one with the most walls. Marks begin blank."""
    grids = []
    for tie, table in product(ties, _large_tables(record)):
        if tie.indexing.width and table.widest not in (1, tie.indexing.width):
            continue  # A flat index into rows must have their width.
        grid = ProgramGrid(table.name, _rows(table, trail, tie.indexing.width), tie.indexing, trail, tie, table)
        is_itself = table.name == trail.name and trail.kind in ("container", "reordered")
        if is_itself or not _gives_the_reads(grid, tie):
            continue
        is_uniform = len(set(map(grid.value, grid.looked - {grid.start}))) == 1 and len(grid.pushed) > 1
        is_blank = is_uniform and grid.value(grid.start) in grid.walls  # costs, of which only the start's is set
        is_carved = is_uniform and trail.kind == "marks" and trail.name == table.name  # a maze that is being made
        if is_blank or is_carved or (trail.kind == "marks" and _is_a_later_maze(record, tie.index)):
            continue
        if grid.walls and not (_is_being_made(grid) or _has_only_marks(grid, table)):
            grids.append(grid)
    if len(grids) < 2:
        return grids[0] if grids else None
    grids = [grid for grid in grids if not _is_a_block_of_costs(grid)] or grids
    return max(grids, key=lambda grid: (_walls_met(grid), grid.tie and grid.tie.index.name == grid.name))


def _is_a_block_of_costs(grid: ProgramGrid) -> bool:
    """Whether the search writes into a rectangle of one value, so that only the unused part around it is like walls."""
    if len(grid.counts.keys() - grid.walls) > 2:
        return False
    values = {(row, col): value for row, line in enumerate(grid.rows) for col, value in enumerate(line)}
    block = {cell for cell, value in values.items() if value not in grid.walls} - {grid.start}
    if len({values[cell] for cell in block}) != 1:
        return False
    rows, cols = zip(*block, grid.start, strict=True)
    is_solid = len(block) + 1 == (max(rows) + 1 - min(rows)) * (max(cols) + 1 - min(cols))
    return is_solid and bool(_written(grid, grid.trail.steps[0].time, grid.trail.steps[-1].time))


def _has_only_marks(grid: ProgramGrid, table: RecordedTable) -> bool:
    """Whether its walls are only the marks made so far, as they seem to a trail that begins in mid-search."""
    begin, walls = grid.trail.steps[0].time, sum(grid.counts[value] for value in grid.walls)
    lines = {change.place.moment.line for change in table.changes[1:] if change.time > begin}
    earlier = sum(change.time <= begin and change.place.moment.line in lines for change in table.changes[1:])
    if not earlier <= walls <= earlier + 1 or not any(grid.value(cell) in grid.walls for cell in around(grid.start)):
        return False
    marks = {value for _cell, value in _written(grid, begin, grid.trail.steps[-1].time)}
    return bool(marks) and marks <= grid.walls


def _is_a_later_maze(record: ProgramRecord, index: LookIndex) -> bool:
    """Whether the same code has been over another maze before. Only the first search is followed."""
    return any(
        other.name == index.name
        and other.looks[-1].time < index.looks[0].time
        and any(write.time > other.looks[0].time for write in record.writes.get(other.base, ())[-1:])
        for other in record.lookups.values()
    )


def _walls_met(grid: ProgramGrid) -> int:
    return sum(grid.value(cell) in grid.walls for cell in grid.looked) * (len(set(map(grid.value, grid.looked))) < 12)


def grid_that_is_walked(record: ProgramRecord, trail: Trail, clues: Clues) -> ProgramGrid | None:
    """For a program that searches a graph or a set made from its maze: a maze on whose floor all its cells lie."""
    known: list[tuple[str, list[TableRow], RecordedTable | None]] = [
        ("", [tuple(maze.level.row(row).decode()) for row in range(maze.level.rows)], None) for maze in clues.mazes
    ]
    held = [(table.name, _rows(table, trail, 0), table) for table in _large_tables(record)]
    for (name, rows, table), indexing in product([*held, *known], PLAIN_INDEXINGS[:4]):
        if table and trail.kind == "marks" and trail.name == name:
            continue  # A search that marks the maze reads it too, so these marks are the making of it.
        grid = ProgramGrid(name, rows, indexing, trail, None, table)
        values = Counter(map(grid.value, grid.pushed))
        is_on_floor = None not in values and len(grid.pushed) - max(values.values()) <= 2 and "#" not in values
        if trail.reach > 4 and is_on_floor and len(grid.counts) <= 5 and len(grid.walls) == 1 and _walls_met(grid) > 2:
            return grid
        if is_on_floor and not table and "#" not in grid.counts and len(clues.mazes) == 1:
            return grid  # a room with no walls
    busiest = sorted(record.lookups.values(), key=lambda lookups: -len(lookups.looks))[:MOST_ASKED]
    ties = [found for lookups in busiest if (found := tie_of(trail, LookIndex(lookups)))]
    if cells := cell_set(record, trail, ties):
        return ProgramGrid(cells.table.name, cells.rows, cells.tie.indexing, trail, cells.tie, cells.table, True)
    return _grid_without_walls(record, trail, ties, clues)


def _grid_without_walls(record: ProgramRecord, trail: Trail, ties: list[Tie], clues: Clues) -> ProgramGrid | None:
    """A grid of one value that the search reads. Nothing else may have kept it from a cell."""
    if trail.coherence < 1 or trail.reach < 4 or closed_ways(trail):
        return None
    fields = []
    for found, table in product(ties, _large_tables(record)):
        if found.index.name != table.name or found.index.is_flat:
            continue
        grid = ProgramGrid(table.name, _rows(table, trail, 0), found.indexing, trail, found, table)
        is_read = all(cell in found.index.positions for cell in grid.pushed - {grid.start})
        is_blank = sum(grid.counts.values()) - max(grid.counts.values(), default=0) <= bool(grid.marks)
        if is_blank and len(grid.floors) == 1 and is_read and not grid.walls and _gives_the_reads(grid, found):
            if not grid.marks and grid.looked <= grid.pushed:
                return grid
            fields.append(grid)
    # A grid that it marks may be the maze too. But a search that forgets to look at its walls reads only its marks.
    if len(fields) != 1 or trail.kind == "marks" or any(WALL in maze.level.kinds for maze in clues.mazes):
        return None
    grid, others = fields[0], (table for table in record.tables.values() if table is not fields[0].table)
    is_marked_on_the_way = grid.marks and all(cell in grid.pushed for cell, _value in grid.marks)
    return grid if is_marked_on_the_way and not any(_may_hold_walls(table, trail) for table in others) else None


def _may_hold_walls(table: RecordedTable, trail: Trail) -> bool:
    """Whether it holds more, when the search begins, than a table of directions or a blank array does."""
    before = (change for change in table.changes if change.time < trail.steps[0].time)
    rows = [row for change in before for row in change.new] if table.kind == "set" else _rows(table, trail, 0)
    values = Counter(chain.from_iterable(rows))
    are_directions = values.keys() == {-1, 0, 1} and values[-1] == values[1]
    return not are_directions and values.total() - max(values.values(), default=0) > 2


def _large_tables(record: ProgramRecord) -> Iterator[RecordedTable]:
    """A maze may have been freed by the end, so the first row counts at its widest."""
    for table in record.tables.values():
        is_large = len(table.rows) > 5 or (len(table.rows) > 1 and table.widest > 2)
        if table.kind != "set" and is_large:
            yield table


def _rows(table: RecordedTable, trail: Trail, width: int) -> list[TableRow]:
    rows = table.first_rows(trail.steps[0].time)
    if not width:
        return rows
    flat = [*chain.from_iterable(rows)]
    return [tuple(flat[at : at + width]) for at in range(0, len(flat) - width + 1, width)]


def _first_reads(trail: Trail, tie: Tie) -> dict[Cell, GridValue]:
    """The value that the search first read in each cell, in its first reads."""
    begin, end = (tie.index.at(trail.core[at].time) for at in (0, -1))
    return tie.index.first_values(begin, min(end + 2, begin + TELLING_READS), tie.indexing.width)


def _gives_the_reads(grid: ProgramGrid, tie: Tie) -> bool:
    """Whether the grid agrees with the search's first read of each cell. Only a mark may make one differ."""
    if len(grid.rows) < 2 or not any(len(row) > 1 for row in grid.rows):
        return False
    reads = marks = 0
    for cell, read in _first_reads(grid.trail, tie).items():
        if cell != grid.start and (value := grid.value(cell)) is not None:
            reads += 1
            if read != value and code(read) != code(value):
                if (cell, code(read)) not in grid.marks:
                    return False
                marks += 1
    return 2 * marks < reads if reads else grid.wraps  # It may leave the maze at its first step.


def _is_being_made(grid: ProgramGrid) -> bool:
    """A generator jumps from room to room and opens the walls between them. A search writes only where it goes."""
    trail = grid.trail
    if trail.coherence > 0.5:
        return False
    visited = {grid.indexing.cell(step.cell) for step in trail.steps}
    opened = dict(_written(grid, trail.steps[0].time, trail.steps[-1].time)).keys() - visited
    return len(opened) >= max(len(visited) / 2, 2)


def _written(grid: ProgramGrid, begin: int, end: int) -> set[tuple[Cell, GridValue]]:
    """The cells that were given another value between the two times, each with that value."""
    table, width = grid.table, grid.indexing.width
    return {
        (divmod(row * length + col, width) if width else (row, col), new)
        for time, row, col, length, new in (table.written if table else ())
        if begin <= time <= end
    }


def code(value: GridValue | None) -> GridValue | None:
    """C compares a character as its number."""
    return ord(value) if isinstance(value, str) and len(value) == 1 else value


def board_of(record: ProgramRecord, grid: ProgramGrid, clues: Clues, exits: list[Cell]) -> GridLevel | None:
    """`exits` are in the grid's indexes. They belong to the part in use, even if the search never came near."""
    filled = _part_filled_in(record, grid)
    held = [(maze, offset) for offset in (0, 1) for maze in clues.mazes if grid.holds(maze.level, offset)]
    if filled and not clues.is_given:  # A reading of the input may have taken in a line of other numbers.
        held = [(maze, at) for maze, at in held if (at, at + maze.level.rows, at + maze.level.cols) == filled]
    for maze, offset in held:
        level, board = maze.level, GridLevel(grid, maze.level, offset, maze)
        is_wall = [grid.value((row + offset, col + offset)) in grid.walls for row, col in level.find(WALL)]
        is_inside = all(board.from_grid(cell) in level for cell in grid.pushed)
        if clues.is_given and (2 * sum(is_wall) >= len(is_wall) or all(other is maze for other, _at in held)):
            return board
        if (is_wall or not grid.table) and is_inside:
            board.level = _level(grid, offset, level.rows, level.cols)
            return board
    if grid.is_drawn:
        return GridLevel(grid, _level(grid, 0, len(grid.rows), len(grid.rows[0])), 0, None)
    if filled and (_is_margin_in_doubt(grid, filled) or _shows_no_floor(grid, filled)):
        return None
    is_maze = filled and (not _keeps_to_margin(grid, filled) or _has_no_room_for_margin(filled, exits))
    offset, rows, cols = filled if filled and is_maze else _part_in_use(grid, exits)
    if not (grid.walls or filled) and (rows, cols) != (len(grid.rows), len(grid.rows[0])):
        return None  # Nothing tells the floor from the unused part.
    kinds = {grid.value(cell) for cell in product(range(offset, rows), range(offset, cols))}
    if len(kinds) > MOST_KINDS or min(rows, cols) - offset < 2:
        return None
    return GridLevel(grid, _level(grid, offset, rows - offset, cols - offset), offset, None)


def _level(grid: ProgramGrid, offset: int, rows: int, cols: int) -> Level:
    values = map(grid.value, product(range(offset, offset + rows), range(offset, offset + cols)))
    return Level(rows, cols, bytes(WALL if value is None or value in grid.walls else FLOOR for value in values))


def _part_filled_in(record: ProgramRecord, grid: ProgramGrid) -> tuple[int, int, int] | None:
    """The last rectangle that was written cell by cell before the search, and not with one value."""
    by_base = record.flat_writes if grid.indexing.width else record.writes
    writes = by_base.get(grid.tie.index.base, []) if grid.tie else []
    runs: list[list[Lookup]] = []
    for write in writes[: bisect_left(writes, (grid.trail.steps[0].time,))]:
        cell = grid.indexing.looked_at(write)
        if not runs or cell <= runs[-1][-1].key:
            runs.append([])
        runs[-1].append(write._replace(key=cell))
    for run in reversed(runs):
        (top, left), (bottom, right) = run[0].key, run[-1].key
        is_rectangle = top == left < min(2, bottom, right) and len(run) == (bottom + 1 - top) * (right + 1 - left)
        part = top, bottom + 1, right + 1
        is_varied = len({write.value for write in run}) > 1 or not grid.walls
        if is_rectangle and is_varied and _beyond(part, grid.start) <= 0:
            return part
    return None


def _beyond(part: tuple[int, int, int], cell: Cell) -> int:
    """How many steps outside the part the cell lies."""
    first, rows, cols = part
    return max(first - min(cell), cell[0] - rows + 1, cell[1] - cols + 1)


def _keeps_to_margin(grid: ProgramGrid, part: tuple[int, int, int]) -> bool:
    """A search may use an open margin on purpose. One that looks further has no bounds check."""
    if not grid.tie or all(_beyond(part, cell) <= 0 for cell in grid.pushed):
        return False
    index, steps = grid.tie.index, grid.trail.steps
    looks = index.looks[index.at(steps[0].time) : index.at(steps[-1].time) + 4]
    return all(
        _beyond(part, cell) <= 1 and min(cell) >= 0 for cell in {*map(grid.indexing.looked_at, looks), *grid.pushed}
    )


def _has_no_room_for_margin(part: tuple[int, int, int], exits: list[Cell]) -> bool:
    """A margin goes all round. Past a maze that is filled from 0 and holds its exit, a bounds check is off by one."""
    return part[0] == 0 and bool(exits) and all(_beyond(part, cell) <= 0 for cell in exits)


def _is_margin_in_doubt(grid: ProgramGrid, part: tuple[int, int, int]) -> bool:
    """Whether it enters an unfilled margin, and ends before it shows whether it has a bounds check there."""
    if not _keeps_to_margin(grid, part):
        return False
    return all(_beyond(part, grid.indexing.cell(cell)) <= 0 for cell, _time in finished_cells(grid.trail))


def _shows_no_floor(grid: ProgramGrid, part: tuple[int, int, int]) -> bool:
    """Whether it runs out of the maze without crossing a value that the maze has, so that all of them seem walls."""
    first, rows, cols = part
    values = {grid.value(cell) for cell in product(range(first, rows), range(first, cols)) if cell != grid.start}
    has_left = any(_beyond(part, cell) > 0 for cell in grid.pushed) and not _keeps_to_margin(grid, part)
    return has_left and bool(grid.floors) and values.isdisjoint(grid.floors) and len(values & grid.walls) > 1


def _part_in_use(grid: ProgramGrid, exits: list[Cell]) -> tuple[int, int, int]:
    """An array may be far larger than its maze. The rest is blank or rubbish, and the search never looks at it."""
    rows = grid.rows
    whole = len(rows), max(map(len, rows))
    blank = rows[-1][-1] if rows[-1] else 0
    is_text = any(isinstance(value, str) and value not in EMPTY for value in grid.floors)
    blanks = EMPTY if is_text and blank in EMPTY else (blank,)
    filled = [(row, col) for row, line in enumerate(rows) for col, value in enumerate(line) if value not in blanks]
    if len(grid.counts) > MOST_KINDS:
        filled = [cell for cell, _value in _written(grid, 0, grid.trail.steps[0].time - 1)] or filled
    entered = [cell for cell in grid.pushed if grid.value(cell) is not None]
    looked = grid.looked if grid.tie else entered
    used = [*filled, *(entered if is_text else looked), *(cell for cell in exits if grid.value(cell) is not None)]
    box = [max((cell[axis] for cell in used), default=0) + 1 for axis in (0, 1)]
    is_snug = all(side - part <= SPARE for side, part in zip(whole, box, strict=True))
    # A search that stands at the edge and looks no further shows that the maze ends there.
    stops_short = any(cell[axis] + 1 == box[axis] < whole[axis] for cell in entered for axis in (0, 1))
    # So does a block that was filled with walls, for a maze to be carved from it.
    written = {cell for cell, _value in _written(grid, 0, grid.trail.steps[0].time - 1)}
    is_block = any(written == set(product(range(first, box[0]), range(first, box[1]))) for first in (0, 1))
    if is_snug and (blank in grid.walls or not (stops_short or is_block)) and not (is_text and blank in EMPTY):
        box = list(whole)
    return int(min(min(cell) for cell in used) == 1 and blank in EMPTY) if used else 0, box[0], box[1]
