"""Where one maze ends and the next begins, in a file that holds several."""

import re
from itertools import groupby, pairwise

from game.formats.text.margins import RULE, Margins
from game.formats.text.page import Line, filled

NO_SEPARATORS = str.maketrans("", "", " \t,;")
STARTS = "SsAP"


def split_parts(lines: list[Line], margins: Margins) -> list[list[Line]]:
    """The lines of each maze, with its own heading and coordinates."""
    body = margins.body
    is_text = [False] + [_is_heading(above, line, margins) for above, line in pairwise(body)]
    for at in range(1, len(body)):  # a heading may go on for several lines
        text = body[at].text
        is_text[at] |= is_text[at - 1] and bool(
            margins.is_prose(text) or margins.is_numbers(text) or RULE.fullmatch(text)
        )
    width = max(len(line.text) for line in body)
    has_floor = any(glyph in margins.main_glyphs for glyph in ".0")
    is_row = [bool(line.text.strip()) or (len(line.text) == width and not has_floor) for line in body]
    runs = groupby(range(len(body)), lambda at: is_row[at] and not is_text[at])
    blocks = [list(run) for are_rows, run in runs if are_rows]
    at_blanks = _are_several([[body[at].text for at in block] for block in blocks]) if len(blocks) > 1 else False
    below_last = margins.numbers[margins.numbers_above :]
    under = len(below_last) - bool(below_last and not below_last[0].text.strip("0 "))  # zeros end a contest's input
    cuts = []
    for above, below in pairwise(blocks):
        between = range(above[-1] + 1, below[0])
        if at_blanks or any(is_text[at] for at in between):
            cuts.append(margins.first + min(between.start + under, below[0]))
    return [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]


def _is_heading(above: Line, line: Line, margins: Margins) -> bool:
    text = line.text.strip()
    if not text or (above.text.strip() and margins.width in (len(text), len(line.text))):
        return False
    could_be_a_row = margins.is_digits and margins.words == 1 and " " not in text and above.text.strip()
    return margins.is_prose(text) or (margins.is_numbers(text) and not could_be_a_row)


def _are_several(blocks: list[list[str]]) -> bool:
    """Whether the blank lines separate mazes. A single maze may be double-spaced, or have a blank line by mistake."""
    if len(blocks) > 2 and all(len(block) == 1 for block in blocks):
        return False
    rows = [row for block in blocks for row in block]
    starts = max(sum(glyph in "".join(block) for block in blocks) for glyph in STARTS)
    if starts > 1 or any(_are_walls(one[-1], other[0]) for one, other in pairwise(blocks)):
        return True
    cells = [row.translate(NO_SEPARATORS) for row in rows]
    if _are_walls(rows[0], rows[-1], "".join(row[:1] + row[-1:] for row in cells)):
        return len({len(row.strip()) for row in rows}) > 1 and all(len(block) > 1 for block in blocks)
    has_floor = any(glyph in row for row in rows for glyph in ".0")
    return not starts or (has_floor and len(set(map(len, blocks))) == 1 and len(blocks[0]) > 1)


def _are_walls(*rows: str) -> bool:
    """Whether the rows have no gaps, and are made of one character that is not a usual floor."""
    is_unbroken = all(len(row.strip()) > 2 and "  " not in row.strip() for row in rows)
    return is_unbroken and bool(re.fullmatch(r"([^.0])\1*+|[-+o]++", "".join(rows).translate(NO_SEPARATORS)))


def could_be_one(parts: list[list[Line]], margins: Margins) -> bool:
    """Whether two parts may be one maze: only blank lines separate them, and their rows have the same length."""
    rows = [line.text.strip() for line in filled(margins.body)]
    return len(parts) == 2 and len(set(map(len, rows))) == 1 and not _are_walls(filled(parts[0])[-1].text)
