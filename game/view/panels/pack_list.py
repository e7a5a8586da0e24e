"""The picker's list of packs, with the stars of each world."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.play.campaign import Tally
from game.view.painter import Painter, take
from game.view.panels.dialogs import draw_scrollbar
from game.view.widgets import Action, Hotspot, Ui

SHORTEST_ROW, TALLEST_ROW = 21, 36
HEADING = 0.95  # of a row's height
BUTTONS = 30


class PackRow(NamedTuple):
    """A pack or, with nothing to `choose`, the heading of a section."""

    name: str
    choose: Callable[[], object] | None = None
    is_chosen: bool = False
    figure: str = ""
    tally: Tally | None = None
    is_button: bool = False  # the row that makes a new pack


def places(painter: Painter, rect: Rect, rows: Sequence[PackRow]) -> tuple[Rect, list[Rect]]:
    """The part of `rect` that shows rows, and where each lies before scrolling. Rows shrink before they scroll."""
    window = rect.copy()
    take(window, "bottom", painter.px(BUTTONS), painter.px(6))
    shares = [1 if row.choose else HEADING for row in rows]
    height = max(painter.px(SHORTEST_ROW), min(window.h / sum(shares), painter.px(TALLEST_ROW)))
    rest = window.copy()
    return window, [take(rest, "top", int(share * height)) for share in shares]


def draw_pack_list(ui: Ui, rect: Rect, rows: Sequence[PackRow], scroll: int, buttons: Sequence[Action]) -> None:
    painter = ui.painter
    window, rects = places(painter, rect, rows)
    ui.buttons(take(rect.copy(), "bottom", painter.px(BUTTONS)), buttons)
    track = Rect(window.right + painter.px(3), window.y, painter.px(4), window.h)
    draw_scrollbar(painter, track, scroll, window.h, rects[-1].bottom - window.top)
    painter.clip(window)
    for row, unscrolled in zip(rows, rects, strict=True):
        place = unscrolled.move(0, -scroll)
        if not row.choose:
            _draw_heading(painter, place, row)
        elif place.colliderect(window):
            _draw_pack(painter, place, row, ui.hotspot(Hotspot(place.clip(window), row.choose)))
    painter.clip(None)


def draw_invitation(ui: Ui, rect: Rect, action: Action) -> None:
    """A button above the packs that stands out from them."""
    painter, theme = ui.painter, ui.painter.theme
    is_pointed = ui.hotspot(Hotspot(rect, action.run))
    painter.box(rect, theme.hover if is_pointed else theme.accent_soft, 9, theme.accent)
    line = rect.inflate(-painter.px(20), 0)
    painter.icon("forward", take(line, "right", painter.px(12), painter.px(4)).center, theme.accent, 18)
    painter.text(action.label, line, painter.type(15, bold=True))


def _draw_heading(painter: Painter, place: Rect, row: PackRow) -> None:
    theme, style = painter.theme, painter.type(11)
    line = take(place.inflate(-painter.px(20), 0), "bottom", painter.px(18))
    if row.figure:
        take(line, "right", painter.text(row.figure, line, painter.type(13), theme.accent, "right").w, painter.px(8))
    take(line, "left", painter.text(row.name.upper(), line, style, theme.dim).w, painter.px(8))
    painter.box(Rect(line.x, line.centery, line.w, max(1, painter.px(1))), theme.edge)


def _draw_pack(painter: Painter, place: Rect, row: PackRow, is_pointed: bool) -> None:
    theme, tally = painter.theme, row.tally
    if row.is_chosen or is_pointed:
        painter.box(place, theme.accent if row.is_chosen else theme.raised, 8)
    line = place.inflate(-painter.px(20), 0)
    if row.is_button:
        painter.icon("plus", take(line, "left", painter.px(12), painter.px(6)).center, theme.accent, 18)
        painter.text(row.name, line, painter.type(15), theme.text if is_pointed else theme.dim)
        return
    faint = theme.on_accent if row.is_chosen else theme.dim
    if tally:
        bright = theme.on_accent if row.is_chosen else theme.accent if tally.stars else theme.dim
        painter.icon("star" if tally.stars else "no-star", take(line, "right", painter.px(13), 3).center, bright, 13)
    figure = f"{tally.stars}/{tally.most_stars}" if tally else row.figure
    take(line, "right", painter.text(figure, line, painter.type(12), faint, "right").w, painter.px(4))
    name = painter.text(row.name, line, painter.type(15), theme.on_accent if row.is_chosen else theme.text)
    if tally and tally.is_complete and name.right + painter.px(16) <= line.right:
        painter.icon("tick", (name.right + painter.px(10), line.centery), faint if row.is_chosen else theme.good, 15)
