"""Traces as students type them.

push 3 4        1. PUSH (3,4)        Push: 3, 4        pop        (3, 4) -> (3, 5) -> (2, 5)
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.base.errors import ClewError
from game.maze.level import Cell

NUMBERING = r"(?:(?:step)?\s*+\#?\(?\d{1,9}[\s.):,;|\x22-]*+)?"
PAIR = (
    r"(?:(?:row|r)\s*+[=:]?\s*+)?(?P<row>-?\d{1,9})[\s,;|\]\[\"]++(?:(?:column|col|c)\s*+[=:]?\s*+)?(?P<col>-?\d{1,9})"
)
DI = r"(?:\s*+,\s*+-?\d\s*+[)\]])?"  # the textbook's third number
ORDER = re.compile(
    rf"[\s,;|\"*•-]*+{NUMBERING}(?P<verb>push|pop)(?:ed|ped|ing|ping)?(?![a-z])"
    rf"(?:[\s:=,;|(\[\">]*+(?:->\s*+\(?)?{PAIR}{DI})?[\s,;.|()\]\"]*+",
    re.IGNORECASE,
)
TIDY = re.compile(r"(push|pop) (\d{1,9}) (\d{1,9})")
ROUTE_LINE = re.compile(
    r"\s*+(?:(?:route|path)\s*+[:=]|\d{1,9}[.):]\s)?(?P<cells>[-\d\s,;()\[\]{}>→=]*+)\.?", re.IGNORECASE
)
NUMBER = re.compile(r"(?<![\d>])-?\d{1,9}|\d{1,9}")
REMARK = re.compile(r"^\s*+(?:;|\#(?!\d))|\s\#(?!\d)|//")


class Step(NamedTuple):
    line: int
    push: bool
    cell: Cell | None  # a pop may leave it out

    def __str__(self) -> str:
        return ("push" if self.push else "pop") + (f" {self.cell}" if self.cell else "")


class TraceError(ClewError):
    def __init__(self, line: int, text: str, expected: str = "push ROW COL, or pop") -> None:
        self.line = line
        super().__init__(f"cannot read {text.strip()[:60]!r} as a step: expected {expected}")


class TraceReader:
    """Takes a trace a line at a time. A heading above the steps and a remark below them are passed over."""

    def __init__(self) -> None:
        self.is_route: bool | None = None  # whether it is a list of cells; None before the first step
        self._line = 0
        self._remark: TraceError | None = None

    def read(self, text: str) -> Iterator[Step]:
        self._line += 1
        if self.is_route is False and not self._remark and (tidy := TIDY.fullmatch(text)):
            yield Step(self._line, tidy[1] == "push", (int(tidy[2]), int(tidy[3])))
            return
        text = REMARK.split(text, 1)[0]
        if not re.search(r"\w", text):
            return
        is_order = bool(ORDER.match(text))
        route = None if is_order or self.is_route is False else ROUTE_LINE.fullmatch(text)
        if not is_order and not (route and NUMBER.search(route["cells"])):
            self._pass_over(text)
            return
        if self._remark:
            raise self._remark
        if is_order and self.is_route:
            raise TraceError(self._line, text, "another cell of the route")
        self.is_route = not is_order
        yield from self._cells(route["cells"]) if route else self._orders(text)

    def _pass_over(self, text: str) -> None:
        is_like_a_step = re.fullmatch(r"\W*+\d*+\W*+[a-z]{2,6}\W++\d++\W++\d++\W*+", text, re.IGNORECASE)
        if is_like_a_step and not re.search("exit|found|goal|end|name|maze", text, re.IGNORECASE):
            raise TraceError(self._line, text)
        if self.is_route is not None:
            self._remark = self._remark or TraceError(self._line, text)

    def _orders(self, text: str) -> Iterator[Step]:
        at = 0
        while at < len(text):
            match = ORDER.match(text, at)
            if not match or (match["verb"].lower() == "push" and match["row"] is None):
                raise TraceError(self._line, text[at:])
            cell = None if match["row"] is None else (int(match["row"]), int(match["col"]))
            at = match.end()
            if at < len(text) and not ORDER.match(text, at):
                raise TraceError(self._line, text[match.start() :])
            yield Step(self._line, match["verb"].lower() == "push", cell)

    def _cells(self, text: str) -> Iterator[Step]:
        numbers = [int(number) for number in NUMBER.findall(text)]
        if len(numbers) == 3:  # a numbered line
            del numbers[0]
        if len(numbers) % 2:
            raise TraceError(self._line, text, "a row and a column for each cell")
        for cell in zip(numbers[::2], numbers[1::2], strict=True):
            yield Step(self._line, True, cell)
