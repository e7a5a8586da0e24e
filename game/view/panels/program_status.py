"""Beside a program's source: that Clew is at work on it, or why it has no steps to show."""

from collections.abc import Sequence

from pygame import Rect

from game.text import _
from game.view.art import marker_art
from game.view.painter import Painter, Point, line_height, take, wrapped
from game.view.sprites import Type

PADDING = 18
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


def draw_failure(painter: Painter, rect: Rect, reason: str, printed: str, quotes_code: bool) -> Rect:
    """Returns the row at the bottom, which is kept for buttons."""
    theme = painter.theme
    painter.box(rect, theme.panel, 12, theme.bad, 2)
    inside = rect.inflate(-painter.px(2 * PADDING), -painter.px(2 * PADDING))
    row = take(inside, "top", painter.px(28), painter.px(10))
    painter.icon("warning", take(row, "left", painter.px(24), painter.px(8)).center, theme.bad, 24)
    painter.text(_("No steps to show"), row, painter.type(19, bold=True))
    buttons = take(inside, "bottom", painter.px(34), painter.px(10))
    advice, small = _("It runs again when you save a change."), painter.type(14)
    height = len(wrapped(advice, small, inside.w, 2)) * line_height(small)
    painter.paragraph(advice, take(inside, "bottom", height, painter.px(10)), small, theme.dim)
    style = painter.type(14, mono=True) if quotes_code else painter.type(16)
    if len(wrapped(reason, style, inside.w, 99)) * line_height(style) > inside.h * 2 // 3:
        style = painter.type(13, mono=quotes_code)
    _draw_lines(painter, inside, wrapped(reason, style, inside.w, max(1, inside.h // line_height(style))), style)
    take(inside, "top", painter.px(14))
    if printed.strip():
        _draw_printed(painter, inside, printed)
    return buttons


def _draw_printed(painter: Painter, inside: Rect, printed: str) -> None:
    """As many of the last lines as fit."""
    style, margin = painter.type(12, mono=True), painter.px(8)
    heading = take(inside, "top", painter.px(20), painter.px(4))
    room = (inside.h - 2 * margin) // line_height(style)
    if room < 1:
        return
    lines = [line.expandtabs(4) for line in printed.strip("\r\n").rsplit("\n", room)[-room:]]
    painter.text(_("Its last output"), heading, painter.type(13, bold=True), painter.theme.dim)
    box = take(inside, "top", len(lines) * line_height(style) + 2 * margin)
    painter.box(box, painter.theme.background, 8, painter.theme.edge)
    _draw_lines(painter, box.inflate(-2 * margin, -2 * margin), lines, style)


def _draw_lines(painter: Painter, inside: Rect, lines: Sequence[str], style: Type) -> None:
    for line in lines:
        painter.text(line, take(inside, "top", line_height(style)), style)
