"""The CSV files of the pyamaze package: a line for each cell, counted from 1, with 1 for an open side.

  cell  ,E,W,N,S
"(1, 1)",1,0,0,0
"(2, 1)",1,0,0,0

Its agent walks from the last cell to (1, 1).
"""

import re
from functools import partial

from game.formats.source import check_size, unreadable
from game.formats.text import thin_walls
from game.formats.text.legends import CLEW, CustomLegend
from game.formats.text.page import Line, filled
from game.formats.text.table import Ends, LazyTable, Table
from game.text import _

SIDES = {"n": thin_walls.NORTH, "e": thin_walls.EAST, "s": thin_walls.SOUTH, "w": thin_walls.WEST}
NUMBER = re.compile(r"(\d{1,9})(?:\.0+)?")


def find_mazes(lines: list[Line], _custom: CustomLegend) -> list[LazyTable]:
    for at, line in enumerate(lines[:10]):
        words = re.findall(r"\w+", line.text[:80].lower())
        if words[:1] == ["cell"] and sorted(words[1:]) == sorted(SIDES):
            return [partial(_table, filled(lines[at + 1 :]), [SIDES[word] for word in words[1:]])]
    return []


def _table(lines: list[Line], sides: list[int]) -> Table:
    walls: dict[tuple[int, int], int] = {}
    line_of_row: dict[int, int] = {}
    for line in lines:
        numbers = list(map(int, NUMBER.findall(line.text[:200])))
        if not line.text.strip(" \t,;`"):  # an empty row, or the end of a Markdown block
            continue
        if len(numbers) != 6 or min(numbers[:2]) < 1 or max(numbers[2:]) > 1:
            raise unreadable(_("a line of a pyamaze file has a cell and four sides, each 0 or 1"), line.number)
        row, col, *ways = numbers
        here = sum(side for side, is_open in zip(sides, ways, strict=True) if not is_open)
        if walls.setdefault((row, col), here) != here:
            raise unreadable(_("this cell is listed twice, with other sides"), line.number)
        line_of_row.setdefault(row, line.number)
    if not walls:
        raise unreadable(_("there is no grid"))
    rows, cols = max(line_of_row), max(col for _row, col in walls)
    check_size(2 * rows + 1, 2 * cols + 1)
    try:
        cells = [bytes(walls[row, col] for col in range(1, cols + 1)) for row in range(1, rows + 1)]
    except KeyError as missing:
        raise unreadable(_("this pyamaze file has no line for the cell {cell}", cell=missing.args[0])) from None
    if (at := thin_walls.first_disagreement(cells)) is not None:
        raise unreadable(
            _("two cells of row {row} disagree about the wall between them", row=at + 1), line_of_row[at + 1]
        )
    table = Table(thin_walls.tile_rows(cells, [line_of_row[row + 1] for row in range(rows)]), "pyamaze", CLEW)
    table.notes.append(_("a pyamaze file, as {rows}x{cols} tiles", rows=2 * rows + 1, cols=2 * cols + 1))
    table.ends = [Ends(thin_walls.tile_of((rows - 1, cols - 1)), thin_walls.tile_of((0, 0)))]
    return table
