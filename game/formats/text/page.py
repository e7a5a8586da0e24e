"""A text file as numbered lines."""

import re
from typing import NamedTuple

from game.formats.source import TextPosition, unreadable
from game.maze.tiles import ALL_TILES
from game.text import _

MAX_LINES = 1_000_000  # a tidy Clew level may have more
# What word processors and web pages put in: odd spaces, invisible marks, and an old end-of-file mark.
INVISIBLE = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " ") | dict.fromkeys("\ufeff\u200b\ufe0f\x1a"))
SOFT_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
ROW_OR_COMMENT = re.compile(rf";.*|[{re.escape(ALL_TILES.decode())}]+|[\d\s,;]+")


class Line(NamedTuple):
    number: int  # parts of a line that a soft break splits share one number
    text: str
    column: int = 1  # where the text begins, in a string of a program

    def place(self, index: int) -> TextPosition:
        return self.number, self.column + index


def split_lines(text: str) -> tuple[list[Line], list[Line]]:
    """The lines that are not comments, and the comments without their semicolon."""
    if text.count("\n") > MAX_LINES:
        message = _(
            "past the limit of {limit:,} lines for a file that is not a tidy, playable Clew level", limit=MAX_LINES
        )
        raise unreadable(message)
    lines, comments = [], []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if line.isascii() and line.isprintable() and ";" not in line:  # the usual case
            lines.append(Line(number, line))
            continue
        for part in soft_lines(line):
            tidy = part if part.isascii() and "\x1a" not in part else part.translate(INVISIBLE)
            if not tidy.lstrip().startswith(";"):
                lines.append(Line(number, tidy))
            elif tidy.strip("; \t") or tidy.count(";") == 1:  # else it is an empty row of a spreadsheet
                comments.append(Line(number, part.partition(";")[2].rstrip()))
    return lines, comments


def soft_lines(line: str) -> list[str]:
    """A form feed or a word processor's line break also ends a row. Editors do not count it as a line.

    It ends a comment only before a row or another comment. Any other text is more of the same comment.
    """
    parts = line.strip(SOFT_BREAKS).splitlines(keepends=True)
    if len(parts) < 2:
        return [line.strip(SOFT_BREAKS)]
    found: list[list[str]] = []
    for part in parts:
        is_in_comment = found and found[-1][0].translate(INVISIBLE).lstrip().startswith(";")
        if is_in_comment and not ROW_OR_COMMENT.fullmatch(part.translate(INVISIBLE).strip()):
            found[-1].append(part)
        else:
            found.append([part])
    return ["".join(each).rstrip(SOFT_BREAKS) for each in found]


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip()]


def sampled(lines: list[Line]) -> list[str]:
    """Enough of the lines that are not blank, from top to bottom, to tell how a file is written."""
    return [line.text for line in filled(lines[:: len(lines) // 40 + 1])]
