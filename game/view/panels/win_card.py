"""The card that tells of a win."""

from pygame import Rect

from game.view.board.camera import Camera
from game.view.painter import Painter, line_height, take, wrapped
from game.view.panels.dialogs import PADDING, DialogForm
from game.view.widgets import BUTTON, Hotspot, Ui

STAR = 36
PICTURES = 6  # frames of a falling star, each of which is drawn once and cached


def draw_win_card(ui: Ui, form: DialogForm, focus: int, landed: float, ball: Rect, camera: Camera) -> None:
    """`landed` counts the stars that are in place, and its fraction is how far the next one has fallen."""
    painter, style = ui.painter, ui.painter.type(16)
    padding, gap = painter.px(PADDING), painter.px(10)
    buttons = sum(ui.width(button) + gap for button in form.buttons)
    width = min(max(painter.px(440), buttons + 2 * padding), painter.area.w - painter.px(24))
    lines = wrapped(form.text, style, width - 2 * padding, 4)
    size = width, len(lines) * line_height(style) + painter.px(BUTTON + 30) + 2 * (padding + gap)
    card = _place(painter, size, ball.inflate(2 * gap, 2 * gap), camera)
    ui.hotspot(Hotspot(card))
    painter.box(card, painter.theme.panel, 16, painter.theme.hover, 1.5)
    inside = card.inflate(-2 * padding, -2 * padding)
    top, row = take(inside, "top", painter.px(30), gap), take(inside, "bottom", painter.px(BUTTON), gap)
    stars = take(top, "right", painter.px(3.3 * STAR) if form.stars else 0)
    painter.text(form.title, top, painter.type(21, bold=True))
    painter.paragraph("\n".join(lines), inside, style)
    for index, button in reversed(list(enumerate(form.buttons))):
        ui.button(take(row, "right", ui.width(button), gap), button, focused=index == focus)
    for index in range(3 if form.stars else 0):
        x, y = take(stars, "left", painter.px(1.1 * STAR)).center
        if landed < index + 1:
            painter.icon("no-star", (x, y), painter.theme.dim, STAR)
        if landed > index:
            height = 1 - (round(min(1, landed - index) * PICTURES) / PICTURES) ** 2
            painter.icon("star", (x, y - painter.px(14) * height), painter.theme.accent, STAR * (1 + 0.7 * height))


def _place(painter: Painter, size: tuple[int, int], ball: Rect, camera: Camera) -> Rect:
    """The card's rect. It is above the hint, avoids the ball, and then covers as little of the board as possible."""
    room, board = painter.area.inflate(-painter.px(24), -painter.px(88)), camera.shown
    room.height = camera.rect.bottom - room.top
    sides = "midbottom", "midtop", "bottomright", "bottomleft", "topright", "topleft"
    places = [Rect((0, 0), size).move_to(**{side: getattr(room, side)}) for side in sides]
    return min(places, key=lambda card: (card.colliderect(ball), card.clip(board).w * card.clip(board).h))
