"""Pushes and pops of a container whose entries are moved about, one statement at a time, as in a heap."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from game.follow.record import NOWHERE, SourcePlace
from game.follow.trails.trail import FOREVER, TrailStep
from game.maze.level import Cell


class Exchange(NamedTuple):
    time: int
    place: SourcePlace
    growth: int
    gone: list[Cell | None]
    new: list[Cell | None]


def settled_steps(exchanges: Iterable[Exchange]) -> Iterator[TrailStep]:
    """A change of size is one step. Its cell is the last to be the only difference before the size changes again."""
    difference: dict[Cell | None, int] = {}
    resize, cell = None, None
    settled: list[tuple[SourcePlace, Cell | None]] = []  # each cell that was the only difference, and where
    for exchange in chain(exchanges, [Exchange(FOREVER, NOWHERE, 1, [], [])]):
        if exchange.growth:
            if resize:
                earlier = (each for place, each in reversed(settled) if not _is_part_of(place, exchange, resize))
                cell = next(earlier, cell)
            if resize and not cell:
                return
            if resize and cell:
                yield TrailStep(resize.time, resize.place, resize.growth > 0, cell)
                difference[cell] = difference.get(cell, 0) - resize.growth
            resize, cell, settled = exchange, None, []
        for entries, sign in (exchange.new, 1), (exchange.gone, -1):
            for entry in entries:
                difference[entry] = difference.get(entry, 0) + sign
        difference = {entry: count for entry, count in difference.items() if count}
        # The next pop may begin by copying the last entry over another, which is no new entry.
        is_copy = bool(cell and resize and resize.growth > 0 and exchange.place.call is not resize.place.call)
        if resize and list(difference.values()) == [resize.growth] and not is_copy:
            cell = next(iter(difference))
            settled.append((exchange.place, cell))


def _is_part_of(place: SourcePlace, resize: Exchange, before: Exchange) -> bool:
    """A pop may overwrite the root before it shrinks the heap. If a cell waits twice, that looks like the last pop."""
    call = place.call
    return place is resize.place or bool(call and call is resize.place.call and call.begun > before.time)
