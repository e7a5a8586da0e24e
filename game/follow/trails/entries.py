"""The ways in which a container's entry, or a call's arguments, may hold a cell."""

from collections import Counter
from collections.abc import Callable, Iterator

from game.follow.record import RecordedTable, TableRow
from game.maze.level import Cell

Projection = Callable[[TableRow], Cell | None]  # from an entry to the cell in it
WIDEST_ENTRY = 8
FARTHEST = 10_000  # a larger number is no row or column


def _cell(row: object, col: object) -> Cell | None:
    if isinstance(row, int) and isinstance(col, int) and abs(row) < FARTHEST > abs(col):
        return row, col
    return None


def projections(size: int, widths: list[int]) -> Iterator[Projection]:
    def pair(one: int, other: int) -> Projection:
        return lambda row: _cell(row[one], row[other]) if len(row) > max(one, other) else None

    def numbered(width: int) -> Projection:
        return lambda row: _cell(*divmod(row[0], width)) if row and isinstance(row[0], int) else None

    if size <= WIDEST_ENTRY:
        for first in range(size - 1):
            yield from (pair(first, first + 1), pair(first + 1, first))
    if 0 < size <= 2:
        yield from map(numbered, widths)


def entry_size(table: RecordedTable) -> int:
    sizes = Counter(len(row) for change in table.changes[:50] for row in change.new[:50] if row)
    return sizes.most_common(1)[0][0] if sizes else 0
