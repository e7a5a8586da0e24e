"""Tiles in black and white. Each kind has a shape of its own, with its glyph inside."""

from game.maze.directions import DELTAS
from game.maze.tiles import ARROWS, TILES
from game.paper.pages import BLACK, WHITE, PagePoint, Pages

SQUARE = ((-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37))
OUTLINES = {
    "exit": SQUARE,
    "door": ((-0.33, 0.4), (-0.33, -0.18), (-0.17, -0.4), (0.17, -0.4), (0.33, -0.18), (0.33, 0.4)),
    "portal": ((0, -0.48), (0.48, 0), (0, 0.48), (-0.48, 0)),
    "switch": ((0, -0.46), (0.43, 0.35), (-0.43, 0.35)),
    "gate": SQUARE,
    "minotaur": ((-0.44, -0.46), (-0.2, -0.27), (0.2, -0.27), (0.44, -0.46), (0.33, 0.36), (0, 0.46), (-0.33, 0.36)),
}
ROUND = ("start", "key", "coin")
SOLID = ("start", "exit")  # only the ends are heavy, so that the eye finds them first
FAR_MARK = 2.6  # millimetres, from the middle of an end that is too small for its letter to the ring round it


def draw_symbol(pages: Pages, tile: int, centre: PagePoint, size: float) -> None:
    """`size` is the width and height that the symbol may fill."""
    (x, y), art, glyph = centre, TILES[tile].art, chr(tile)
    fill = BLACK if art in SOLID else WHITE
    pages.set_draw_color(BLACK)
    pages.set_line_width(min(0.35, size / 18))
    if art == "arrow":
        down, right = DELTAS[ARROWS.index(tile)]
        barbs = [f"{-right * 3 + down * way * 5} {-down * 3 + right * way * 5}" for way in (1, -1)]
        pages.paint([f"{barbs[0]} m {right * 4} {down * 4} l {barbs[1]} l "], centre, size / 20, BLACK, size / 14)
        return
    if art in ROUND:
        pages.set_fill_color(fill)
        pages.circle(x, y, size * 0.37, "DF")
    elif glyph == "h":  # an open gate is the two posts of a shut one
        pages.paint(["-37 -37 m -37 37 l 37 -37 m 37 37 l "], centre, size / 100, BLACK, min(0.35, size / 18))
    elif art in OUTLINES:
        pages.shape([(x + across * size, y + down * size) for across, down in OUTLINES[art]], fill)
    pages.put(glyph, x, y, size * (2.2 if art == "ice" else 1.4), 0.5, WHITE - fill)


def draw_far_end(pages: Pages, tile: int, centre: PagePoint, size: float) -> None:
    """Marks a start or exit that is too small for its letter: a dot, inside an outline that hides no wall."""
    x, y = centre
    pages.set_fill_color(BLACK)
    pages.circle(x, y, size * 0.45, "F")
    pages.set_draw_color(BLACK)
    pages.set_line_width(0.5)
    if TILES[tile].art in ROUND:
        pages.circle(x, y, FAR_MARK)
    else:
        pages.rect(x - FAR_MARK, y - FAR_MARK, 2 * FAR_MARK, 2 * FAR_MARK)
