"""A grid as it was typed, and the way from there to a Level."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.formats.source import Fault, Place, check_size, unreadable
from game.maze.level import Cell
from game.text import N_, _, ngettext

MOST_FAULTS = 200
UNKNOWN_TILE = N_("unknown tile {tile!r}")


class Line(NamedTuple):
    number: int
    text: str


def sampled(lines: list[Line]) -> list[str]:
    """Enough of the lines that are not blank, from top to bottom, to tell how a file is written."""
    return [text for _number, text in lines[:: len(lines) // 40 + 1] if text.strip()]


class Row(NamedTuple):
    """One character a cell, and where each of them stands in the file."""

    cells: str
    place: Callable[[int], Place]

    @classmethod
    def typed(cls, line: Line) -> "Row":
        return cls(line.text, partial(_typed_place, line.number))

    @property
    def line(self) -> int:
        return self.place(0)[0]

    def cut(self, first: int, end: int | None = None) -> "Row":
        return Row(self.cells[first:end], partial(_shifted, self.place, first) if first else self.place)

    def stripped(self) -> "Row":
        return self.cut(len(self.cells) - len(self.cells.lstrip()), len(self.cells.rstrip()))


def _typed_place(line: int, index: int) -> Place:
    return line, index + 1


def _shifted(place: Callable[[int], Place], by: int, index: int) -> Place:
    return place(index + by)


class Grid:
    """What a format makes of a file. The formats add to `notes` and `faults` as they go."""

    def __init__(self) -> None:
        self.format = "clew"
        self.notes: list[str] = []
        self.faults: list[Fault] = []
        self.settings: dict[str, object] = {}
        self.rows: list[Row] = []
        self.cols = 0
        self.tiles = b""
        self.guesses_digits = False  # whether it is made of 0s and 1s, and nothing says which is the wall
        self.marks_ends = True  # whether the file's own way of writing has marks for the start and the exit

    def locate(self, cell: Cell) -> Place:
        return self.rows[cell[0]].place(cell[1])

    def fill(self, rows: list[Row], tiles: dict[str, str], first_unknown: str = UNKNOWN_TILE) -> None:
        """Turn the rows into tiles. What is wrong goes to `faults`, and the rest is still read.

        `first_unknown` is the message for the first unknown tile, which may give advice.
        """
        if not rows:
            raise unreadable(_("there is no grid"))
        self.rows = rows
        self.cols = cols = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        check_size(len(rows), cols)
        unknown = re.compile(rf"([^{re.escape(''.join(tiles))}])\1*+")
        self.faults += islice(self._row_faults(unknown, first_unknown), MOST_FAULTS)
        floor = next(glyph for glyph, tile in tiles.items() if tile == ".")
        text = "".join(row.cells[:cols].ljust(cols, floor) for row in rows)
        # An unknown glyph outside ASCII becomes "?", and then floor like the rest.
        known = text.translate(str.maketrans({"?": "."} | tiles)).encode("ascii", "replace")
        self.tiles = known.translate(bytes(tile if chr(tile) in tiles.values() else ord(".") for tile in range(256)))

    def _row_faults(self, unknown: re.Pattern[str], about_unknown: str) -> Iterator[Fault]:
        for row in self.rows:
            for match in unknown.finditer(row.cells):  # a run of one character is one fault
                yield Fault(_(about_unknown, tile=match[1]), *row.place(match.start()))
                about_unknown = UNKNOWN_TILE
            if len(row.cells) != self.cols:
                message = ngettext(
                    "line {line} has {count} cell where the others have {cols}",
                    "line {line} has {count} cells where the others have {cols}",
                    len(row.cells),
                    line=row.line,
                    cols=self.cols,
                )
                yield Fault(message, *row.place(min(len(row.cells), self.cols)))
