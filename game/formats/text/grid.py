"""A table of cells and a legend make a grid of tiles."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from game.formats.source import Fault, TextPosition, check_size
from game.formats.text.legends import CLEW, PACMAN, CustomLegend, Legend
from game.formats.text.table import Row, Table
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT
from game.text import N_, _, ngettext

MOST_FAULTS = 200
UNKNOWN_TILE = N_("unknown tile {tile!r}")
LEGEND_ADVICE = N_(
    "unknown tile {tile!r}; if the file has its own characters, name its wall, floor, start and exit with --legend"
)


class Grid:
    """The tiles of a table under one legend. Problems are collected in `faults`, and the rest is still read."""

    def __init__(self, table: Table, legend: Legend, custom: CustomLegend) -> None:
        self.legend = legend
        self.rows = [row.stripped() for row in table.rows] if table.legend else _tidy_rows(table.rows, legend)
        cols = Counter(len(row.cells) for row in self.rows).most_common(1)[0][0]
        check_size(len(self.rows), cols)
        text = "".join(row.cells[:cols].ljust(cols, legend.floor[0]) for row in self.rows)
        self.used = "".join(glyph for glyph in legend.glyphs if glyph in text)
        is_own = legend == CLEW and ("#" in text or "." in text) and len(text) - sum(map(text.count, self.used)) < 3
        advice = UNKNOWN_TILE if is_own or table.legend else LEGEND_ADVICE
        self.faults = [*table.faults, *islice(self._row_faults(cols, advice, custom), MOST_FAULTS)]
        tiles = legend.tiles
        # An unknown glyph outside ASCII becomes "?", and then floor like the rest.
        known = text.translate(str.maketrans({"?": "."} | tiles)).encode("ascii", "replace")
        table_of_tiles = bytearray(b"." * 256)
        for tile in map(ord, tiles.values()):
            table_of_tiles[tile] = tile
        self.level = Level(len(self.rows), cols, known.translate(table_of_tiles))
        if legend == PACMAN and (food := self.level.features.count(EXIT)) > 1:
            message = _(
                "this Pacman layout has {count} pieces of food; Clew reads one with a single piece, as the exit",
                count=food,
            )
            self.faults.append(Fault(message, *self.locate(next(islice(self.level.find(EXIT), 1, None)))))

    def locate(self, cell: Cell) -> TextPosition:
        return self.rows[cell[0]].place(cell[1])

    def _row_faults(self, cols: int, about_unknown: str, custom: CustomLegend) -> Iterator[Fault]:
        unknown = re.compile(rf"([^{re.escape(self.legend.glyphs)}])\1*+")
        for row in self.rows:
            if len(row.cells) == cols and not unknown.search(row.cells):
                continue
            for match in unknown.finditer(row.cells):  # a run of one character is one fault
                yield Fault(_(about_unknown, tile=custom.written(match[1])), *row.place(match.start()))
                about_unknown = UNKNOWN_TILE
            if len(row.cells) != cols:
                message = ngettext(
                    "line {line} has {count} cell where the others have {cols}",
                    "line {line} has {count} cells where the others have {cols}",
                    len(row.cells),
                    line=row.line,
                    cols=cols,
                )
                yield Fault(message, *row.place(min(len(row.cells), cols)))


def _tidy_rows(rows: list[Row], legend: Legend) -> list[Row]:
    """Removes the spaces and blank lines that are not cells. `rows` may begin and end with rows of spaces."""
    typed = [at for at, row in enumerate(rows) if row.cells.strip()]
    trimmed = [rows[at].stripped() for at in typed]
    if " " not in legend.floor:
        return trimmed
    if _is_framed(trimmed, legend) and len({row.place(0)[1] for row in trimmed[1:]}) == 1:
        return trimmed  # what lies outside a closed wall is no part of the maze
    width = max(len(rows[at].cells) for at in typed)
    if len(typed) > 2 and not set(typed) & {at + 1 for at in typed}:  # double-spaced
        rows = [rows[at] for at in typed]
    kept = [at for at, row in enumerate(rows) if row.cells.strip() or len(row.cells) == width]
    rows = rows[kept[0] : kept[-1] + 1]
    check_size(len(rows), width)
    return [row.with_cells(row.cells[:width].ljust(width)) for row in rows]


def _is_framed(rows: list[Row], legend: Legend) -> bool:
    sides = "".join(row.cells[0] + row.cells[-1] for row in rows)
    same_width = len({len(row.cells) for row in rows}) == 1
    return same_width and not (rows[0].cells + sides + rows[-1].cells).strip(legend.wall)
