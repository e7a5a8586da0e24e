"""Mazes with a number for each cell, whose four bits are its sides: one hex digit, or 0 to 15 with separators.

D3        Mostly north is 1, east 2, south 4 and west 8, and a set bit is a wall. Any other order is found too, since
D6        neighbours must agree about the wall between them.

0,0       The entry and the exit may follow, as x,y.
1,1       Or two cells have a higher bit as well, such as 16 for the entry and 32 for the exit.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby, islice, pairwise, permutations

from game.formats.source import unreadable
from game.formats.text import thin_walls
from game.formats.text.legends import CLEW, CustomLegend
from game.formats.text.margins import ends_from_numbers
from game.formats.text.page import Line, filled, sampled
from game.formats.text.table import Ends, LazyTable, Table
from game.formats.text.thin_walls import EAST, NORTH, SOUTH, WEST, side_of
from game.maze.level import Cell
from game.text import _

HEX = bytes.maketrans(b"0123456789ABCDEFabcdef", bytes([*range(16), *range(10, 16)]))
PACKED = re.compile(r"[0-9A-Fa-f]{2,}+")
SPLIT = re.compile(r"(?:(?:[1-9][0-9]|[0-9A-Fa-f])(?:[ \t,;]++|$)){2,}+")
PAIR = re.compile(r"\D{0,20}(\d{1,9})\D{1,6}(\d{1,9})\D{0,20}")
NO_ROW = re.compile(r"^[NESW]+$|^\D*\d+[ ,x]+\d+\D*$|[g-z]{3}")  # a route, a pair or a word
GAPS = 2
FEWEST_MARKED = 9  # a maze with marks needs this many cells, since fewer can agree by chance
FEW_VALUES, MANY_VALUES = 5, 7  # more than a matrix of walls, floor and ends has


def find_mazes(lines: list[Line], custom: CustomLegend) -> list[LazyTable]:
    sample = [text[:200].strip() for text in sampled(lines)]
    is_like_bits = any(re.search("[4-9A-Fa-f]|1[0-5][ \t,;]", text) for text in sample if _cells(text))
    if custom.roles or not is_like_bits:
        return []
    lines = filled(lines)
    values = [_cells(line.text.strip()) for line in lines]
    first, end = _largest_block(values)
    while end - first > 2 and len(values[first]) == 2 and "," in (last := lines[end - 1].text) and PAIR.fullmatch(last):
        end -= 1  # coordinates under a maze that is two cells wide
    rows, numbers = values[first:end], [line.number for line in lines[first:end]]
    area = len(rows) * len(rows[0])
    if not area or len(rows) < 2 or len(set(b"".join(rows[:50]))) < min(FEW_VALUES, area - 1):
        return []  # a few digits can agree by chance
    marks = list(islice(_marks(rows), 3))
    if marks and (len(marks) > 2 or area < FEWEST_MARKED):
        return []
    outside = [line.text.strip() for line in lines[:first] + lines[end:]]
    widths = [len(text) for text in outside if not NO_ROW.search(text)]
    if len(lines[first].text.strip()) in widths or len(widths) >= len(rows):
        return []  # it is part of some other grid, or the numbers beside one
    sides = [_sides(bits, is_open) for is_open in (False, True) for bits in permutations((1, 2, 4, 8))]
    closed = [table for table in sides if _is_closed(rows, table)]
    for table in closed:
        cells = [row.translate(table) for row in rows]
        if thin_walls.first_disagreement(cells) is None:
            return [partial(_table, cells, numbers, lines[end:], sorted(marks))]
    if closed and len(set(b"".join(rows[:50]))) >= MANY_VALUES:
        at = thin_walls.first_disagreement([row.translate(closed[0]) for row in rows]) or 0
        raise unreadable(
            _("these look like wall bits, but two cells disagree about the wall between them"), numbers[at]
        )
    return []


def _marks(rows: list[bytes]) -> Iterator[tuple[int, Cell]]:
    """The bits above the four sides, for each cell that has any."""
    for row, values in enumerate(rows):
        yield from ((mark[0][0] >> 4, (row, mark.start())) for mark in re.finditer(rb"[^\0-\x0f]", values))


def _largest_block(rows: list[bytes]) -> tuple[int, int]:
    """Where the run of rows of one length that has the most cells begins and ends."""
    ends = accumulate((len(list(run)) for _width, run in groupby(rows, len)), initial=0)
    return max(pairwise(ends), key=lambda span: (span[1] - span[0]) * len(rows[span[0]]))


def _cells(text: str) -> bytes:
    if PACKED.fullmatch(text):
        return text.encode().translate(HEX)
    if SPLIT.fullmatch(text):
        return bytes(int(word, 16 if len(word) == 1 else 10) for word in re.findall(r"\w+", text))
    return b""


def _sides(bits: tuple[int, ...], is_open: bool) -> bytes:
    """Returns a table that translates the file's numbers to those of `thin_walls`.

    `bits` are the file's bits for north, east, south and west.
    """
    named = list(zip(bits, (NORTH, EAST, SOUTH, WEST), strict=True))
    return bytes(sum(side for bit, side in named if bool(value & bit) != is_open) for value in range(16)) * 16


def _is_closed(rows: list[bytes], table: bytes) -> bool:
    edges = {
        NORTH: rows[0],
        SOUTH: rows[-1],
        WEST: bytes(row[0] for row in rows),
        EAST: bytes(row[-1] for row in rows),
    }
    return sum(side_of(edge.translate(table), side).count(b".") for side, edge in edges.items()) <= GAPS


def _table(cells: list[bytes], line_numbers: list[int], below: list[Line], marks: list[tuple[int, Cell]]) -> Table:
    table = Table(thin_walls.tile_rows(cells, line_numbers), "bits", CLEW)
    table.notes.append(_("wall bits, as {rows}x{cols} tiles", rows=len(table.rows), cols=len(table.rows[0].cells)))
    pairs = [(line, pair) for line in below if (pair := PAIR.fullmatch(line.text))]
    if marks:
        ends = [thin_walls.tile_of(cell) for _bits, cell in marks]
        table.ends = [Ends(*ends)] if len(ends) == 2 else [Ends(ends[0]), Ends(None, ends[0])]
    elif len(pairs) == 2:
        numbers = [int(number) for _line, pair in pairs for number in pair.groups()]
        ways = ends_from_numbers(numbers)
        if "," in pairs[0][0].text:
            ways = ways[1:2]  # x,y from 0
        table.ends = [Ends(*(cell and thin_walls.tile_of(cell) for cell in ends)) for ends in ways]
        table.ends_line = pairs[0][0].number
    return table
