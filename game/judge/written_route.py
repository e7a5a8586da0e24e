"""A trace that is only a route: a list of cells, or of moves."""

from array import array
from collections.abc import Iterator

from game.judge.traces import Statement, StatementKind
from game.judge.verdict import Mistake
from game.maze.directions import DIAGONAL, LETTERS, NAMES
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.text import _

DIAGONALS = {spelling: way for way in DIAGONAL for spelling in (LETTERS[way], LETTERS[way][::-1])}


class WrittenRoute:
    """Collects a route until the trace ends, since it may run backwards, or be only a heading above pushes and pops."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._cells = array("i")  # line, row and column of each
        self._letters: list[tuple[int, str]] = []  # line, and a group of letters
        self._is_backward = False

    def __len__(self) -> int:
        return len(self._cells) // 3 or len(self._letters)

    def add(self, statement: Statement) -> None:
        """Adds a cell or moves. Before the first cell, numbers beyond the grid are skipped as a size or a year."""
        if not statement.cell:
            self._letters += [(statement.line, group) for group in statement.text.split()]
        elif self._cells or statement.cell in self._rules.level or statement.cell[0] < 0 or statement.cell[1] < 0:
            self._cells.extend((statement.line, *statement.cell))
            self._is_backward |= statement.kind == StatementKind.BACKWARD_CELL

    def pushes(self) -> Iterator[Statement]:
        if not self._cells:
            yield from self._walk()
            return
        places = range(0, len(self._cells), 3)
        first, last = self._push_at(places[0]), self._push_at(places[-1])
        start = self._rules.cell(self._rules.start)
        if not self._is_backward and first.cell != start == last.cell:
            message = _(
                "the route ends at the start, {cell}: write it from the start, or with <- between its cells", cell=start
            )
            raise Mistake(message, first.line)
        yield from map(self._push_at, reversed(places) if self._is_backward else places)

    def _push_at(self, place: int) -> Statement:
        line, row, col = self._cells[place : place + 3]
        return Statement(line, True, (row, col))

    def _walk(self) -> Iterator[Statement]:
        rules = self._rules
        state = rules.start
        yield Statement(self._letters[0][0], True, rules.cell(state))
        for number, (line, direction) in enumerate(self._directions(), 1):
            outcome = rules.attempt(state, direction)
            if isinstance(outcome, Refusal):
                message = _(
                    "move {number}, {direction} from {cell}, is blocked: {obstacle}",
                    number=number,
                    direction=_(NAMES[direction]),
                    cell=rules.cell(state),
                    obstacle=outcome.name,
                )
                raise Mistake(message, line)
            state = outcome.state
            yield Statement(line, True, rules.cell(state))

    def _directions(self) -> Iterator[tuple[int, int]]:
        """Yields each move's line and direction. UR is a diagonal only if the moves are written separately."""
        has_diagonals = self._rules.diagonals and len(self._letters) > 1
        for line, group in self._letters:
            if has_diagonals and group in DIAGONALS:
                yield line, DIAGONALS[group]
            else:
                yield from ((line, LETTERS.index(letter)) for letter in group)
