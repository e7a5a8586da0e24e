"""Reports a grid of objects as one plain grid for each field, and a dict of cells as a plain grid of its values."""

from __future__ import annotations

from itertools import islice
from typing import Any

from game.follow.recorders.python.values import atom, attributes, is_record
from game.follow.recorders.report import MOST_FIELDS, Report, difference


def _fields(cell: Any) -> dict[str, Any]:
    return cell if type(cell) is dict else attributes(cell) if is_record(cell) else {}


def _value(value: Any) -> int | str:
    own = atom(value)
    return "None" if own is None else own


def _is_cell(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and type(key[0]) is type(key[1]) is int


class PlainGrids:
    def __init__(self, report: Report) -> None:
        self._add = report.add
        self._rows: dict[str, list[list[int | str]]] = {}  # as last reported, by key
        self._shapes: dict[int, tuple[int, int]] = {}  # of each dict that is a grid: its row's axis, and its width
        self.row_of_cell: dict[int, list[Any]] = {}  # by the object's id

    def objects_changed(self, key: int, name: str, grid: list[Any], first: int, count: int) -> None:
        """`count` rows from `first` are new. A list of paths is no grid: its rows begin with the same object."""
        if len(grid) < 2 or type(grid[0]) is not list or type(grid[1]) is not list or not (grid[0] and grid[1]):
            return
        if grid[0][0] is grid[1][0]:
            return
        fields = [field for field, value in _fields(grid[0][0]).items() if atom(value) is not None]
        for field in fields[:MOST_FIELDS]:
            rows = list(self._rows.get(f"{key}.{field}", ()))
            changed = range(first, first + count) if len(rows) == len(grid) else range(len(grid))
            rows = (rows + [[]] * len(grid))[: len(grid)]
            for index in changed:
                row = grid[index] if type(grid[index]) is list else []
                rows[index] = [_value(_fields(cell).get(field)) for cell in row]
                self.row_of_cell.update(dict.fromkeys(map(id, row), row))
            self._report(f"{key}.{field}", f"{name}.{field}", rows)

    def dict_changed(self, key: int, name: str, cells: dict[Any, Any], cell: Any) -> None:
        """A dict is a grid once its keys fill a rectangle from (0, 0), which ends at the `cell` that was just set."""
        if not _is_cell(cell) or atom(cells.get(cell)) is None:
            return
        if min(cell) > 0 and len(cells) == (cell[0] + 1) * (cell[1] + 1):
            axis = int(next(islice(cells, 1, None)) == (1, 0))  # Text is read row by row, so these keys are (x, y).
            rows = [self._dict_row(cells, row, axis, cell[1 - axis] + 1) for row in range(cell[axis] + 1)]
            if not any("None" in row for row in rows):
                self._shapes[key] = axis, len(rows[0])
                self._report(f"{key}.", name, rows)
        elif key in self._shapes:
            (axis, width), rows = self._shapes[key], list(self._rows[f"{key}."])
            if 0 <= cell[axis] < len(rows):
                rows[cell[axis]] = self._dict_row(cells, cell[axis], axis, width)
                self._report(f"{key}.", name, rows)

    def _dict_row(self, cells: dict[Any, Any], row: int, axis: int, width: int) -> list[int | str]:
        return [_value(cells.get((col, row) if axis else (row, col))) for col in range(width)]

    def _report(self, key: str, name: str, rows: list[list[int | str]]) -> None:
        old, self._rows[key] = self._rows.get(key, []), rows
        if old != rows:
            first, last = difference(old, rows)
            self._add("rows", key, name, "list", first, len(old) - first - last, rows[first : len(rows) - last])
