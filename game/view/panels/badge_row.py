"""The row of badges for the rules in force, and the note that explains one of them."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from game.play.badges import Badge
from game.view.art import Art
from game.view.board.minotaur_art import minotaur_art
from game.view.board.tile_art import tile_art
from game.view.painter import line_height, take, wrapped
from game.view.shapes import stroke
from game.view.sprites import text_width
from game.view.theme import Theme
from game.view.widgets import Hotspot, Ui

BADGE_HEIGHT = 30
PICTURE = 22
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
) -> Badge | None:
    """Returns the badge to explain: the one under the pointer, or else the chosen one."""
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
    return None if chosen is None else badges[chosen]


def draw_rule(ui: Ui, badge: Badge, message: Rect, row: Rect) -> None:
    """Explains the rule in the message's place, which leaves the board in view. A long rule takes the whole row."""
    painter, style, padding = ui.painter, ui.painter.type(14.5), ui.painter.px(12)
    bold = painter.type(14.5, bold=True)
    indent = text_width(badge.name, bold) + padding
    for room in (message, row):
        lines = wrapped(badge.sentence, style, room.w - indent - 2 * padding, 3)
        note = Rect(room.topleft, (room.w, max(room.h, len(lines) * line_height(style) + painter.px(4))))
        if len(lines) < 3:
            break
    ui.hotspot(Hotspot(note))  # so that a click does not reach a button under it
    painter.box(note, painter.theme.raised, 10, painter.theme.accent, 1.5)
    inside = note.inflate(-2 * padding, 0)
    painter.text(badge.name, take(inside, "left", indent), bold)
    painter.paragraph("\n".join(lines), inside, style)


@cache
def badge_art(theme: Theme, code: str, tile: int | None) -> Art:
    if tile is None:
        return Art(stroke(SIGNS[code], theme.thread if code in ("solid", "tight") else theme.text, 11))
    return minotaur_art(theme) if code == "minotaur" else tile_art(theme, tile)
