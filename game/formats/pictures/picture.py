"""Pictures of a grid maze. Clew guesses the colours, place and grid, and keeps a guess that the picture confirms."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from game.formats.pictures.colours import ColourMark
from game.formats.pictures.inks import PictureColours
from game.formats.pictures.masks import Mask, either, without
from game.formats.pictures.opening import open_picture
from game.formats.pictures.search import search, why_unread
from game.formats.pictures.shapes import count_gaps
from game.formats.pictures.sketch import Sketch
from game.formats.source import TextPosition, check_size, unreadable
from game.formats.text.legends import CLEW
from game.formats.text.table import LazyTable, Row, Table
from game.text import N_, _

GLYPHS = b"." + b"#" * 255
DARK_OR_LIGHT = N_("in this picture the walls may be the dark colour or the light one")
WALL_OR_FLOOR = N_("some lines or colours in this picture may be wall or floor")
WHICH_MARKS = N_("this picture has more than two marks, and any two may be the ends")
MOST_MARKS = 4
REDDER = 60  # by how much one mark must be redder than the other, to be the exit for that reason


def find_mazes(data: bytes) -> list[LazyTable]:
    """Returns one maze if the picture confirms it, or else the mazes that the user must choose from."""
    palette = PictureColours(open_picture(data))
    sketches = search(palette)
    if not sketches:
        raise unreadable(why_unread(palette))
    mazes: list[LazyTable] = []
    for sketch in sketches:
        question = DARK_OR_LIGHT if len(sketches) > 1 else WHICH_MARKS if sketch.is_clear else WALL_OR_FLOOR
        for walls in _possible_walls(sketch):
            mazes += [partial(_table, sketch, walls, marks, question) for marks in _possible_ends(sketch.marks, walls)]
    return mazes


def _possible_ends(marks: list[ColourMark], walls: Mask) -> list[Sequence[ColourMark]]:
    """Returns each set of marks that may be the ends.

    Exactly two marks are used first, and then two gaps in the outer wall. Otherwise a single mark is one end, and among
    a few marks any two may be the ends.
    """
    if len(marks) != 2 and (count_gaps(walls) == 2 or len(marks) > MOST_MARKS):
        return [[]]
    marks = sorted(marks, key=lambda mark: mark.cells[0])
    return list(combinations(marks, min(2, len(marks))))


def _possible_walls(sketch: Sketch) -> list[Mask]:
    if sketch.is_clear:
        return [sketch.walls]
    return [without(sketch.walls, sketch.unclear), either(sketch.walls, sketch.unclear)]


def _table(sketch: Sketch, walls: Mask, marks: Sequence[ColourMark], question: str) -> Table:
    cols, rows = sketch.size
    check_size(rows, cols)
    tiles = bytearray(walls.tobytes().translate(GLYPHS))
    for mark, glyph in zip(marks, _end_glyphs(marks), strict=False):
        row, col = mark.cells[0]
        tiles[row * cols + col] = glyph
    lines = [Row(tiles[at * cols : (at + 1) * cols].decode(), partial(_place, at)) for at in range(rows)]
    is_dark = sum(sketch.inks.wall) < sum(sketch.inks.floor)
    note = (
        N_("a picture of {rows}x{cols} tiles") if is_dark else N_("a picture of {rows}x{cols} tiles, with light walls")
    )
    return Table(lines, "picture", CLEW, notes=[_(note, rows=rows, cols=cols)], why_several=question)


def _place(row: int, index: int) -> TextPosition:
    return row + 1, index + 1


def _end_glyphs(marks: Sequence[ColourMark]) -> bytes:
    """The redder mark is the exit."""
    first, second = [*(mark.redness for mark in marks), 0, 0][:2]
    return b"ES" if first > second + REDDER else b"SE"
