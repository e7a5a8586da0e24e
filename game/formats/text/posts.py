"""Puts the corner posts into a drawing that has none, so that it can be read like any other.

 - - -       +-+-+-+
|S . .|      |S . .|
 - -         +-+-+ +
|E . .|      |E . .|
 - - -       +-+-+-+
"""

import re
from math import gcd

from game.formats.text.page import Line

WALL_LINE = re.compile(r"[- ]*+(?:[A-Z][- ]*+){,2}")  # a letter may stand in a gap
CELL_LINE = re.compile(r"[^-+#|]*+\|[^-+#]*+")
WIDEST_CELL = 12  # characters


def with_posts(lines: list[Line]) -> list[Line]:
    """Lines that are no part of such a drawing stay as they are."""
    lines, top = list(lines), 0
    while top < len(lines):
        end = _end_of_drawing(lines, top)
        if end - top > 1 and (posts := _post_columns(lines[top:end])):
            lines[top:end:2] = [_with_posts_at(line, posts) for line in lines[top:end:2]]
        top = end
    return lines


def _end_of_drawing(lines: list[Line], top: int) -> int:
    """Wall lines and cell lines take turns. A wall line inside the maze may be blank."""
    end = top + 1
    if "-" in lines[top].text and WALL_LINE.fullmatch(lines[top].text):
        for at in range(top + 2, len(lines), 2):
            if not (CELL_LINE.fullmatch(lines[at - 1].text) and WALL_LINE.fullmatch(lines[at].text)):
                break
            if "-" in lines[at].text:
                end = at + 1
    return end


def _post_columns(lines: list[Line]) -> range | None:
    """The widest even spacing that has every bar under a post, and a whole wall or none between two posts."""
    bars = {bar.start() for line in lines[1::2] for bar in re.finditer(r"\|", line.text)}
    left, right = min(bars), max(bars)
    if len(lines) < 5 and lines[0].text[left : left + 1] == "-":
        return None  # one row in a frame of strokes, a character to a cell
    spacing = gcd(*(bar - left for bar in bars))
    for pitch in (pitch for pitch in range(min(spacing, WIDEST_CELL), 1, -1) if spacing % pitch == 0):
        sides = [[line.text[at + 1 : at + pitch] for at in range(left, right, pitch)] for line in lines[::2]]
        wall = "-" * (pitch - 1)
        are_whole = all(side == wall or "-" not in side for row in sides for side in row)
        if are_whole and (sides[0] + sides[-1]).count(wall) >= len(sides[0]):
            return range(left, right + 1, pitch)
    return None


def _with_posts_at(line: Line, posts: range) -> Line:
    text = list(line.text.ljust(posts.stop))
    for at in posts:
        text[at] = "+" if text[at] in " -" else text[at]
    return line._replace(text="".join(text))
