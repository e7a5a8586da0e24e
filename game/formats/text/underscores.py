"""Mazes drawn with underscores and bars, a line for each row of cells.

 _ _ _       #######
|_    |      #.....#
|_ _|_|      ###.#.#
             #...#.#
             #######
"""

import re
from functools import partial
from math import gcd

from game.formats.source import TextPosition, check_size, unreadable
from game.formats.text.page import Line
from game.formats.text.table import Row
from game.text import _


def is_underscored(lines: list[Line]) -> bool:
    top, *rest = (line.text[:400] for line in lines[:40])
    has_only_strokes = not any(re.search(r"[^_|. A-Za-z]|\|\|", text) for text in rest)
    is_top = re.fullmatch(r"[ .]*_[_. ]*", top) and top.count("_") > 1
    return bool(is_top) and has_only_strokes and any("|" in text for text in rest) and any("_" in text for text in rest)


def underscored_rows(lines: list[Line]) -> list[Row]:
    """Rows of "#", "." and whatever letters stand in the drawing."""
    lines = [line._replace(text=line.text.rstrip()) for line in lines if line.text.strip()]
    bars = {bar.start() for line in lines for bar in re.finditer(r"\|", line.text)}
    left, pitch = min(bars), gcd(*(at - min(bars) for at in bars))
    if pitch < 2:
        raise unreadable(_("the corners of this drawn maze are not evenly spaced"), lines[0].number)
    width = max(bars) - left + 1
    check_size(2 * len(lines) - 1, 2 * (width // pitch) + 1)
    rows = []
    for index, line in enumerate(lines):
        if line.text[:left].strip() or len(line.text) > left + width:
            raise unreadable(_("this line reaches outside the drawn maze"), line.number)
        text = line.text[left:].ljust(width)
        cells = [text[at + 1 : at + pitch] for at in range(0, width - 1, pitch)]
        sides = ["#" if bar == "|" else "." for bar in text[::pitch]]
        marks = [cell.strip("_. ")[:1] or "." for cell in cells]
        place = partial(_place, line.number, line.column + left, pitch)
        if index:
            rows.append(Row("".join(map("".join, zip(sides, marks, strict=False))) + sides[-1], place))
        rows.append(Row("#" + "".join("##" if "_" in cell else ".#" for cell in cells), place))
    return rows


def _place(line: int, column: int, pitch: int, index: int) -> TextPosition:
    return line, column + index // 2 * pitch + index % 2
