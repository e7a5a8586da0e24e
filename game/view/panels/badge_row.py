"""The row of badges for the rules in force, and the note that explains one of them."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from game.play.badges import Badge
from game.view.art import Art
from game.view.board.minotaur_art import minotaur_art
from game.view.board.tile_art import tile_art
from game.view.painter import Painter, line_height, take, wrapped
from game.view.shapes import stroke
from game.view.sprites import text_width
from game.view.theme import Theme
from game.view.widgets import Hotspot, Ui

BADGE_HEIGHT = 30
PICTURE = 22
NOTE_WIDTH = 440
SIGNS = {  # for the rules that have no tile
    "solid": "M-34 34V-30H30V8H0M-14-6V22",
    "tight": "M-34 34V-30H30V26H2V0",
    "fog": "M-36-24H20M-20 0H36M-36 24H20",
    "two-moves": "M-26-26H36M22-40 36-26 22-12M-26-26V36M-40 22-26 36-12 22",
    "eight-moves": "M-40 0H40M0-40V40M-28-28 28 28M28-28-28 28",
    "cut-corners": "M-38 20 20-38M8 38V8H38",
}


def draw_badges(
    ui: Ui, row: Rect, badges: Sequence[Badge], chosen: int | None, choose: Callable[[int], object]
) -> None:
    """The badge under the pointer, or else the chosen one, is explained above the row."""
    painter, theme, style = ui.painter, ui.painter.theme, ui.painter.type(14)
    gap, bare = painter.px(6), painter.px(PICTURE + 12)
    widths = [bare + text_width(badge.name, style) + gap for badge in badges]
    has_names = sum(widths) + gap * len(badges) <= row.w
    places = [take(row, "left", width if has_names else bare, gap) for width in widths]
    for index, place in enumerate(places):
        if ui.hotspot(Hotspot(place, partial(choose, index))):
            chosen = index
    for index, (badge, place) in enumerate(zip(badges, places, strict=True)):
        painter.box(place, theme.panel, 9, *((theme.accent, 2) if index == chosen else (theme.edge, 1)))
        inside = place.copy()
        painter.art(badge_art(theme, badge.code, badge.tile), take(inside, "left", bare).center, painter.px(PICTURE))
        if has_names:
            painter.text(badge.name, inside, style)
    if chosen is not None:
        _draw_note(painter, badges[chosen], places[chosen])


def _draw_note(painter: Painter, badge: Badge, over: Rect) -> None:
    style, padding, width = painter.type(15), painter.px(12), painter.px(NOTE_WIDTH)
    lines = wrapped(badge.sentence, style, width - 2 * padding, 6)
    note = Rect(0, 0, width, (len(lines) + 1) * line_height(style) + 2 * padding)
    note.bottomleft = over.left, over.top - painter.px(6)
    note.clamp_ip(painter.area.inflate(-2 * padding, 0))
    painter.box(note, painter.theme.raised, 10, painter.theme.accent, 1.5)
    inside = note.inflate(-2 * padding, -2 * padding)
    painter.text(badge.name, take(inside, "top", line_height(style)), painter.type(15, bold=True))
    painter.paragraph("\n".join(lines), inside, style)


@cache
def badge_art(theme: Theme, code: str, tile: int | None) -> Art:
    if tile is None:
        return Art(stroke(SIGNS[code], theme.thread if code in ("solid", "tight") else theme.text, 11))
    return minotaur_art(theme) if code == "minotaur" else tile_art(theme, tile)
