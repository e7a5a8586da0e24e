"""The picker's look: its logo, and a card for each level."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface, transform

from game.text import _
from game.view.art import marker_art
from game.view.painter import Painter, take
from game.view.sprites import text_width
from game.view.widgets import BUTTON, Action, Hotspot, Ui, draw_stars

SIDEBAR = 208
NARROWEST_CARD = 176
GAP = 12
ABOUT = 40  # the height of what a pack says about itself


class Card(NamedTuple):
    title: str
    detail: str = ""
    picture: Surface | None = None
    key: str = ""  # the key of the level's record
    is_broken: bool = False
    has_stars: bool = True


def draw_logo(painter: Painter, header: Rect) -> None:
    ball = take(header, "left", painter.px(42), painter.px(2))
    painter.art(marker_art(painter.theme, "ball"), ball.center, painter.px(50))
    painter.text("Clew", take(header, "left", painter.px(SIDEBAR - 44), painter.px(GAP)), painter.type(27, bold=True))


def card_layout(painter: Painter, width: int) -> tuple[int, int, int]:
    """The number of columns, and the distance from one card to the next across and down."""
    columns = max(1, min(4, (width + painter.px(GAP)) // painter.px(NARROWEST_CARD)))
    across = (width + painter.px(GAP)) // columns
    return columns, across, round(across * 0.66) + painter.px(56)


def picture_rect(painter: Painter, card: Rect) -> Rect:
    return (
        Rect(card.x, card.y, card.w, card.h - painter.px(48))
        .inflate(-painter.px(16), -painter.px(12))
        .move(0, painter.px(3))
    )


def draw_card_buttons(ui: Ui, card: Rect, within: Rect, buttons: Sequence[Action]) -> None:
    """Draws buttons along the bottom of the card that the pointer is on."""
    painter = ui.painter
    row = Rect(card.x, card.bottom - painter.px(30), card.w, painter.px(24)).inflate(-painter.px(12), 0)
    if within.contains(row):
        painter.box(row, painter.theme.panel)
        widths = [painter.px(14) if button.icon else text_width(button.label, painter.type(13)) for button in buttons]
        spare = (row.w - sum(widths)) // len(buttons)
        for button, width in zip(buttons, widths, strict=True):
            place = take(row, "left", width + spare).inflate(-painter.px(3), 0)
            painter.box(
                place, painter.theme.hover if ui.hotspot(Hotspot(place, button.run)) else painter.theme.raised, 6
            )
            if button.icon:
                painter.icon(button.icon, place.center, painter.theme.text, 18)
            else:
                painter.text(button.label, place, painter.type(13), align="centre")


def draw_in_progress(painter: Painter, card: Rect) -> None:
    """A tag in the corner of a card whose game can be continued."""
    theme, style, text = painter.theme, painter.type(12, bold=True), _("in progress")
    tag = Rect(card.x + painter.px(7), card.y + painter.px(7), text_width(text, style) + painter.px(29), painter.px(21))
    painter.box(tag, theme.accent, 10, theme.panel, 1.5)
    inside = tag.inflate(-painter.px(12), 0)
    painter.icon("play", take(inside, "left", painter.px(11), painter.px(3)).center, theme.on_accent, 12)
    painter.text(text, inside, style, theme.on_accent)


def draw_about(ui: Ui, row: Rect, text: str, is_trouble: bool, buttons: Sequence[Action]) -> None:
    """Draws the description and the buttons above the cards of a pack."""
    painter = ui.painter
    strip = row.inflate(0, painter.px(BUTTON - ABOUT))
    ui.buttons(strip, buttons, from_right=True)
    words = Rect(row.x + painter.px(4), row.y, strip.w - painter.px(10), row.h)
    painter.paragraph(text, words, painter.type(14), painter.theme.bad if is_trouble else painter.theme.dim)


def draw_gap(painter: Painter, rect: Rect) -> None:
    """Where the card that is being dragged would land."""
    painter.box(rect, painter.theme.accent_soft, 12, painter.theme.accent, 2)


def draw_carried(painter: Painter, pointer: tuple[int, int], card: Card | None, caption: str) -> None:
    """A small card under the pointer. `caption` says what letting go would do."""
    theme, rect = painter.theme, Rect(pointer, (painter.px(168), painter.px(140)))
    rect = rect.move(painter.px(14), painter.px(-20)).clamp(painter.area)
    painter.box(rect, theme.panel, 12, theme.accent, 2)
    inside = rect.inflate(-painter.px(16), -painter.px(14))
    painter.text(caption, take(inside, "bottom", painter.px(18)), painter.type(13), theme.accent, "centre")
    if card:
        title = take(inside, "bottom", painter.px(20), painter.px(4))
        painter.text(card.title, title, painter.type(14, bold=True), align="centre")
    if card and card.picture:
        place = card.picture.get_rect().fit(inside)
        painter.image(transform.smoothscale(card.picture, place.size), place.topleft)


def draw_level_card(
    ui: Ui, rect: Rect, card: Card | None, stars: int | None, is_chosen: bool, is_pointed: bool
) -> None:
    """`stars` is None until the level is finished, and 0 if that took help."""
    painter, theme = ui.painter, ui.painter.theme
    outline = theme.accent if is_chosen else theme.dim if is_pointed else theme.edge
    painter.box(rect, theme.panel, 12, outline, 3 if is_chosen else 1)
    if card is None:
        return
    frame = picture_rect(painter, rect)
    if card.picture:
        painter.image(card.picture, frame.topleft)
    elif card.is_broken:
        painter.icon("warning", frame.center, theme.bad, 44)
    words = Rect(rect.x, rect.bottom - painter.px(50), rect.w, painter.px(42)).inflate(-painter.px(24), 0)
    painter.text(card.title, take(words, "top", painter.px(22)), painter.type(15, bold=True))
    if stars == 0:
        painter.icon("tick", take(words, "right", painter.px(16), painter.px(3)).center, theme.good, 17)
        take(words, "right", painter.text(_("finished"), words, painter.type(13), theme.good, "right").w)
    elif card.has_stars and not card.is_broken:
        draw_stars(painter, take(words, "right", painter.px(52)), stars or 0, 16)
    painter.text(card.detail, words, painter.type(13), theme.dim)
