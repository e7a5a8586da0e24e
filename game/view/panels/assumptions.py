"""What Clew followed in a program, and what it assumed. This has a place of its own, so it never covers the maze."""

from collections.abc import Callable

from pygame import Rect

from game.maze.level import Level
from game.text import _, listed
from game.view.painter import Painter, line_height, take, wrapped
from game.view.widgets import Hotspot, Ui

TEXT = 13
MARGIN = 10
ICON = 26  # the width of the icon's column
GAP = 8
BETWEEN = 5  # one note and the next
STRIP_LINES = 3
MOST_LINES = 30


def fits_under_board(painter: Painter, board: Rect, level: Level, notes: list[str]) -> bool:
    """Whether the maze leaves so much of its place empty that the notes cost it nothing."""
    height = _height(painter, _paragraphs(painter, board.w, notes, MOST_LINES))
    return height + painter.px(GAP) <= board.h - board.w * level.rows // level.cols


def draw_assumptions(ui: Ui, body: Rect, notes: list[str], show_all: Callable[[], object], as_strip: bool) -> Rect:
    """Draws at the bottom of `body`, and shrinks it. A strip runs the notes together, and may cut them short."""
    painter, theme, style = ui.painter, ui.painter.theme, ui.painter.type(TEXT)
    texts, most = ([listed(notes, " ")], STRIP_LINES) if as_strip else (notes, MOST_LINES)
    paragraphs = _paragraphs(painter, body.w, texts, most)
    place = take(body, "bottom", _height(painter, paragraphs), painter.px(GAP))
    is_pointed = ui.hotspot(Hotspot(place, show_all, tip=_("How Clew followed it")))
    painter.box(place, theme.raised if is_pointed else theme.panel, 10, theme.edge)
    inside = place.inflate(-2 * painter.px(MARGIN), -painter.px(MARGIN))
    icon = take(inside, "left", painter.px(ICON))
    painter.icon("info", (icon.x + painter.px(9), icon.y + line_height(style) // 2), theme.dim, 17)
    for lines in paragraphs:
        for line in lines:
            painter.text(line, take(inside, "top", line_height(style)), style, theme.dim)
        take(inside, "top", painter.px(BETWEEN))
    return place


def _paragraphs(painter: Painter, width: int, texts: list[str], most: int) -> list[tuple[str, ...]]:
    room = width - 2 * painter.px(MARGIN) - painter.px(ICON)
    return [wrapped(text, painter.type(TEXT), room, most) for text in texts]


def _height(painter: Painter, paragraphs: list[tuple[str, ...]]) -> int:
    text = sum(map(len, paragraphs)) * line_height(painter.type(TEXT))
    return text + (len(paragraphs) - 1) * painter.px(BETWEEN) + painter.px(MARGIN)
