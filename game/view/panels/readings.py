"""The chooser's look: a page of large cards, one for each way to read a file."""

from typing import NamedTuple

from pygame import Rect, Surface

from game.view.painter import Painter, take
from game.view.sprites import text_width
from game.view.widgets import BUTTON, Action, Hotspot, Ui

GAP, PADDING = 14, 12
VERDICT, CAPTION = 30, 41  # heights
SMALLEST_CARD = (340, 215)
MOST_ACROSS, MOST_DOWN = 3, 2
WIDEST_CARD = 640


class Preview(NamedTuple):
    picture: Surface
    verdict: str  # such as "A route of 12 moves"
    tone: str = ""  # "good" or "bad"


def card_places(painter: Painter, area: Rect, count: int) -> list[Rect]:
    """The rects of the cards on one page."""
    gap = painter.px(GAP)
    if count <= MOST_ACROSS:
        across, down = count, 1
    else:
        across = max(1, min(MOST_ACROSS, (count + 1) // 2, area.w // painter.px(SMALLEST_CARD[0])))
        down = max(1, min(MOST_DOWN, area.h // painter.px(SMALLEST_CARD[1])))
    width = min((area.w + gap) // across, painter.px(WIDEST_CARD))
    height = min((area.h + gap) // down, width + painter.px(VERDICT + 2 * CAPTION + BUTTON))
    left, top = area.centerx - (across * width - gap) // 2, area.centery - (down * height - gap) // 2
    return [
        Rect(left + col * width, top + row * height, width - gap, height - gap)
        for row in range(down)
        for col in range(across)
    ]


class CardParts(NamedTuple):
    picture: Rect
    verdict: Rect
    caption: Rect
    button: Rect


def card_parts(painter: Painter, card: Rect) -> CardParts:
    """A narrow card has a row for its button. On a wide one, that is beside the verdict."""
    inside, row = card.inflate(-2 * painter.px(PADDING), -2 * painter.px(PADDING - 2)), painter.px(VERDICT)
    is_narrow = card.w < painter.px(SMALLEST_CARD[0] - GAP)
    button = take(inside, "bottom", row, painter.px(6)) if is_narrow else None
    caption = take(inside, "bottom", painter.px(CAPTION * (1.5 if is_narrow else 1)), painter.px(2))
    verdict = take(inside, "bottom", row, painter.px(4))
    return CardParts(inside, verdict, caption, button or take(verdict, "right", painter.px(140), painter.px(6)))


def draw_reading_card(
    ui: Ui, card: Rect, preview: Preview | None, caption: str, pick: Action, button: Action, is_chosen: bool
) -> None:
    painter, theme = ui.painter, ui.painter.theme
    is_pointed = ui.hotspot(Hotspot(card, pick.run))
    outline = theme.accent if is_chosen else theme.text if is_pointed else theme.edge
    painter.box(card, theme.panel, 14, outline, 4 if is_chosen else 2 if is_pointed else 1)
    parts = card_parts(painter, card)
    painter.paragraph(caption, parts.caption, painter.type(14), theme.dim)
    ui.button(parts.button, button)
    if preview:
        painter.image(preview.picture, parts.picture.topleft)
        if preview.tone:
            icon, colour = ("tick", theme.good) if preview.tone == "good" else ("warning", theme.bad)
            painter.icon(icon, take(parts.verdict, "left", painter.px(20), painter.px(6)).center, colour)
        is_long = text_width(preview.verdict, painter.type(15, bold=True)) > parts.verdict.w
        painter.text(preview.verdict, parts.verdict, painter.type(13 if is_long else 15, bold=True))
