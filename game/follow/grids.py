"""The maze that a trail walks: the grid that the program reads, the part of it in use, and which values are walls."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from game.follow.indexing import FAR, PLAIN_INDEXINGS, Indexing, LookIndex, Tie
from game.follow.mazes import Clues, ProgramMaze
from game.follow.record import Lookup, ProgramRecord, RecordedTable, TableRow
from game.follow.trails.trail import FOREVER, Trail
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL

GridValue = int | str
MOST_KINDS = 14  # of value, in a grid that is a maze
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

    def value(self, cell: Cell) -> GridValue | None:
        row, col = cell
        return self.rows[row][col] if 0 <= row < len(self.rows) and 0 <= col < len(self.rows[row]) else None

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
        near = {(row + down, col + right) for row, col in self.pushed for down, right in product((-1, 0, 1), repeat=2)}
        if self.tie:
            index, steps = self.tie.index, self.trail.steps
            looks = index.looks[index.at(steps[0].time) : index.at(steps[-1].time) + 4]
            near &= set(map(self.indexing.looked_at, looks))
        return {cell for cell in near | self.pushed if self.value(cell) is not None}

    @cached_property
    def counts(self) -> Counter[GridValue]:
        return Counter(value for row in self.rows for value in row)

    @cached_property
    def floors(self) -> set[GridValue | None]:
        """The values of the cells that the search goes on from."""
        end, cell_of = self.trail.core[-1].time, self.indexing.cell
        moves = [(cell_of(cell), cell_of(step.cell)) for cell, step in self.trail.moves if step.time <= end]
        sources = {cell for cell, _to in moves} - {self.start} or {to for _cell, to in moves[:1]}
        if self.trail.coherence < 0.9:
            sources = {to for _cell, to in moves[:1]} | (sources if len(sources) > 20 else set())
        return set(map(self.value, sources))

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
        grid = ProgramGrid(table.name, _rows(table, trail, tie.indexing.width), tie.indexing, trail, tie, table)
        is_itself = table.name == trail.name and trail.kind in ("container", "reordered")
        is_uniform = len(set(map(grid.value, grid.looked - {grid.start}))) == 1 and len(grid.pushed) > 1
        is_blank = is_uniform and grid.value(grid.start) in grid.walls  # costs, of which only the start's is set
        is_carved = is_uniform and trail.kind == "marks" and trail.name == table.name  # a maze that is being made
        if is_itself or is_blank or is_carved or (trail.kind == "marks" and _is_a_later_maze(record, tie.index)):
            continue
        if _gives_the_reads(grid, tie) and grid.walls and not _is_being_made(grid):
            grids.append(grid)
    return max(grids, key=lambda grid: (_walls_met(grid), grid.tie and grid.tie.index.name == grid.name), default=None)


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
    return None


def _large_tables(record: ProgramRecord) -> Iterator[RecordedTable]:
    for table in record.tables.values():
        if table.kind != "set" and (len(table.rows) > 5 or (len(table.rows) > 1 and len(table.rows[0]) > 2)):
            yield table


def _rows(table: RecordedTable, trail: Trail, width: int) -> list[TableRow]:
    rows = table.rows_at(trail.steps[0].time)
    if not width:
        return rows
    flat = [value for row in rows for value in row]
    return [tuple(flat[at : at + width]) for at in range(0, len(flat) - width + 1, width)]


def _gives_the_reads(grid: ProgramGrid, tie: Tie) -> bool:
    """Whether the grid agrees with the search's first read of each cell. Only a mark may make one differ."""
    first: dict[Cell, GridValue] = {}
    begin, end = (tie.index.at(grid.trail.core[at].time) for at in (0, -1))
    is_grid = len(grid.rows) > 1 and any(len(row) > 1 for row in grid.rows)
    for look in tie.index.looks[begin : end + 2] if is_grid else ():
        if look.value is not None and grid.value(cell := tie.indexing.looked_at(look)) is not None:
            first.setdefault(cell, look.value)
    first.pop(grid.start, None)
    others = {(cell, code(value)) for cell, value in first.items() if code(grid.value(cell)) != code(value)}
    if 2 * len(others) >= len(first):
        return False
    return not others or others <= {
        (cell, code(new)) for cell, new in _written(grid, grid.trail.steps[0].time, FOREVER)
    }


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
        (divmod(row * len(pair[0]) + col, width) if width else (row, col), new)
        for change in (table.changes[1:] if table else ())
        if begin <= change.time <= end
        for row, pair in enumerate(zip(change.gone, change.new, strict=False), change.first)
        for col, (old, new) in enumerate(zip(*pair, strict=False))
        if old != new
    }


