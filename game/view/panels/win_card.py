"""The card that tells of a win. It lies under the board, so the whole thread stays in view."""

from pygame import Rect

from game.view.chrome import frame_layout
from game.view.painter import Painter, take, wrapped
from game.view.panels.dialogs import DialogForm
from game.view.widgets import BUTTON, Hotspot, Ui

HEIGHT = 104
WIDEST = 900
STAR = 32
PICTURES = 6  # frames of a falling star, each of which is drawn once and cached


def take_for_win_card(painter: Painter, body: Rect) -> Rect:
    """Cuts the card's place off the bottom of `body`."""
    strip = take(body, "bottom", painter.px(HEIGHT), painter.px(8))
    return strip.inflate(min(0, painter.px(WIDEST) - strip.w), 0)


def draw_win_card(ui: Ui, form: DialogForm, focus: int, landed: float) -> None:
    """`landed` counts the stars that are in place, and its fraction is how far the next one has fallen."""
    painter, gap = ui.painter, ui.painter.px(10)
    card = take_for_win_card(painter, frame_layout(painter)[1])
    ui.hotspot(Hotspot(card))
    painter.box(card, painter.theme.panel, 14, painter.theme.hover, 1.5)
    inside = card.inflate(-painter.px(32), -painter.px(20))
    top = take(inside, "top", painter.px(BUTTON), painter.px(6))
    for index, button in reversed(list(enumerate(form.buttons))):
        ui.button(take(top, "right", ui.width(button), gap), button, focused=index == focus)
    stars = take(top, "left", painter.px(3.3 * STAR), gap) if form.stars else top
    painter.text(form.title, top, painter.type(21, bold=True))
    style = painter.type(15.5)
    is_long = len(wrapped(form.text, style, inside.w, 3)) > 2
    painter.paragraph(form.text, inside.inflate(0, gap * is_long), painter.type(13) if is_long else style)
    for index in range(3 if form.stars else 0):
        x, y = take(stars, "left", painter.px(1.1 * STAR)).center
        if landed < index + 1:
            painter.icon("no-star", (x, y), painter.theme.dim, STAR)
        if landed > index:
            height = 1 - (round(min(1, landed - index) * PICTURES) / PICTURES) ** 2
            painter.icon("star", (x, y - painter.px(14) * height), painter.theme.accent, STAR * (1 + 0.7 * height))
