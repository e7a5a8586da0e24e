"""Turns rows and nested lists into text, so that the file reader can read them too.

["S.#",      [[0, 0, 1],      [[False, True],
 "#.E"]       [1, 0, 0]]       [0.0, 1.0]]
"""

import os
from collections.abc import Iterable, Mapping, Set
from copy import copy
from functools import lru_cache

from game.formats.reader import read_text
from game.formats.source import LevelError, Options, Reading, Unreadable, check_size, unreadable
from game.library.arguments import wrong_type
from game.text import _, ngettext

EXAMPLE = "['S.#', '#.E'], [[0, 0, 1], [1, 0, 0]]"


def read_grid(grid: object, name: str, options: Options) -> Reading:
    if isinstance(grid, str):
        return read_text(grid, name, options)
    if isinstance(grid, os.PathLike):
        raise TypeError(_("parse takes the level itself; for a file, use load"))
    rows = _listed(grid)
    if all(isinstance(row, str) for row in rows):
        return read_text("\n".join(str(row).rstrip("\r\n") for row in rows), name, options)
    if not all(isinstance(row, Iterable) for row in rows):
        raise wrong_type("grid", EXAMPLE, grid)
    try:
        return _read_table(rows, name, options)
    except Unreadable as cause:
        raise LevelError(name, cause) from None


def _read_table(rows: list[object], name: str, options: Options) -> Reading:
    """A file may have a heading or blank lines around its grid. In a table every cell counts."""
    text, width = _table_text(rows)
    options = copy(options)
    options.moves = options.moves or 4  # a program's table may have no route, so do not ask about diagonals
    reading = read_text(text, name, options)
    if reading.format not in ("drawn", "bits") and (reading.level.rows, reading.level.cols) != (len(rows), width):
        message = _(
            "some rows or columns of this {rows}x{cols} grid hold no tiles; say what its cells mean with --legend",
            rows=len(rows),
            cols=width,
        )
        raise unreadable(message)
    return reading


def _listed(items: object) -> list[object]:
    """Returns the items as a list. An array or a data frame is converted without importing NumPy."""
    if hasattr(items, "__array__"):
        items = (items if hasattr(items, "tolist") else items.__array__()).tolist()
    if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping | Set):
        raise wrong_type("grid", EXAMPLE, items)
    return list(items)


def _table_text(rows: list[object]) -> tuple[str, int]:
    """The text, and the number of cells in a row."""
    lines = []
    width = len(first := _listed(rows[0]))
    check_size(len(rows), width)
    for number, row in enumerate([first, *rows[1:]], 1):
        cells = _listed(row)
        if len(cells) != width:  # in a file, a short first line could be taken for a heading
            message = ngettext(
                "this row has {count:,} cell, but the first row has {width:,}",
                "this row has {count:,} cells, but the first row has {width:,}",
                len(cells),
                width=width,
            )
            raise unreadable(message, number)
        lines.append(_line(cells, number))
    if all(len(line) == 2 * width - 1 for line in lines):  # each cell is one character
        lines = [line[::2] for line in lines]
    return "\n".join(lines), width


def _line(cells: list[object], number: int) -> str:
    try:
        return ",".join(map(_glyph, cells))
    except (TypeError, ValueError, OverflowError):
        column, cell = next((column, cell) for column, cell in enumerate(cells, 1) if not _is_cell(cell))
    message = _("a cell is a whole number, True, False or one character, not {cell:.40}", cell=repr(cell))
    raise unreadable(message, number, column)


def _is_cell(cell: object) -> bool:
    try:
        return bool(_glyph(cell))
    except (TypeError, ValueError, OverflowError):
        return False


@lru_cache(maxsize=256)
def _glyph(cell: str | bytes | float) -> str:
    if isinstance(cell, bytes):
        cell = cell.decode()
    if isinstance(cell, str):
        if len(cell) == 1 and cell not in ";\r\n":  # these would begin a comment or another row
            return cell
        cell = float(cell)
    if cell != int(cell):
        raise ValueError(cell)
    return str(int(cell))
