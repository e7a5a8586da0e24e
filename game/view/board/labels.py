"""Numbers on the cells of a board that has been drawn."""

from collections.abc import Callable, Iterator
from functools import cache

from pygame import Rect

from game.maze.level import Cell, Level
from game.maze.tiles import FLOOR, WALL
from game.view.board.art import Art, Label
from game.view.board.board import Board
from game.view.board.shapes import square
from game.view.painter import Painter
from game.view.sprites import Type, text_height, text_width

SMALLEST_CELL = 20  # which also keeps the number of labels low
SMALLEST_TYPE = 9
LARGEST_TYPE = 22
DIGIT = 0.62  # of a type's size
PLAIN_TILES = (FLOOR, WALL)


def label_type(painter: Painter, cell: float, characters: int) -> Type | None:
    """The type in which so many characters fit a cell, if they can be read."""
    size = int(min(0.5 * cell, 0.86 * cell / (DIGIT * characters), painter.px(LARGEST_TYPE)))
    return Type(size, mono=True) if cell >= painter.px(SMALLEST_CELL) and size >= painter.px(SMALLEST_TYPE) else None


def _cells_in_view(board: Board) -> Iterator[tuple[Cell, int, int]]:
    """With the pixel at the centre of each. Those under the minimap are left out."""
    camera, box = board.camera, board.camera.visible
    (left, top), size = camera.origin, int(camera.size)
    covered = board.minimap.shown.inflate(size + 8, size + 8) if board.minimap else Rect(0, 0, 0, 0)
    for row in range(box.top, box.top + box.rows):
        for col in range(box.left, box.left + box.cols):
            x, y = left + col * size + size // 2, top + row * size + size // 2
            if not covered.collidepoint(x, y):
                yield (row, col), x, y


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
    for cell, x, y in _cells_in_view(board):
        if text := label(cell):
            is_plain = level.tile(cell) in PLAIN_TILES and not plates_all
            used = style if is_plain else small
            place = Rect(0, 0, text_width(text, used), text_height(used))
            place.center = x, y
            if not is_plain:
                place.bottomright = x + size // 2 - 3, y + size // 2
                painter.box(place.inflate(4, -2), plate, 3)
            painter.glyphs(text, place, used, colour)
    painter.clip(None)


def draw_arts(painter: Painter, board: Board, art_at: Callable[[Cell], Art | None]) -> None:
    if label_type(painter, board.camera.size, 1):
        painter.clip(board.camera.shown)
        for cell, x, y in _cells_in_view(board):
            if art := art_at(cell):
                painter.art(art, (x, y), board.camera.size)
        painter.clip(None)


@cache
def plate_art(text: str, colour: str, fill: str | None, in_corner: bool = False) -> Art:
    """One of the few labels that many cells share."""
    if in_corner:
        plate = f'<g transform="translate(26 26)">{square(22, 10, fill or "none")}</g>'
        return Art(plate, label=Label(text, colour, 34, 26, 26))
    return Art(square(33, 14, fill or "none"), label=Label(text, colour, 46))
