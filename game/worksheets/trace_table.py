"""The table in which a run is traced: empty on a sheet, and filled in on its key."""

from typing import NamedTuple

from game.paper.pages import Pages
from game.runs.reasons import has_queue
from game.solvers.search import Search
from game.text import _, qgettext
from game.worksheets.exercise import TraceLine

ROW, GAP = 6.4, 3.0  # millimetres
HEADING_SIZE, SIZE, HELD_SIZE = 7.5, 9, 7.5  # points


class Extras(NamedTuple):
    """The columns that a teacher may add."""

    stack: bool = False
    di: bool = False


class TraceTable:
    def __init__(self, pages: Pages, search: Search, extras: Extras) -> None:
        self._pages, self._extras, self._is_queue = pages, extras, has_queue(search)
        both = qgettext(self._is_queue, "push/pop")
        self._verbs = qgettext(self._is_queue, "pop"), qgettext(self._is_queue, "push")
        self._headings = [_("step"), both, _("row, col")] + ["di"] * extras.di
        self.blocks = 1 if extras.stack else 3 if extras.di else 4  # side by side
        self.width = (pages.epw + GAP) / self.blocks - GAP
        shares = [8, max(16, pages.width_of(both, HEADING_SIZE) + 1.5), 14] + [8] * extras.di
        if extras.stack:
            self._headings.append(_("queue, from the front") if self._is_queue else _("stack, from the bottom"))
            shares.append(self.width - sum(shares))
        self._widths = [self.width * share / sum(shares) for share in shares]
        pages.expect(*self._headings, *self._verbs)

    def draw_headings(self, x: float, y: float) -> None:
        self._draw(self._headings, x, y, HEADING_SIZE)

    def draw_row(self, number: int, line: TraceLine | None, x: float, y: float) -> None:
        words = [str(number)]
        if line:
            words += [self._verbs[line.is_push], str(line.cell)[1:-1]]
            words += [str(line.di) if line.di >= 0 else "–"] * self._extras.di
        self._draw(words, x, y, SIZE)
        if line and self._extras.stack:
            self._pages.put(self._held(line), x + sum(self._widths[:-1]) + 1.5, y + ROW / 2, HELD_SIZE)

    def _draw(self, words: list[str], x: float, y: float, size: float) -> None:
        for index, width in enumerate(self._widths):
            self._pages.rect(x, y, width, ROW)
            if index < len(words):
                self._pages.put(words[index], x + width / 2, y + ROW / 2, size, anchor=0.5)
            x += width

    def _held(self, line: TraceLine) -> str:
        """Returns the stack or queue as text. If it is too long, dots replace the entries that will leave last."""
        cells = [f"({row},{col})" for row, col in line.held] or [_("empty")]
        while True:
            text = " ".join(cells if self._is_queue else reversed(cells))
            if self._pages.width_of(text, HELD_SIZE) <= self._widths[-1] - 3:
                return text
            cells[-2:] = ["…"]
