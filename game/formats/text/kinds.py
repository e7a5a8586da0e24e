"""Recognises kinds of file that Clew does not read. Read as rows of tiles, they would give misleading errors.

0 1 4        12 15 31 40        {"width": 5, "cells": [ ...
1 2 7        11 19 28 44
edges        heights            structured data

A maze with a typo differs from these files because it is mostly made of two or three characters.
"""

import re
from collections import Counter

from game.formats.source import REPLACED, Fault
from game.formats.text.page import Line, filled
from game.text import N_, _

MOST_LINES, LONGEST = 2000, 400  # this many lines, and characters of each, are enough to tell the kind
GROUND = set("123456789")  # a grid of these may be a Clew level that has no ends yet
NUMBER = re.compile(r"[-+]?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?")
WORD = re.compile(rf"{NUMBER.pattern}|\w++")
LINK = re.compile(r"\s*+\w++\s*+(?:->|--|=>|:|-)\s*+[\[({]?\s*+\w[\w\s,;()\[\]{}=]*+")
LIST_ITEM = re.compile(r"(?:[\w\s,;:()\[\]]|(?<=\d)\.(?=\d)|-(?=\d))++")
STRUCTURED = re.compile(r"""\s*+(?:<[?!]?[A-Za-z]{3}|[\[\s]*+\{\s*+["']\w++["']\s*+:)""")
LIST = N_(
    "this looks like a list of edges or of coordinates, and Clew does not read that kind of file; "
    "it needs a grid of walls and floor"
)
HEIGHTS = N_(
    "this looks like a table of heights, costs or other values, and Clew does not read that kind of file; "
    "if it is a grid of walls and floor, name them with --legend"
)
DATA = N_("this looks like JSON, XML or a web page, and Clew finds no grid of walls and floor in it")
UNKNOWN = N_("Clew does not know this kind of file; if it is a grid of walls and floor, name them with --legend")


def other_kind(lines: list[Line], is_offered: bool) -> Fault | None:
    """Names the kind of a text that could not be opened as typed rows.

    `is_offered` says whether the text has readings that Clew can ask about.
    """
    texts = [line.text[:LONGEST].strip() for line in filled(lines)[:MOST_LINES]]
    whole = "\n".join(texts)
    if REPLACED in whole:
        return None
    if STRUCTURED.match(whole):
        return None if is_offered else Fault(_(DATA))
    if _is_list(texts):
        return Fault(_(LIST))
    rows = _rows(texts)
    counts = Counter(cell for row in rows for cell in row)
    if len(rows) < 2 or _is_like_a_maze(counts) or (is_offered and set(counts) <= GROUND):
        return None
    is_grid = 2 * len(rows) > len(texts) and all(NUMBER.fullmatch(cell) or len(cell) == 1 for cell in rows[-1])
    is_plain = not any(" " in row for row in rows) and all(cell[-1].isalnum() for cell in rows[-1])
    if is_grid and is_plain:
        return Fault(_(HEIGHTS))
    return None if is_offered or _has_a_maze(texts) or _is_prose(texts) else Fault(_(UNKNOWN))


def other_array(rows: list[list[str]]) -> Fault | None:
    """Names the kind of data in lists that were pasted without a program, if they are not a maze."""
    counts = Counter(cell for row in rows for cell in row)
    if not all(map(NUMBER.fullmatch, counts)) or set(counts) <= GROUND or _is_like_a_maze(counts):
        return None
    return Fault(_(LIST if max(map(len, rows)) < 4 <= len(rows) else HEIGHTS))


def _is_list(texts: list[str]) -> bool:
    """Whether there are many short lines that name different things, or lines such as `A -> B` and `3: 1 2 4`."""
    items = [WORD.findall(text) for text in texts if LIST_ITEM.fullmatch(text) or LINK.fullmatch(text)]
    links = sum(bool(LINK.fullmatch(text)) and not re.search(r"\w{9}|[a-z]{3} [a-z]{3}", text) for text in texts)
    if links > 2 and 3 * links > 2 * len(texts):
        return True
    short = [words for words in items if 2 <= len(words) <= 5 and all(map(_is_name, words))]
    if len(short) < 4 or 3 * len(short) < 2 * len(texts):
        return False
    is_tall = len(short) >= 2 * max(map(len, short)) - 1
    return is_tall and not _is_like_a_maze(Counter(word for words in short for word in words))


def _is_name(word: str) -> bool:
    return bool(NUMBER.fullmatch(word)) or len(word) < 4 or word.istitle()


def _rows(texts: list[str]) -> list[list[str]]:
    """The cells of the lines that have the commonest shape."""
    split = [re.findall(r"[^\s,;]+", text) for text in texts]
    rows = [
        words if len(words) > 1 and all(len(word) == 1 or NUMBER.fullmatch(word) for word in words) else list(text)
        for words, text in zip(split, texts, strict=True)
    ]
    cells: Counter[int] = Counter()
    for row in rows:
        cells[len(row)] += len(row)
    width = max(cells, key=cells.__getitem__)
    return [row for row in rows if len(row) == width]


def _is_like_a_maze(counts: Counter[str]) -> bool:
    """Whether the cells are mostly of three kinds, or include Clew's walls, or Clew's ground with an S and an E."""
    commonest = sum(count for _cell, count in counts.most_common(3))
    has_clews_ground = counts["S"] == 1 and counts["E"] > 0 and any(map(counts.get, ".123456789"))
    return len(counts) < 5 or 5 * (commonest + 1) >= 4 * counts.total() or counts["#"] > 1 or has_clews_ground


def _has_a_maze(texts: list[str]) -> bool:
    """Whether some lines are like a maze's, whatever stands around them."""
    like_rows = "".join("r" if len(text) > 2 and len(set(text)) <= max(4, len(text) // 4) else "-" for text in texts)
    return "rr" in like_rows or any(re.fullmatch(r"[#.SE]{3,}", text) for text in texts)


def _is_prose(texts: list[str]) -> bool:
    """Whether the text is only words. Such a file gets a different error message."""
    return all(re.search(r"[^\W\d]{3}", text) and not re.search(r"[\d=#]", text) for text in texts)
