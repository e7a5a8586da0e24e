"""Turns cells with a wall or an opening on each side into tiles. N cells a side become 2N+1 tiles."""

from functools import partial

from game.formats.source import TextPosition, check_size
from game.formats.text.table import Row
from game.maze.level import Cell

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_GLYPHS = {side: bytes(b".#"[bool(walls & side)] for walls in range(256)) for side in (NORTH, EAST, SOUTH, WEST)}


def side_of(cells: bytes, side: int) -> bytes:
    """For each cell, "#" if it has a wall on that side, and else "."."""
    return cells.translate(_GLYPHS[side])


def tile_rows(cells: list[bytes], line_numbers: list[int]) -> list[Row]:
    """Each byte of `cells` is the sum of a cell's walls."""
    check_size(2 * len(cells) + 1, width := 2 * len(cells[0]) + 1)

    def across(row: bytes, side: int) -> bytearray:
        tiles = bytearray(b"#") * width
        tiles[1::2] = side_of(row, side)
        return tiles

    rows = []
    for row, number in zip(cells, line_numbers, strict=True):
        middle = bytearray(b".") * width
        middle[::2] = side_of(row[:1], WEST) + side_of(row, EAST)
        rows += [Row(tiles.decode(), partial(_place, number)) for tiles in (across(row, NORTH), middle)]
    return [*rows, Row(across(cells[-1], SOUTH).decode(), partial(_place, line_numbers[-1]))]


def _place(line: int, index: int) -> TextPosition:
    return line, index // 2 + 1


def tile_of(cell: Cell) -> Cell:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def first_disagreement(cells: list[bytes]) -> int | None:
    """The first row in which a cell and its neighbour differ about the wall between them."""
    for at, row in enumerate(cells):
        if side_of(row[:-1], EAST) != side_of(row[1:], WEST):
            return at
        if at and side_of(cells[at - 1], SOUTH) != side_of(row, NORTH):
            return at
    return None
