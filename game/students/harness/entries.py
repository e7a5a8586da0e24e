"""Finding the cell in an entry of a student's stack or queue."""

from collections.abc import Iterator
from typing import Any

from game.maze.level import Cell
from game.text import _

DEPTH = 3  # as in (cost, Node(cell))
CellAccess = tuple[int | str, ...]  # the way to a cell inside an entry


class EntryReader:
    """An entry is a cell, a cell with more after it, such as (cell, di), or a path from the start.

    It may also have more before its cell, as (cost, cell) and (f, g, row, col) do. The first entry then shows where
    the cell is, since that must be the start.
    """

    def __init__(self, start: Cell) -> None:
        self._start = start
        self._keys: list[CellAccess] | None = None  # where the cell may be; an empty list if it comes first
        self._source = start

    def pushed(self, entry: Any, has_priority: bool = False) -> Cell:
        if self._keys is None:
            self._keys = self._keys_of_start(entry, has_priority)
        elif len(self._keys) > 1:
            cells, (row, col) = dict(self._cells_in(entry)), self._source
            beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            self._keys = [key for key in self._keys if cells.get(key) in beside] or self._keys
        return self.cell(entry)

    def popped(self, entry: Any) -> Cell:
        self._source = self.cell(entry)
        return self._source

    def cell(self, entry: Any) -> Cell:
        if self._keys:
            cells = dict(self._cells_in(entry))
            if cell := next((cells[key] for key in self._keys if key in cells), None):
                return cell
        return position(entry[-1]) if isinstance(entry, list) and self._is_path(entry) else cell_in(entry)

    def _keys_of_start(self, entry: Any, has_priority: bool) -> list[CellAccess]:
        try:
            if not has_priority and self.cell(entry) == self._start:
                return []
        except TypeError:
            pass
        return [key for key, cell in self._cells_in(entry) if cell == self._start]

    def _is_path(self, entry: Any) -> bool:
        return bool(entry) and is_cell(entry[0]) and is_cell(entry[-1]) and position(entry[0]) == self._start

    def _cells_in(self, entry: Any, depth: int = DEPTH) -> Iterator[tuple[CellAccess, Cell]]:
        """Yields each cell in the entry, with the way to reach it. The likeliest cell comes first."""
        parts = entry if isinstance(entry, tuple | list) else list(getattr(entry, "__dict__", {}).values())
        if parts is entry and self._is_path(entry):
            yield ("path",), position(entry[-1])
            if len(entry) > DEPTH:
                return
        elif parts is not entry and hasattr(entry, "row") and hasattr(entry, "col"):
            yield ("fields",), position(entry)
        for place, part in enumerate(parts if depth > 1 else ()):
            yield from (((place, *key), cell) for key, cell in self._cells_in(part, depth - 1))
        for place in reversed(range(len(parts) - 1)):
            if is_cell(pair := parts[place : place + 2]):
                yield (place,), position(pair)


def cell_in(entry: object) -> Cell:
    return position(entry[0] if isinstance(entry, tuple | list) and entry and is_cell(entry[0]) else entry)


def position(cell: Any) -> Cell:
    if is_cell(cell):
        return int(cell[0]), int(cell[1])
    if isinstance(getattr(cell, "row", None), int) and isinstance(getattr(cell, "col", None), int):
        return cell.row, cell.col
    raise TypeError(_("a cell is a (row, col) tuple, not {cell!r}", cell=cell))


def is_cell(cell: object) -> bool:
    return isinstance(cell, tuple | list) and len(cell) >= 2 and isinstance(cell[0], int) and isinstance(cell[1], int)
