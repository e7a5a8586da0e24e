"""Tiles in black and white. Each kind has a shape of its own, with its glyph inside."""

from game.maze.directions import DELTAS
from game.maze.tiles import ARROWS, TILES
from game.paper.pages import BLACK, WHITE, PagePoint, Pages

SQUARE = ((-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37))
OUTLINES = {
    "exit": SQUARE,
    "door": ((-0.36, -0.42), (0.36, -0.42), (0.36, 0.42), (-0.36, 0.42)),
    "switch": ((0, -0.46), (0.43, 0.35), (-0.43, 0.35)),
    "gate": SQUARE,
    "minotaur": ((-0.44, -0.46), (-0.2, -0.27), (0.2, -0.27), (0.44, -0.46), (0.33, 0.36), (0, 0.46), (-0.33, 0.36)),
}
ROUND = ("start", "coin", "portal")
DETAILS = {  # lines in hundredths of a symbol, as PDF draws them
    "key": "1 1 m 36 36 l 34 34 m 23 45 l 22 22 m 13 31 l ",
    "door": "-36 -28 m -24 -28 l -36 28 m -24 28 l -46 42 m 46 42 l 36 -28 m 24 -28 l 36 28 m 24 28 l ",
    "portal": "0 -37 m 20 -48 38 -42 46 -30 c 37 0 m 48 20 42 38 30 46 c "
    "0 37 m -20 48 -38 42 -46 30 c -37 0 m -48 -20 -42 -38 -30 -46 c ",
}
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
    if art == "key":  # its letter is in its bow
        x, y = x - 0.17 * size, y - 0.17 * size
        pages.set_fill_color(fill)
        pages.circle(x, y, size * 0.28, "DF")
    elif art in ROUND:
        pages.set_fill_color(fill)
        pages.circle(x, y, size * 0.37, "DF")
    elif glyph == "h":  # an open gate is the two posts of a shut one
        pages.paint(["-37 -37 m -37 37 l 37 -37 m 37 37 l "], centre, size / 100, BLACK, min(0.35, size / 18))
    elif art in OUTLINES:
        pages.shape([(x + across * size, y + down * size) for across, down in OUTLINES[art]], fill)
    if art in DETAILS:
        pages.paint([DETAILS[art]], centre, size / 100, BLACK, size / 18)
    pages.put(glyph, x, y, size * {"ice": 2.2, "key": 1.15}.get(art, 1.4), 0.5, WHITE - fill)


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
