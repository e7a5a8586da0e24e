"""The picker's list: the three jobs, and the packs of the one that is open."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pygame import Rect

from game.play.campaign import Tally
from game.view.painter import Painter, take
from game.view.panels.dialogs import draw_scrollbar
from game.view.widgets import Action, Hotspot, Ui

# A section folds some packs away. A world is a numbered square, and several share a line.
RowKind = Literal["job", "section", "pack", "world", "button"]
HEIGHTS: dict[RowKind, int] = {"job": 52, "section": 30, "pack": 30, "world": 33, "button": 30}
WORLDS_ACROSS = 6
INDENT = 8
BUTTONS = 30


class PackRow(NamedTuple):
    kind: RowKind
    name: str
    choose: Callable[[], object]
    is_chosen: bool = False  # or, of a job or a section, open
    figure: str = ""  # a count beside the name, the number of a world, or what a job is for
    tally: Tally | None = None
    icon: str = ""
    pack: int | None = None  # the index of the pack that it shows


def places(painter: Painter, rect: Rect, rows: Sequence[PackRow]) -> tuple[Rect, list[Rect]]:
    """The part of `rect` that shows rows, and where each lies before scrolling."""
    window = rect.copy()
    take(window, "bottom", painter.px(BUTTONS), painter.px(6))
    rects: list[Rect] = []
    worlds = 0
    for row in rows:
        top = rects[-1].bottom if rects else window.top
        indent = 0 if row.kind == "job" else painter.px(INDENT)
        place = Rect(window.x + indent, top, window.w - indent, painter.px(HEIGHTS[row.kind]))
        if row.kind == "world":
            place.w //= WORLDS_ACROSS
            if worlds % WORLDS_ACROSS:
                place.topleft = rects[-1].topright
            worlds += 1
        rects.append(place)
    return window, rects


def draw_pack_list(ui: Ui, rect: Rect, rows: Sequence[PackRow], scroll: int, buttons: Sequence[Action]) -> None:
    painter = ui.painter
    window, rects = places(painter, rect, rows)
    ui.buttons(take(rect.copy(), "bottom", painter.px(BUTTONS)), buttons)
    track = Rect(window.right + painter.px(3), window.y, painter.px(4), window.h)
    draw_scrollbar(painter, track, scroll, window.h, rects[-1].bottom - window.top)
    painter.clip(window)
    for row, unscrolled in zip(rows, rects, strict=True):
        place = unscrolled.move(0, -scroll)
        if place.colliderect(window):
            is_pointed = ui.hotspot(Hotspot(place.clip(window), row.choose, tip=row.name * (row.kind == "world")))
            DRAW[row.kind](painter, place, row, is_pointed)
    painter.clip(None)


def _draw_job(painter: Painter, place: Rect, row: PackRow, is_pointed: bool) -> None:
    theme, box = painter.theme, place.inflate(0, -painter.px(6))
    fill = theme.accent_soft if row.is_chosen else theme.raised if is_pointed else theme.panel
    painter.box(box, fill, 10, theme.accent if row.is_chosen else theme.edge)
    inside = box.inflate(-painter.px(18), -painter.px(8))
    painter.icon(row.icon, take(inside, "left", painter.px(20), painter.px(8)).center, theme.accent, 22)
    painter.text(row.name, take(inside, "top", painter.px(21)), painter.type(17, bold=True))
    painter.text(row.figure, inside, painter.type(12), theme.text if row.is_chosen else theme.dim)


def _draw_entry(painter: Painter, place: Rect, row: PackRow, is_pointed: bool) -> None:
    """A section or a button: an icon and a name."""
    theme = painter.theme
    if is_pointed:
        painter.box(place, theme.raised, 8)
    line = place.inflate(-painter.px(12), 0)
    colour = theme.accent if row.kind == "button" else theme.dim
    painter.icon(row.icon, take(line, "left", painter.px(14), painter.px(6)).center, colour, 16)
    if row.figure:
        take(line, "right", painter.text(row.figure, line, painter.type(13), theme.accent, "right").w, painter.px(4))
    painter.text(row.name, line, painter.type(15, bold=row.is_chosen))


def _draw_world(painter: Painter, place: Rect, row: PackRow, is_pointed: bool) -> None:
    """The bar under the number is the share of the world's levels that are finished."""
    theme, box, tally = painter.theme, place.inflate(-painter.px(3), -painter.px(4)), row.tally
    painter.box(box, theme.accent if row.is_chosen else theme.hover if is_pointed else theme.raised, 7)
    painter.text(row.figure, box, painter.type(14, bold=True), theme.on_accent if row.is_chosen else None, "centre")
    if tally and tally.finished:
        bar = take(box.inflate(-painter.px(8), -painter.px(4)), "bottom", painter.px(3))
        bar.w = max(bar.h, bar.w * tally.finished // tally.levels)
        painter.box(bar, theme.on_accent if row.is_chosen else theme.good if tally.is_complete else theme.accent, 1)


def _draw_pack(painter: Painter, place: Rect, row: PackRow, is_pointed: bool) -> None:
    theme, tally = painter.theme, row.tally
    if row.is_chosen or is_pointed:
        painter.box(place.inflate(0, -painter.px(2)), theme.accent if row.is_chosen else theme.raised, 8)
    line = place.inflate(-painter.px(16), 0)
    faint = theme.on_accent if row.is_chosen else theme.dim
    if tally:
        bright = theme.on_accent if row.is_chosen else theme.accent if tally.stars else theme.dim
        painter.icon("star" if tally.stars else "no-star", take(line, "right", painter.px(13), 3).center, bright, 13)
    figure = f"{tally.stars}/{tally.most_stars}" if tally else row.figure
    take(line, "right", painter.text(figure, line, painter.type(12), faint, "right").w, painter.px(4))
    name = painter.text(row.name, line, painter.type(15), theme.on_accent if row.is_chosen else theme.text)
    if tally and tally.is_complete and name.right + painter.px(16) <= line.right:
        painter.icon("tick", (name.right + painter.px(10), line.centery), faint if row.is_chosen else theme.good, 15)


DRAW: dict[RowKind, Callable[[Painter, Rect, PackRow, bool], None]] = {
    "job": _draw_job,
    "section": _draw_entry,
    "pack": _draw_pack,
    "world": _draw_world,
    "button": _draw_entry,
}
