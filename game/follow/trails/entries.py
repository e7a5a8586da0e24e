"""The ways in which a container's entry, or a call's arguments, may hold a cell."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from game.follow.record import RecordedTable, TableRow
from game.maze.level import Cell

Projection = Callable[[TableRow], Cell | None]  # from an entry to the cell in it
WIDEST_ENTRY = 8
SAMPLE = 200  # entries or steps, which are enough to tell how they are laid out


def projections(entries: list[TableRow], farthest: int) -> Iterator[tuple[int, Projection]]:
    """Two numbers side by side, or one number with a width. Which of two is the row is for the grid's reads to say."""

    def cell(row: object, col: object) -> Cell | None:
        if isinstance(row, int) and isinstance(col, int) and abs(row) < farthest > abs(col):
            return row, col
        return None

    def pair(first: int) -> Projection:
        return lambda row: cell(row[first], row[first + 1]) if len(row) > first + 1 else None

    def numbered(at: int, width: int) -> Projection:
        return lambda row: cell(*divmod(number, width)) if row[at:] and isinstance(number := row[at], int) else None

    size = _usual_size(entries)
    if size <= WIDEST_ENTRY:
        yield from ((0, pair(first)) for first in range(size - 1))
    for at in range(size if size <= 3 else 0):
        numbers = [number for row in entries for number in row[at : at + 1] if isinstance(number, int)]
        if size == 1 and _paces_the_top_row(numbers):
            yield 0, numbered(at, farthest)
        # A first entry of 0 is not seen when it is written into an array of zeros.
        unseen = widths_of([0, *numbers]) if size == 1 and 1 in numbers[:2] and 0 not in numbers else []
        for width in sorted({*widths_of(numbers), *unseen}):
            # One field of a pair is a row or a column, and those stay small.
            if width < farthest and (size == 1 or max(numbers) >= 3 * width):
                yield width, numbered(at, width)


def _paces_the_top_row(numbers: list[int]) -> bool:
    """A search that forgets to mark may never leave row 0. Its numbers then show no width, and need none."""
    is_stepwise = all(abs(one - other) == 1 for one, other in pairwise(numbers))
    return is_stepwise and numbers[:3] == [0, 1, 2] and len(numbers) > 4 * len(set(numbers))


def widths_of(numbers: list[int]) -> list[int]:
    """The widths at which most of these numbers are one column or one row from an earlier one."""
    order = {number: at for at, number in enumerate(dict.fromkeys(numbers[:SAMPLE]))}
    gaps = Counter(abs(one - other) for one, other in pairwise(order))
    tried = {*(gap for gap, _count in gaps.most_common(4)), *(abs(one - numbers[0]) for one in list(order)[:5])}

    def joined(width: int) -> int:
        return sum(
            any(order.get(number + gap, at) < at for gap in (1, -1, width, -width)) for number, at in order.items()
        )

    counts = {width: joined(width) for width in sorted({*tried, *(gap + 1 for gap in tried)}) if width > 2}
    enough = max(0, *counts.values(), joined(1) + 1, 0.7 * len(order) - 1)
    # Diagonal moves make the gap of a row one more or one less.
    best = [width for width, count in counts.items() if count >= enough]
    is_whole = any(counts[width] == len(order) - 1 for width in best)
    return best if is_whole else sorted({width + by for width in best for by in (-1, 0, 1) if width + by > 2})


def entries_of(table: RecordedTable) -> list[TableRow]:
    """Its first entries, without the filling that an array begins with."""
    changes = table.changes[len(table.changes[0].new) > 2 :][:SAMPLE]
    return [row for change in changes for row in change.new[:8] if row]


def is_grid(table: RecordedTable) -> bool:
    """Wide rows with few values are a maze or its marks, and not entries."""
    values = {value for row in table.rows[:SAMPLE] for value in row}
    return (
        table.is_written_in_place
        and entry_size(table) >= 4
        and len(values) <= 3 < len(table.rows) <= 4 * entry_size(table)
    )


def entry_size(table: RecordedTable) -> int:
    return _usual_size([row for change in table.changes[:50] for row in change.new[:50] if row])


def _usual_size(entries: list[TableRow]) -> int:
    return Counter(map(len, entries)).most_common(1)[0][0] if entries else 0
