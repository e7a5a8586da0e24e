"""Rows pasted from source code.

maze = [              int maze[2][3] = {
    "#S.",                {1, 0, 0},   // a comment
    "#.E",                {1, 1, 0},
]                     };
"""

import re
from bisect import bisect
from functools import partial
from itertools import accumulate, pairwise

from game.formats.cells import split_row
from game.formats.grid import Line, Row, sampled
from game.formats.legends import CustomLegend
from game.formats.source import Place, unreadable
from game.text import _

STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+'|“[^“”\n]*+”|‘[^‘’\n]*+’)"""
CELL = r"""(?:["'“‘][^\n]["'”’]|[^\s,\[\]{}()"'“‘]++)"""
# An innermost list of at least two cells, a string, or a comment (as which a JSON key counts).
PIECE = re.compile(
    rf"""[\[{{(](?P<list>[\s,]*+{CELL}(?:[\s,]++{CELL})++)[\s,]*+[\]}})]
    | (?P<string>{STRING}(?!\s*+:))
    | (?P<comment>"\w++"\s*+: | //[^\n]*+ | /\*(?:[^*]|\*(?!/))*+(?:\*/|\Z)
        | \#[ ]++[\w\["'][^\n]*+ | \#[a-z]{{3}}[^\n]*+)""",
    re.VERBOSE,
)
BETWEEN_ROWS = re.compile(r"(?:[\s,;+\\()]|list|\.toCharArray|\.split|new \w+\[\])*+")
AROUND_ROWS = re.compile(
    r"""["'“”]|[#*%.]{2}|(?:[01][\s,]++){2}[01]|[\[{][^\[\]{},]*+,[^\[\]{}]*+[\]}]"""
)  # signs of a row that was not read as one
PAIR = re.compile(r"(?<!\d)\d{1,9}\s*+,\s*+\d{1,9}")
LONG_STRING = re.compile(r"""^(?:[\w\s:\[\]]*+=\s*+)?r?(?:\"\"\"|''')\\?|(?:\"\"\"|''')[\w\s.();]*+$""")


def without_long_quotes(lines: list[Line]) -> list[Line]:
    """The lines of a triple-quoted string, with spaces where its quotes were."""
    if len(lines) < 2 or not any(quotes in lines[0].text for quotes in ('"""', "'''")):
        return lines
    lines = list(lines)
    for at in (0, -1):
        lines[at] = Line(
            lines[at].number, LONG_STRING.sub(lambda quotes: " " * len(quotes[0]), lines[at].text).rstrip()
        )
    return lines


def code_rows(lines: list[Line], custom: CustomLegend) -> tuple[list[Row], list[Line]] | None:
    """The rows, and the lines around them that give a pair of numbers. None if this is not code."""
    sample = [text[:200] for text in sampled(lines)]
    wrapped = sum(bool(re.search(r"""[\[\]{}("'“‘]""", text)) for text in sample)
    if not wrapped or wrapped < sum(bool(re.fullmatch(r"(?:[^\w\[\]{}()\"'“‘/]|[\dSEXx])+", text)) for text in sample):
        return None
    text = "\n".join(line.text for line in lines)
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def place(base: int, index: int = 0) -> Place:
        line = bisect(starts, base + index) - 1
        return lines[line].number, base + index - starts[line] + 1

    pieces = list(PIECE.finditer(text))
    bare = _without_comments(text, pieces)
    found = _row_pieces(pieces, bare)
    if not found:
        return None
    for before, after in pairwise(found):
        gap = BETWEEN_ROWS.match(bare, before.end(), after.start())
        if gap and gap.end() < after.start():
            message = _("this stands between two rows: a slip in the brackets or quotes, or a second maze")
            raise unreadable(message, *place(gap.end()))
    numbers = []
    for start, end in ((0, found[0].start()), (found[-1].end(), len(text))):
        if (stray := AROUND_ROWS.search(bare, start, end)) and not PAIR.fullmatch(stray[0].strip("[]{} ")):
            raise unreadable(_("this is not bracketed or quoted like the other rows"), *place(stray.start()))
        for pair in PAIR.finditer(bare, start, end):
            numbers.append(Line(place(pair.start())[0], pair[0]))
    rows = []
    for piece in found:
        if piece["list"]:
            separator = "," if "," in piece["list"] else " "
            rows.append(split_row(piece["list"], separator, partial(place, piece.start("list")), custom))
        else:
            rows.append(Row(piece["string"][1:-1].removesuffix("\\n"), partial(place, piece.start() + 1)))
    if len(found) == 1 and found[0]["list"]:
        rows = _split_flat_list(rows[0].stripped(), found[0]["list"], bare[: found[0].start()])
    return rows, numbers


def _split_flat_list(row: Row, text: str, declaration: str) -> list[Row]:
    """One flat list holds the whole grid. Its rows are as long as declared, or else as its lines."""
    declared = re.search(r"\[\s*+(\d{0,9})\s*+\]\s*+\[\s*+([1-9]\d{0,8})\s*+\]", declaration)
    if declared and int(declared[2]) <= len(row.cells):
        ends = [*range(0, len(row.cells), int(declared[2])), len(row.cells)]
    else:
        ends = list(accumulate((len(re.findall(CELL, line)) for line in text.split("\n") if line.strip()), initial=0))
    return [row.cut(first, end) for first, end in pairwise(ends)]


def _row_pieces(pieces: list[re.Match[str]], bare: str) -> list[re.Match[str]]:
    """The strings or the lists, whichever hold the maze. Pairs before or after wider rows are not rows."""
    strings = [piece for piece in pieces if piece["string"]]
    lists = [piece for piece in pieces if piece["list"]]
    if sum(len(piece[0]) for piece in strings) > sum(len(piece[0]) for piece in lists):
        is_table = 2 * sum(len(piece[0]) <= 3 for piece in strings) > len(strings)  # quoted cells of a CSV file
        return [] if is_table else strings
    wide = [at for at, piece in enumerate(lists) if len(piece["list"].replace(",", " ").split(None, 2)) > 2]
    if not wide:
        return lists
    first, last = wide[0], wide[-1]
    while first > 0 and BETWEEN_ROWS.fullmatch(bare, lists[first - 1].end(), lists[first].start()):
        first -= 1
    while last + 1 < len(lists) and BETWEEN_ROWS.fullmatch(bare, lists[last].end(), lists[last + 1].start()):
        last += 1
    return lists[first : last + 1]


def _without_comments(text: str, pieces: list[re.Match[str]]) -> str:
    parts, done = [], 0
    for piece in pieces:
        if piece["comment"] and piece[0].count('"') % 2 == 0:  # else it is a row that lost a quote
            parts += [text[done : piece.start()], " " * len(piece[0])]
            done = piece.end()
    return "".join([*parts, text[done:]])
