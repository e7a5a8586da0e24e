"""A lesson's look: its task, its parts, and the lists to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.course.choosing import Choosing
from game.text import _
from game.view.painter import Painter, line_height, take, wrapped
from game.view.widgets import BUTTON, Action, Hotspot, Ui, draw_message

MOST_LINES = 5
STEPS_WIDTH = 184
ANSWERS_HEIGHT = 62
REMARK_HEIGHT = 82


def _lines_height(painter: Painter, text: str, size: float, width: int) -> int:
    style = painter.type(size)
    return len(wrapped(text, style, width, MOST_LINES)) * line_height(style)


def draw_task(ui: Ui, body: Rect, text: str, is_done: bool = False) -> None:
    """Draws the task at the top of `body`, and shrinks `body` by that much."""
    painter, theme = ui.painter, ui.painter.theme
    size = 16 if body.w < painter.px(1000) else 18
    height = _lines_height(painter, text, size, body.w - painter.px(32))
    card = take(body, "top", max(height, painter.px(40)) + painter.px(18), painter.px(8))
    painter.box(card, theme.panel if is_done else theme.accent_soft, 12, theme.edge if is_done else theme.accent)
    painter.paragraph(text, card.inflate(-painter.px(32), 0), painter.type(size), theme.dim if is_done else theme.text)


def draw_remark(painter: Painter, rect: Rect, text: str, tone: str) -> None:
    """A message that stays in large type for as long as its lines fit."""
    draw_message(painter, rect, "", tone)
    inside = rect.inflate(-painter.px(32), -painter.px(6))
    take(inside, "left", painter.px(26) if tone else 0)
    size = next((size for size in (17, 15.5) if _lines_height(painter, text, size, inside.w) <= inside.h), 14)
    painter.paragraph(text, inside, painter.type(size))


def take_buttons(ui: Ui, row: Rect, buttons: Sequence[Action]) -> None:
    """Draws the buttons at the right of `row`, and shrinks `row` by that much."""
    strip = row.inflate(0, ui.painter.px(BUTTON + 10) - row.h)
    ui.buttons(strip, buttons, from_right=True)
    row.w = strip.w - ui.painter.px(2) * bool(buttons)


def draw_parts(ui: Ui, header: Rect, count: int, done: int, current: int, go_to: Callable[[int], object]) -> None:
    """A disc for each part, from the right of the header. Those that have been reached can be clicked."""
    painter, theme = ui.painter, ui.painter.theme
    take(header, "right", painter.px(6))
    for index in reversed(range(count)):
        disc = take(header, "right", painter.px(26), painter.px(6))
        disc = disc.inflate(0, disc.w - disc.h)
        if index <= done:
            ui.hotspot(Hotspot(disc, partial(go_to, index), tip=_("Part {number}", number=index + 1)))
        painter.box(disc, theme.raised, 13, theme.accent if index == current else None, 2)
        if index < done:
            painter.icon("tick", disc.center, theme.good, 17)
        else:
            painter.text(
                str(index + 1), disc, painter.type(13), theme.text if index == current else theme.dim, "centre"
            )
    take(header, "right", painter.px(10))


def _draw_item(ui: Ui, rect: Rect, exercise: Choosing, index: int, click: Callable[[int], object]) -> str:
    """Draws an item's box and any tick or cross, and shrinks `rect` to the space left. Returns the text's colour."""
    painter, theme = ui.painter, ui.painter.theme
    is_pointed = not exercise.is_done and ui.hotspot(Hotspot(rect.copy(), partial(click, index)))
    outline = None if index != exercise.focus else theme.good if exercise.is_done else theme.accent
    painter.box(rect, theme.hover if is_pointed else theme.raised, 8, outline, 2)
    rect.inflate_ip(-painter.px(16), 0)
    if exercise.is_done and outline:
        painter.icon("tick", take(rect, "right", painter.px(16)).center, theme.good, 20)
    elif index in exercise.ruled_out:
        painter.icon("close", take(rect, "right", painter.px(16)).center, theme.bad, 20)
        return theme.dim
    return theme.text


def draw_answers(ui: Ui, row: Rect, exercise: Choosing, is_code: bool, click: Callable[[int], object]) -> None:
    painter, items = ui.painter, exercise.items
    for index, text in enumerate(items):
        left = len(items) - index
        rect = take(row, "left", (row.w - painter.px(8) * (left - 1)) // left, painter.px(8))
        colour = _draw_item(ui, rect, exercise, index, click)
        style = painter.type(15 if is_code else 16, mono=is_code)
        painter.paragraph(text, rect.inflate(-painter.px(8), 0), style, colour, "left" if is_code else "centre")


def draw_steps(ui: Ui, rect: Rect, exercise: Choosing, click: Callable[[int], object]) -> None:
    """A run's steps, all in view."""
    painter, items = ui.painter, exercise.items
    painter.panel(rect)
    inside = rect.inflate(-painter.px(14), -painter.px(12))
    height = min(painter.px(30), inside.h // len(items))
    style = painter.type(14 if height >= painter.px(21) else 12, mono=True)
    for index, text in enumerate(items):
        row = take(inside, "top", height).inflate(0, -painter.px(2))
        colour = _draw_item(ui, row, exercise, index, click)
        painter.text(text, row, style, colour)


def draw_checks(
    ui: Ui, row: Rect, titles: Sequence[str], passes: Sequence[bool], shown: int, click: Callable[[int], object]
) -> None:
    """The levels that a solver is tried on. `passes` has an item for each that has been tried."""
    painter, theme = ui.painter, ui.painter.theme
    for index, title in enumerate(titles):
        left = len(titles) - index
        rect = take(row, "left", (row.w - painter.px(6) * (left - 1)) // left, painter.px(6))
        is_tried = index < len(passes)
        is_pointed = is_tried and ui.hotspot(Hotspot(rect.copy(), partial(click, index), tip=title))
        fill = theme.hover if is_pointed else theme.raised if is_tried else theme.panel
        painter.box(rect, fill, 8, theme.accent if index == shown else None, 2)
        rect.inflate_ip(-painter.px(16), 0)
        if is_tried:
            icon, colour = ("tick", theme.good) if passes[index] else ("close", theme.bad)
            painter.icon(icon, take(rect, "left", painter.px(14), painter.px(4)).center, colour, 18)
        painter.text(title, rect, painter.type(13), theme.text if is_tried else theme.dim)
