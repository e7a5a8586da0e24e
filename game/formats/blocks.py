"""Spaces and blank lines in and around the rows: which are cells, and which would join two mazes."""

from itertools import groupby, pairwise

from game.formats.grid import Row
from game.formats.legends import Legend
from game.formats.source import check_size, unreadable
from game.text import _


def tidy_rows(rows: list[Row], legend: Legend) -> list[Row]:
    """The rows of the one maze. `rows` may begin and end with rows of spaces."""
    blocks = [list(block) for filled, block in groupby(rows, lambda row: bool(row.cells.strip())) if filled]
    trimmed = [row.stripped() for block in blocks for row in block]
    framed = _is_framed(trimmed, legend)
    double_spaced = len(blocks) > 2 and all(len(block) == 1 for block in blocks)
    if len(blocks) > 1 and not double_spaced:
        _refuse_several(blocks, legend, framed)
    if " " not in legend.floor:
        return trimmed
    if framed and len({row.place(0)[1] for row in trimmed[1:]}) == 1:
        return trimmed  # what lies outside a closed wall is no part of the maze
    width = max(len(row.cells) for block in blocks for row in block)
    if double_spaced:
        rows = [block[0] for block in blocks]
    typed = [at for at, row in enumerate(rows) if row.cells.strip() or len(row.cells) == width]
    rows = rows[typed[0] : typed[-1] + 1]
    check_size(len(rows), width)
    return [Row(row.cells[:width].ljust(width), row.place) for row in rows]


def _is_wall(cells: str, legend: Legend) -> bool:
    return not cells.strip().strip(legend.wall)


def _is_framed(rows: list[Row], legend: Legend) -> bool:
    sides = "".join(row.cells[0] + row.cells[-1] for row in rows)
    same_width = len({len(row.cells) for row in rows}) == 1
    return same_width and _is_wall(rows[0].cells + sides + rows[-1].cells, legend)


def _refuse_several(blocks: list[list[Row]], legend: Legend, framed: bool) -> None:
    starts = [sum(row.cells.count(glyph) for row in block for glyph in legend.start) for block in blocks]
    back_to_back = any(_is_wall(one[-1].cells + other[0].cells, legend) for one, other in pairwise(blocks))
    alike = len({len(block) for block in blocks}) == 1 and len(blocks[0]) > 1 and " " not in legend.floor
    if back_to_back or sum(map(bool, starts)) > 1 or (not framed and (alike or not any(starts))):
        message = _(
            "a second grid begins here, after a blank line: a file holds one maze, not several; "
            "if they are one, remove the blank line"
        )
        raise unreadable(message, blocks[1][0].line)
