"""A program's lines, wrapped into the rows of a panel, and which rows to show."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from game.base.words import columns, one_line
from game.text.fonts.lines import first_line

TAB = 4
HANGING = 2  # columns by which the rest of a long line is set in
LONGEST = 20_000  # characters of one line that are shown
CONTEXT = 2  # rows that are kept in sight on each side of the lit line
NAME = re.compile(r"\w+", re.ASCII)


class SourceRow(NamedTuple):
    line: int  # from 1
    part: int  # of the line, from 0
    indent: int  # in columns
    text: str
    start: int  # where the text begins in `shown_line` of its line


def shown_line(line: str) -> str:
    return one_line(line[:LONGEST].expandtabs(TAB)).rstrip() + "…" * (len(line) > LONGEST)


class SourceRows:
    """Only the lines that are looked at are wrapped, so a long file costs no more than a short one."""

    def __init__(self, lines: Sequence[str], stepped: Sequence[int], width: int, height: int) -> None:
        """`stepped` has the lines that take steps, in order. The size is in columns and rows."""
        self._lines, self._width, self._height = lines, width, height
        self._rows_of = cache(self._wrap)
        self._pages = list(self._paged(stepped))

    def _wrap(self, line: int) -> list[SourceRow]:
        """Indents are halved, which keeps the code's shape and leaves more room for its words."""
        text = shown_line(self._lines[line - 1])
        rest = text.lstrip()
        indent = min((len(text) - len(rest) + 1) // 2, self._width // 2)
        rows: list[SourceRow] = []
        while rest or not rows:
            at, start = indent + HANGING * bool(rows), len(text) - len(rest)
            part, rest = _first_row(rest, self._width - at)
            rows.append(SourceRow(line, len(rows), at, part, start))
        return rows

    def _from(self, line: int) -> Iterator[SourceRow]:
        return chain.from_iterable(map(self._rows_of, range(line, len(self._lines) + 1)))

    def _before(self, line: int) -> Iterator[SourceRow]:
        """The nearest first."""
        return chain.from_iterable(reversed(self._rows_of(earlier)) for earlier in range(line - 1, 0, -1))

    def _count(self, first: int, last: int) -> int:
        """How many rows those lines fill, or more than the height if they do not fit."""
        return sum(row.line <= last for row in islice(self._from(first), self._height + 1))

    def _paged(self, stepped: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Lines that fit together share a page, so the text stays still while the highlight moves between them."""
        first = last = 0
        for line in stepped:
            if first and self._count(first, line) > self._height - 2 * CONTEXT:
                yield first, last
                first = 0
            first, last = first or line, line
        if first:
            yield first, last

    def around(self, line: int, scroll: int = 0) -> tuple[list[SourceRow], int]:
        """The rows that show this line, moved by `scroll` rows. Also gives how far they could be moved."""
        index = bisect_right(self._pages, line, key=lambda page: page[0]) - 1
        first, last = self._pages[index] if index >= 0 and line <= self._pages[index][1] else (line, line)
        lead = max(0, self._height - self._count(first, last)) // 2
        above = list(islice(self._before(first), self._height + max(0, -scroll)))[::-1]
        rows = [*above, *islice(self._from(first), self._height + max(0, scroll))]
        lowest = max(0, len(rows) - self._height)
        home = max(0, min(len(above) - lead, lowest))
        top = max(0, min(home + scroll, lowest))
        return rows[top : top + self._height], top - home


def _first_row(text: str, width: int) -> tuple[str, str]:
    """As much as fits, and the rest. Code may have no space to break at, but a name is still kept whole."""
    part, rest = first_line(text, columns, width)
    for name in NAME.finditer(text, 0, len(part) + 1):
        if 0 < name.start() < len(part) < name.end():
            return text[: name.start()].rstrip(), text[name.start() :]
    return part, rest