def code(value: GridValue | None) -> GridValue | None:
    """C compares a character as its number."""
    return ord(value) if isinstance(value, str) and len(value) == 1 else value


def board_of(record: ProgramRecord, grid: ProgramGrid, clues: Clues, exits: list[Cell]) -> GridLevel | None:
    """`exits` are in the grid's indexes. They belong to the part in use, even if the search never came near."""
    held = [(maze, offset) for offset in (0, 1) for maze in clues.mazes if grid.holds(maze.level, offset)]
    for maze, offset in held:
        level, board = maze.level, GridLevel(grid, maze.level, offset, maze)
        is_wall = [grid.value((row + offset, col + offset)) in grid.walls for row, col in level.find(WALL)]
        is_inside = all(board.from_grid(cell) in level for cell in grid.pushed)
        if clues.is_given and (2 * sum(is_wall) >= len(is_wall) or all(other is maze for other, _at in held)):
            return board
        if (is_wall or not grid.table) and is_inside:
            board.level = _level(grid, offset, level.rows, level.cols)
            return board
    offset, rows, cols = _part_filled_in(record, grid) or _part_in_use(grid, exits)
    kinds = {grid.value(cell) for cell in product(range(offset, rows), range(offset, cols))}
    if len(kinds) > MOST_KINDS or min(rows, cols) - offset < 2:
        return None
    return GridLevel(grid, _level(grid, offset, rows - offset, cols - offset), offset, None)


def _level(grid: ProgramGrid, offset: int, rows: int, cols: int) -> Level:
    values = map(grid.value, product(range(offset, offset + rows), range(offset, offset + cols)))
    return Level(rows, cols, bytes(WALL if value is None or value in grid.walls else FLOOR for value in values))


def _part_filled_in(record: ProgramRecord, grid: ProgramGrid) -> tuple[int, int, int] | None:
    """The last rectangle that was written cell by cell before the search, and not with one value."""
    writes = record.writes.get(grid.tie.index.base, []) if grid.tie else []
    runs: list[list[Lookup]] = []
    for write in writes[: bisect_left(writes, (grid.trail.steps[0].time,))]:
        if not runs or write.key <= runs[-1][-1].key:
            runs.append([])
        runs[-1].append(write)
    for run in reversed(runs):
        (top, left), (bottom, right) = run[0].key, run[-1].key
        is_rectangle = top == left <= 1 and len(run) == (bottom + 1 - top) * (right + 1 - left) > 3
        # A search may use an open margin on purpose. One that goes further has no bounds check.
        beyond = max(max(top - row, row - bottom, left - col, col - right) for row, col in grid.pushed)
        runs_off = beyond > 1 or any(min(cell) < 0 for cell in grid.pushed)
        is_its_maze = beyond <= 0 or (runs_off and grid.start in {write.key for write in run})
        if is_rectangle and len({write.value for write in run}) > 1 and is_its_maze:
            return top, bottom + 1, right + 1
    return None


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
    if is_snug and (blank in grid.walls or not stops_short) and not (is_text and blank in EMPTY):
        box = list(whole)
    return int(min(min(cell) for cell in used) == 1 and blank in EMPTY) if used else 0, box[0], box[1]
