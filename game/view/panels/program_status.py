"""Beside a program's source: that Clew is at work on it, or why it has no steps to show."""

from collections.abc import Sequence

from pygame import Rect

from game.text import _
from game.view.art import marker_art
from game.view.painter import Painter, Point, line_height, take, wrapped
from game.view.sprites import Type
from game.view.widgets import BUTTON, Action, Ui

PADDING = 18
MARGIN = 12  # inside a box of text
WIDEST = 520
HEAD, LABEL, FOOT = 84, 34, 80  # heights
MOST_PRINTED = 14  # lines
# A way through a maze of 5 by 5 cells, as the column and row of each.
WINDING = "00 10 11 01 02 03 04 14 24 23 13 12 22 21 20 30 40 41 31 32 42 43 33 34 44"
WAY = [(int(col), int(row)) for col, row in map(tuple, WINDING.split())]
CELL = 30
CELLS_A_SECOND = 9


def draw_working(painter: Painter, rect: Rect, title: str, text: str, seconds: float | None) -> None:
    """A thread is laid and wound back as the seconds pass. With no `seconds`, it lies still."""
    theme, cell = painter.theme, painter.px(CELL)
    painter.panel(rect)
    inside = rect.inflate(-painter.px(2 * PADDING), painter.px(5 * CELL + 130) - rect.h)
    picture = take(inside, "top", 5 * cell, painter.px(18))
    points: list[Point] = [(picture.centerx + (col - 2) * cell, picture.centery + (row - 2) * cell) for col, row in WAY]
    last = len(points) - 1
    laid = last if seconds is None else last - abs(seconds * CELLS_A_SECOND % (2 * last) - last)
    (x, y), (next_x, next_y), share = points[int(laid)], points[min(last, int(laid) + 1)], laid % 1
    ball = x + (next_x - x) * share, y + (next_y - y) * share
    painter.line(points, theme.raised, painter.px(6))
    painter.line([*points[: int(laid) + 1], ball], theme.thread, painter.px(6))
    painter.art(marker_art(theme, "ball"), ball, cell * 1.15)
    painter.text(title, take(inside, "top", painter.px(30), painter.px(4)), painter.type(19, bold=True), align="centre")
    painter.paragraph(text, take(inside, "top", painter.px(44)), painter.type(14), theme.dim, "centre")


def draw_failure(ui: Ui, rect: Rect, reason: str, printed: str, quotes_code: bool, buttons: Sequence[Action]) -> None:
    """The reason gets its room first. The last lines of what the program printed get what is left."""
    painter, theme = ui.painter, ui.painter.theme
    painter.panel(rect)
    inside = rect.inflate(-painter.px(2 * PADDING), -painter.px(2 * PADDING))
    inside.inflate_ip(min(0, painter.px(WIDEST) - inside.w), 0)
    room, padding = inside.h - painter.px(HEAD + FOOT), painter.px(2 * MARGIN)
    style, small = painter.type(14 if quotes_code else 15, mono=quotes_code), painter.type(12, mono=True)
    lines = wrapped(reason, style, inside.w - padding, max(1, (room - padding) // line_height(style)))
    room -= len(lines) * line_height(style) + padding
    most = min(MOST_PRINTED, (room - painter.px(LABEL) - padding) // line_height(small))
    output = printed.strip("\r\n").rsplit("\n", most)[-most:] if most > 0 and printed.strip() else []
    room -= len(output) * line_height(small) + painter.px(LABEL) + padding if output else 0
    inside.inflate_ip(0, -room)

    head, foot = take(inside, "top", painter.px(HEAD)), take(inside, "bottom", painter.px(FOOT))
    painter.icon("warning", take(head, "top", painter.px(40)).center, theme.bad, 40)
    painter.text(_("No steps to show"), head.move(0, -painter.px(4)), painter.type(19, bold=True), align="centre")
    _draw_boxed(painter, inside, lines, style, theme.bad)
    if output:
        label = take(inside, "top", painter.px(LABEL)).move(painter.px(2), painter.px(4))
        painter.text(_("Its last output"), label, painter.type(13, bold=True), theme.dim)
        _draw_boxed(painter, inside, [line.expandtabs() for line in output], small, theme.edge)
    advice = _("It runs again when you save a change.")
    painter.text(advice, take(foot, "top", painter.px(FOOT - BUTTON)), painter.type(14), theme.dim, "centre")
    width = sum(map(ui.width, buttons)) + painter.px(6) * (len(buttons) - 1)
    ui.buttons(foot.inflate(min(0, width - foot.w), 0), buttons)


def _draw_boxed(painter: Painter, inside: Rect, lines: Sequence[str], style: Type, outline: str) -> None:
    padding = painter.px(2 * MARGIN)
    box = take(inside, "top", len(lines) * line_height(style) + padding)
    painter.box(box, painter.theme.background, 8, outline)
    box = box.inflate(-padding, -padding)
    for line in lines:
        painter.text(line, take(box, "top", line_height(style)), style)
