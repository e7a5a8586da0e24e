"""Rows that have separators between their cells.

# . S #       1,0,S,1       1;0;0;1       "1"  "0"  "0"  "1"
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice

from game.formats.source import TextPosition, unreadable
from game.formats.text.legends import FLOORS, WALLS, CustomLegend
from game.formats.text.page import Line, filled, sampled
from game.formats.text.table import Row
from game.text import N_, _

SEPARATORS = {",": N_("commas"), ";": N_("semicolons"), "\t": N_("tabs"), "|": N_("bars"), " ": N_("spaces")}
QUOTES = "\"'“”‘’"
TRUTHS = {"true": "1", "false": "0"}
SAMPLE = 2000  # characters of a line that are enough to tell how it is written


def find_separator(lines: list[Line], custom: CustomLegend) -> str | None:
    """Returns the separator that most lines have between their cells, or None."""
    texts = [text[:SAMPLE].strip(" ") for text in sampled(lines)]
    glyphs, named = set("".join(texts)), "".join(custom.roles.values())
    floors = glyphs.intersection(FLOORS + "01") - {" "}
    shown = any(glyph in text and "%" not in text for glyph in floors for text in texts)
    is_full = (
        len({len(text.split()) for text in texts}) == 1 and len(texts) > 3 and not any("  " in text for text in texts)
    )
    is_full = is_full and len(glyphs) > 2  # no cell is missing, so a space is not a cell
    visible_floor = " " not in named and (shown or is_full or "floor" in custom.roles)
    for separator in (separator for separator in SEPARATORS if separator in glyphs):
        is_a_wall = separator == "|" and any("__" in text or "--" in text for text in texts)
        if separator in named or is_a_wall or (separator == " " and not visible_floor):
            continue
        if 2 * sum(_is_separated(text, separator) for text in texts) > len(texts):
            return separator
    return None


def _is_separated(text: str, separator: str) -> bool:
    if separator not in text.strip(" \t" if separator in " \t" and "\t\t" not in text else ""):
        return False
    words = text.split(None if separator == " " else separator)
    long = map(_is_too_long, words)
    return not any(long) if separator == " " else 4 * sum(long) <= len(words)


@lru_cache(maxsize=256)
def _is_too_long(word: str) -> bool:
    return len(glyph := _glyph(word)) > 1 and not re.fullmatch(r"-?\d{1,2}", glyph)


def is_spread(lines: list[Line]) -> bool:
    """Whether a walled grid with space as its floor has a space between every two cells as well."""
    texts = [line.text.strip() for line in filled(lines)]
    edges = texts[0][::2] + texts[-1][::2]
    walled = len(texts) > 2 and len(edges) > 4 and edges[0] in WALLS and " " not in edges
    return walled and not any(text[1::2].strip() for text in texts)


def is_doubled(lines: list[Line]) -> bool:
    """Whether each cell is typed twice, to look square."""
    texts = [line.text.rstrip() for line in lines]
    is_large = len(texts) > 4 and len(texts[0]) > 9 and len(set(texts[0] + texts[1]) - set("01")) > 1
    return is_large and all(text[::2] == text[1::2] for text in texts)


@lru_cache(maxsize=256)
def _glyph(word: str) -> str:
    """A cell without its quotes or decimal places; an empty cell is a space."""
    word = word.strip()
    if len(word) > 1 and word[0] in QUOTES and word[-1] in QUOTES:
        word = word[1:-1]
    number = re.fullmatch(r"(-?\d)(?:[.,]0*(?:[eE][-+]?0+)?|[eE][-+]0+)", word)
    return number[1] if number else TRUTHS.get(word.lower(), word or " ")


def split_row(
    text: str,
    separator: str,
    place: Callable[[int], TextPosition],
    custom: CustomLegend,
    names: dict[str, str] | None = None,
) -> Row:
    """`place` gives the place of a character of `text`, and `names` the values of a program's constants."""
    if not names and len(text) % 2 and text[1::2] == separator * (len(text) // 2) and separator not in text[::2]:
        return Row(text[::2], place, step=2)  # the usual case, with no work per cell
    locate = partial(_word_place, text, separator, place)
    written = text.split(None if separator == " " else separator)
    glyphs = {word: custom.glyph(_glyph((names or {}).get(word.strip(), word))) for word in dict.fromkeys(written)}
    words = list(map(glyphs.__getitem__, written))
    cells = "".join(words)
    if len(cells) > len(words):
        index = next(index for index, word in enumerate(words) if len(word) > 1)
        message = _(
            "unknown tile {tile!r} among cells split by {separators}",
            tile=words[index][:20],
            separators=_(SEPARATORS[separator]),
        )
        raise unreadable(message, *locate(index))
    return Row(cells, locate)


def _word_place(text: str, separator: str, place: Callable[[int], TextPosition], index: int) -> TextPosition:
    pattern = r"(?<!\S)()\S" if separator == " " else f"(?:^|{re.escape(separator)})[ \n]*()"
    word = next(islice(re.finditer(pattern, text), index, None), None)
    return place(word.start(1) if word else len(text))
