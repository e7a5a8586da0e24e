"""A few lines of explanation inside a panel."""

from typing import Literal

from pygame import Rect

from game.view.painter import Painter, line_height, take, wrapped

MOST_LINES = 8


def draw_note(
    painter: Painter, inside: Rect, text: str, side: Literal["top", "bottom"], colour: str | None = None, least: int = 0
) -> None:
    """Draws at that side of `inside`, and shrinks `inside` by that much.

    The note fills at least `least` lines, so that its neighbours stay still when its text changes.
    """
    style, margin = painter.type(13), painter.px(8)
    lines = wrapped(text, style, inside.w - margin, MOST_LINES)
    place = take(inside, side, max(least, len(lines)) * line_height(style), painter.px(6)).inflate(-margin, 0)
    for line in lines:
        painter.text(line, take(place, "top", line_height(style)), style, colour or painter.theme.dim)
