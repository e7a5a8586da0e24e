"""The mazes that a program may be searching: readings of a file, or a grid in its own memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from game.follow.record import ProgramRecord, RecordedTable, TableRow
from game.formats.code.program import ProgramText
from game.formats.reader import read_bytes
from game.formats.source import LevelError, Options, Reading
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import _

MOST_KINDS = 8  # of value, in a grid that is a maze
SPARE = 2  # rows or columns of zeros that may still be a part of the maze


@dataclass(frozen=True)
class ProgramMaze:
    level: Level  # which may lack a start or an exit
    note: str  # how it was read
    is_sure: bool  # whether its exit is more than a guess
    format: str = "program"
    offset: int = 0  # 1 where the program keeps the first cell at [1][1]
    grid: str = ""  # the variable that holds it, if one does

    @property
    def is_from_memory(self) -> bool:
        return self.format == "program"

    def has_default_exit(self, source: str) -> bool:
        """Whether its exit is only the one that a matrix gets when nothing names one."""
        level = self.level
        is_last = self.format == "matrix" and level.tiles.rstrip(bytes([WALL])).endswith(bytes([EXIT]))
        return is_last and not any(ends[1] for ends in ProgramText(source).ends(level.rows, level.cols))

    @property
    def start(self) -> Cell | None:
        return next(self.level.find(START), None)

    def with_ends(self, start: Cell, exits: list[Cell]) -> Level:
        level = self.level
        tiles = bytearray(level.tiles.translate(bytes.maketrans(bytes([START, EXIT]), bytes([FLOOR, FLOOR]))))
        for (row, col), tile in (*((cell, EXIT) for cell in exits), (start, START)):
            tiles[row * level.cols + col] = tile
        return level.with_grid(level.rows, level.cols, bytes(tiles))


def read_mazes(data: bytes, name: str, options: Options) -> list[ProgramMaze]:
    """All the readings, where a command without a program would ask which is meant."""
    try:
        reading = read_bytes(data, name, options)
    except LevelError as error:
        if not error.readings:
            raise
        return [_offered(reading) for reading in error.readings]
    return [ProgramMaze(reading.level, reading.note, True, reading.format)]


def _offered(reading: Reading) -> ProgramMaze:
    note = _("of the ways to read the maze, the run fits {flags}", flags=reading.flags) if reading.flags else ""
    return ProgramMaze(reading.level, note, "--exit" not in reading.flags, reading.format)


class Grids:
    """A program's tables as they stood when its search began."""

    def __init__(self, record: ProgramRecord, time: int) -> None:
        self._record, self._time = record, time
        tables = [table for table in record.tables.values() if table.kind != "set"]
        self._grids = [(table, rows) for table in tables if len(rows := table.rows_at(time)) > 1]

    def holding(self, maze: ProgramMaze, start: Cell) -> ProgramMaze | None:
        """The maze with its place in the program's memory, if its walls are there."""
        for offset, (table, rows) in product((0, 1), self._grids):
            if _has_walls_of(maze.level, rows, offset, start):
                return replace(maze, offset=offset, grid=table.name)
        return None

    def mazes(self, pushed: list[Cell], source: str, options: Options) -> Iterator[ProgramMaze]:
        """The floor is what the search walks on, and the wall is the commonest other value."""
        for table, rows in self._grids:
            for height, width in self._sizes(table, rows, pushed):
                cells = list(product(range(height), range(width)))
                values = {cell: _value(rows, cell) for cell in cells}
                counts = Counter(values.values())
                walked = Counter(values[cell] for cell in set(pushed[1:]) if cell in values)
                if not walked or len(counts) < 2:
                    continue
                floor = max(walked, key=lambda value: (walked[value], counts[value]))
                wall = next(value for value, _count in counts.most_common() if value != floor)
                signs = [cell for cell in cells if counts[values[cell]] == 1 and values[cell] not in (floor, wall)]
                walls = {cell for cell in cells if values[cell] != floor and cell not in signs} - {pushed[0]}
                exits = list(options.exits) or [cell for cell in signs if cell != pushed[0]]
                named = [ends[1] for ends in ProgramText(source).ends(height, width) if ends[1]]
                note = _("the maze is {name} in the program's memory, with wall={wall!r}", name=table.name, wall=wall)
                margin = {cell for cell in cells if 0 in cell}
                is_from_1 = not any(values[cell] for cell in margin) and margin.isdisjoint(pushed)
                for solid in [walls, walls | margin][: 1 + is_from_1] if len(counts) <= MOST_KINDS else ():
                    for ends in [exits] if exits else [[cell] for cell in named] or [[]]:
                        tiles = bytes(WALL if cell in solid else EXIT if cell in ends else FLOOR for cell in cells)
                        is_sure = bool(options.exits) or len(exits or named) == 1
                        yield ProgramMaze(Level(height, width, tiles), note, is_sure, grid=table.name)

    def _sizes(self, table: RecordedTable, rows: list[TableRow], pushed: list[Cell]) -> list[tuple[int, int]]:
        """An array may be far larger than the maze in it, and hold rubbish in the rest."""
        whole = len(rows), max(map(len, rows))
        if whole[1] < 3:
            return []
        if table.kind == "list" and len(set(map(len, rows))) == 1 and max(whole) < 50:
            return [whole]
        written = [
            (row, col)
            for change in table.changes[1:]
            if change.time < self._time
            for row, pair in enumerate(zip(change.gone, change.new, strict=False), change.first)
            for col, (old, new) in enumerate(zip(*pair, strict=False))
            if old != new
        ]
        is_text = any(isinstance(value, str) for value in rows[0] + rows[1])
        filled = [(row, col) for row, line in enumerate(rows) for col, value in enumerate(line) if value not in (0, 10)]
        sizes = []
        for used in filter(None, (written if len(written) > 3 else [], filled)):
            used = used + [(row, col) for row, col in pushed if _value(rows, (row, col)) == 0 and not is_text]
            box = max(row for row, _col in used) + 1, max(col for _row, col in used) + 1
            if not is_text and all(side - part <= SPARE for side, part in zip(whole, box, strict=True)):
                sizes.append(whole)
            sizes.append(box)
        return [size for size in dict.fromkeys(sizes) if size[0] > 1 and size[1] > 2]


def _value(rows: list[TableRow], cell: Cell) -> int | str | None:
    row, col = cell
    return rows[row][col] if 0 <= row < len(rows) and 0 <= col < len(rows[row]) else None


def _has_walls_of(level: Level, rows: list[TableRow], offset: int, start: Cell) -> bool:
    if len(rows) < level.rows + offset or any(len(row) < level.cols + offset for row in rows[offset:][: level.rows]):
        return False
    is_wall: dict[int | str, bool] = {}
    for row in range(level.rows):
        for col, (tile, value) in enumerate(zip(level.row(row), rows[row + offset][offset:], strict=False)):
            is_end = tile in (START, EXIT) or (row + offset, col + offset) == start
            if not is_end and is_wall.setdefault(value, tile == WALL) != (tile == WALL):
                return False
    return True
