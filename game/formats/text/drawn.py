"""Mazes drawn with thin walls. N cells a side become 2N+1 tiles.

+--+--+      o---o---o      #####
|S    |      | S     |      #S..#
+--+  +      o---o   o      ###.#
|E    |      | G     |      #E..#
+--+--+      o---o---o      #####
"""

import re
from functools import lru_cache, partial
from math import gcd

from game.formats.source import TextPosition, check_size, unreadable
from game.formats.text.page import Line
from game.formats.text.table import Row
from game.text import _

ASCII = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼╴╵╶╷╔╗╚╝╠╣╦╩╬", "+") | dict.fromkeys("─═", "-") | dict.fromkeys("│║", "|")
)
POST = re.compile("[+o]")


def is_drawn(lines: list[Line]) -> bool:
    top = [line.text[:400].translate(ASCII) for line in lines[:6]]
    has_other_walls = any(re.search(r"#|[X*%]{2}", text) for text in top)  # then the lines are only a frame
    return bool(re.match(r"\s*+[+o].*-", top[0])) and any("|" in text for text in top) and not has_other_walls


def drawn_rows(lines: list[Line]) -> list[Row]:
    """Rows of "#", "." and whatever letters stand in the drawing."""
    lines = [line._replace(text=line.text.translate(ASCII).rstrip()) for line in lines]
    lines = _one_line_a_cell(lines)
    left = len(lines[0].text) - len(lines[0].text.lstrip())
    width = max(len(line.text) for line in lines[::2]) - left
    pitch = gcd(*{post.start() - left for line in lines[::2] for post in POST.finditer(line.text)})
    if pitch < 2 or (width - 1) % pitch:
        odd = next((line for line in lines[::2] if _has_stray_post(line, lines[0])), lines[0])
        raise unreadable(_("the corners of this drawn maze are not evenly spaced"), odd.number)
    check_size(len(lines), 2 * (width // pitch) + 1)

    rows = []
    for index, (number, text, column) in enumerate(lines):
        if text[:left].strip() or len(text) > left + width:
            raise unreadable(_("this line reaches outside the drawn maze"), number)
        text = text[left:].ljust(width)
        pairs = [_two_tiles(text[at : at + pitch], index % 2 == 0) for at in range(0, width, pitch)]
        if "" in pairs:
            message = _("between two corners of a drawn maze stands a wall, one letter or nothing")
            raise unreadable(message, number, column + left + pairs.index("") * pitch + 1)
        rows.append(Row("".join(pairs)[:-1], partial(_place, number, text, column + left, pitch)))
    return rows


@lru_cache(maxsize=256)
def _two_tiles(piece: str, wall_line: bool) -> str:
    """Returns the tiles for a corner's column and the space after it, or "" if a bar or several marks are there."""
    corner, between = piece[0], piece[1:].strip()
    corner = "#" if corner in ("+o-|" if wall_line else "|") else corner.replace(" ", ".")
    if wall_line and between:
        between = between.strip("-") or "#"
    return corner + (between or ".") if len(between) < 2 and between != "|" else ""


def _one_line_a_cell(lines: list[Line]) -> list[Line]:
    """Returns wall lines and cell lines in turn. Where cells are several lines high, the fullest line is kept."""
    drawn = [line for line in lines if line.text]
    if len(drawn) % 2 and not any("-" in line.text or "+" in line.text for line in drawn[1::2]):
        return drawn
    kept: list[Line] = []
    for line in drawn:
        is_wall_line = bool(re.match(r"\s*+[+o]", line.text))
        if is_wall_line == (len(kept) % 2 == 0):
            kept.append(line)
        elif is_wall_line:
            raise unreadable(_("two wall lines in a row: a missing line, or a second maze"), line.number)
        else:
            more, less = sorted([kept[-1], line], key=lambda each: -len(each.text.replace(" ", "")))
            if any(
                char not in (" ", other)
                for char, other in zip(less.text, more.text.ljust(len(less.text)), strict=False)
            ):
                raise unreadable(_("this line disagrees with the one above, in the same row of cells"), line.number)
            kept[-1] = more
    if len(kept) % 2 == 0:
        raise unreadable(_("a drawn maze ends with a wall line"), kept[-1].number)
    return kept


def _has_stray_post(line: Line, top: Line) -> bool:
    return any(top.text[post.start() : post.end()] != post[0] for post in POST.finditer(line.text))


def _place(number: int, text: str, left: int, pitch: int, index: int) -> TextPosition:
    at = index // 2 * pitch
    if index % 2:
        between = text[at + 1 : at + pitch]
        at += 1 + (len(between) - len(between.lstrip(" -"))) % max(1, len(between))
    return number, left + at
