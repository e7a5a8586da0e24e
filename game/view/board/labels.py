"""Numbers on the cells of a board that has been drawn."""

from collections.abc import Callable
from functools import cache
from itertools import product

from pygame import Rect

from game.edit.block import Box
from game.maze.level import Cell, Level
from game.maze.tiles import FLOOR, WALL
from game.view.art import Art, Label
from game.view.board.board import Board
from game.view.painter import Painter
from game.view.shapes import square
from game.view.sprites import Type, text_height, text_width

SMALLEST_CELL = 20  # pixels; smaller cells get no labels, which also limits their number
SMALLEST_TYPE = 9
LARGEST_TYPE = 22
DIGIT = 0.62  # of a type's size
PLAIN_TILES = (FLOOR, WALL)


def label_type(painter: Painter, cell: float, characters: int) -> Type | None:
    """The type in which so many characters fit a cell, if they can be read."""
    size = int(min(0.5 * cell, 0.86 * cell / (DIGIT * characters), painter.px(LARGEST_TYPE)))
    return Type(size, mono=True) if cell >= painter.px(SMALLEST_CELL) and size >= painter.px(SMALLEST_TYPE) else None


def _centres(board: Board) -> tuple[range, range]:
    """The pixels at the centres of the columns in view, and of the rows."""
    box, (left, top), size = board.camera.visible, board.camera.origin, int(board.camera.size)
    xs = range(left + box.left * size + size // 2, left + (box.left + box.cols) * size, size)
    return xs, range(top + box.top * size + size // 2, top + (box.top + box.rows) * size, size)


def _under_minimap(board: Board) -> set[int]:
    """Positions count the cells in view, row by row."""
    if not board.minimap:
        return set()
    xs, ys = _centres(board)
    covered = board.minimap.shown.inflate(xs.step + 8, xs.step + 8)
    cols = [col for col, x in enumerate(xs) if covered.left <= x < covered.right]
    return {row * len(xs) + col for row, y in enumerate(ys) if covered.top <= y < covered.bottom for col in cols}


def draw_labels(
    painter: Painter,
    board: Board,
    level: Level,
    style: Type,
    label: Callable[[Cell], str],
    colour: str,
    plate: str,
    plates_all: bool = False,
) -> None:
    """A label that would hide a tile's own art goes on a plate at its foot."""
    size, small = int(board.camera.size), style._replace(size=max(painter.px(SMALLEST_TYPE), style.size * 3 // 4))
    painter.clip(board.camera.shown)
    box, (xs, ys), covered = board.camera.visible, _centres(board), _under_minimap(board)
    for at, (cell, (y, x)) in enumerate(zip(box.cells(), product(ys, xs), strict=True)):
        if at not in covered and (text := label(cell)):
            is_plain = level.tile(cell) in PLAIN_TILES and not plates_all
            used = style if is_plain else small
            place = Rect(0, 0, text_width(text, used), text_height(used))
            place.center = x, y
            if not is_plain:
                place.bottomright = x + size // 2 - 3, y + size // 2
                painter.box(place.inflate(4, -2), plate, 3)
            painter.glyphs(text, place, used, colour)
    painter.clip(None)


def draw_arts(painter: Painter, board: Board, arts_in: Callable[[Box], list[Art | None]]) -> None:
    """`arts_in` gives the art for each cell of a box, row by row."""
    camera = board.camera
    if label_type(painter, camera.size, 1):
        arts = arts_in(camera.visible)
        for at in _under_minimap(board):
            arts[at] = None
        painter.clip(camera.shown)
        painter.art_grid(arts, *_centres(board), camera.size)
        painter.clip(None)


@cache
def plate_art(text: str, colour: str, fill: str | None, in_corner: bool = False) -> Art:
    """A label as cached art, for the few labels that many cells share."""
    if in_corner:
        plate = f'<g transform="translate(26 26)">{square(22, 10, fill or "none")}</g>'
        return Art(plate, label=Label(text, colour, 34, 26, 26))
    return Art(square(33, 14, fill or "none"), label=Label(text, colour, 46))
