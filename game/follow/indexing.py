"""How the cells of a trail index a container, as shown by what the program looks up when it takes each step."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from game.follow.record import Lookup, Lookups
from game.follow.trails.trail import Trail, in_hand
from game.maze.level import Cell

FAR = 10  # looks between a step and a look at its cell. At this distance the two have nothing to do with each other
NEAR = 5.5  # the largest mean distance at which a container is still looked up for a trail's steps
CELLS_TO_COMPARE = 40


class Indexing(NamedTuple):
    is_swapped: bool = False  # x comes before y
    shift: int = 0  # 1 for cells from 1 over an array from 0, and -1 for an array with a margin
    width: int = 0  # of a flat array

    def cell(self, entry: Cell) -> Cell:
        row, col = entry[::-1] if self.is_swapped else entry
        return row - self.shift, col - self.shift

    def key(self, entry: Cell) -> tuple[int, ...]:
        row, col = self.cell(entry)
        return (row * self.width + col,) if self.width else (row, col)

    def looked_at(self, look: Lookup) -> Cell:
        return divmod(look.key[0], self.width) if self.width else (look.key[0], look.key[1])


PLAIN_INDEXINGS = [Indexing(is_swapped, shift) for shift in (0, 1, -1) for is_swapped in (False, True)]


class LookIndex:
    """The looks in one container, by time and by key."""

    def __init__(self, lookups: Lookups) -> None:
        self.name, self.base, self.looks = lookups.name, lookups.base, lookups.looks
        self.is_flat = len(self.looks[0].key) == 1
        self._spans: dict[tuple[int, int], set[tuple[int, ...]]] = {}
        self._values: dict[tuple[int, int, int], dict[Cell, int | str]] = {}

    @cached_property
    def positions(self) -> dict[tuple[int, ...], list[int]]:
        positions = defaultdict(list)
        for at, look in enumerate(self.looks):
            positions[look.key].append(at)
        return dict(positions)

    @cached_property
    def first_negative_looks(self) -> list[Lookup]:
        """The first look at each key that has a negative index."""
        return [self.looks[positions[0]] for key, positions in self.positions.items() if min(key) < 0]

    def at(self, time: int) -> int:
        return bisect_left(self.looks, (time,))

    def keys_between(self, begin: int, end: int) -> set[tuple[int, ...]]:
        """The keys looked at between two positions. Every table that might be the maze asks for the same span."""
        if (begin, end) not in self._spans:
            self._spans[begin, end] = {look.key for look in self.looks[begin:end]}
        return self._spans[begin, end]

    def first_values(self, begin: int, end: int, width: int) -> dict[Cell, int | str]:
        """What was first read in each cell between two positions. `width` is that of a flat array."""
        if (begin, end, width) not in self._values:
            values = {look.key: look.value for look in reversed(self.looks[begin:end]) if look.value is not None}
            cells = (divmod(key[0], width) if width else (key[0], key[1]) for key in values)
            self._values[begin, end, width] = dict(zip(cells, values.values(), strict=True))
        return self._values[begin, end, width]

    def distance(self, key: tuple[int, ...], at: int) -> int:
        """How many looks lie between this position and the nearest look at the key."""
        positions = self.positions.get(key)
        if not positions:
            return FAR
        after = bisect_left(positions, at)
        before = at - 1 - positions[after - 1] if after else FAR
        return min(FAR, before, positions[after] - at if after < len(positions) else FAR)


@dataclass(frozen=True)
class Tie:
    """A container that the program looks up at the cells of a trail."""

    distance: float
    index: LookIndex
    indexing: Indexing


def tie(trail: Trail, index: LookIndex) -> Tie | None:
    if trail.kind == "calls" and not trail.steps[-1].push and trail.steps[-1].time < index.looks[0].time:
        return None  # it belongs to a later search, which may begin with the same cells
    times: dict[Cell, list[int]] = {}
    for step in islice(trail.core, 4 * CELLS_TO_COMPARE):
        if step.cell in times or len(times) < CELLS_TO_COMPARE:
            times.setdefault(step.cell, []).append(index.at(step.time))
    if len({at for positions in times.values() for at in positions}) < min(len(times), 8) // 3 + 1:
        return None  # it is not looked up while the trail is made
    if len(times) > 2:
        del times[trail.pushes[0].cell]  # a program need not look at its start
    best, lowest, is_draw = None, math.inf, False
    for indexing in _indexings(trail, index, times):
        # The plain indexing wins a near draw.
        distance = 0.3 * (indexing.is_swapped + abs(indexing.shift))
        for count, (cell, positions) in enumerate(times.items()):
            key = indexing.key(cell)
            distance += min([index.distance(key, at) for at in positions[:3]]) / len(times)
            if distance > min(lowest, NEAR) or (count == 11 and distance * len(times) > 9 * FAR):
                break
        else:
            score = distance + _stray_share(trail, index, indexing)
            if score < lowest:
                best, lowest, is_draw = Tie(distance, index, indexing), score, False
            elif best and score == lowest:  # A short search may fit two widths, and each would give another maze.
                is_draw |= best.indexing.width != indexing.width
    return None if is_draw else best


def _stray_share(trail: Trail, index: LookIndex, indexing: Indexing) -> float:
    """Of the first looks, those that are not beside the cell in hand. A wrong width or shift scatters them."""
    steps = trail.steps[:CELLS_TO_COMPARE]
    gaps = [
        math.dist(indexing.cell(cell), indexing.looked_at(look))
        for cell, (step, following) in zip(in_hand(steps), pairwise(steps), strict=False)
        if cell
        for look in index.looks[index.at(step.time) : index.at(following.time)][:FAR]
    ]
    return sum(min(max(gap - 1, 0), 1) for gap in gaps) / max(len(gaps), 1)


def _indexings(trail: Trail, index: LookIndex, times: dict[Cell, list[int]]) -> Iterator[Indexing]:
    if not index.is_flat:
        yield from PLAIN_INDEXINGS
    elif trail.width:
        yield Indexing(width=trail.width)
    elif len(index.positions) >= len(cells := list(times)):
        for plain in PLAIN_INDEXINGS[:4]:
            lowest = max(cells, key=plain.cell)
            shown = [(lowest, at) for at in times[lowest][:3]]
            if plain.cell(lowest)[0] < 1:  # The top row shows no width, but a cell of any other row does.
                shown = [(step.cell, index.at(step.time)) for step in trail.steps[:CELLS_TO_COMPARE]]
            widths = {
                (look.key[0] - col) // row
                for (row, col), at in ((plain.cell(cell), at) for cell, at in shown)
                for look in index.looks[max(at - FAR, 0) : at + FAR]
                if row and (look.key[0] - col) % row == 0
            }
            narrowest = plain.cell(trail.pushes[0].cell)[1] + 1  # With no bounds check, later cells may lie beyond it.
            for width in sorted(width for width in widths if width >= max(narrowest, 3)):
                indexing = plain._replace(width=width)
                if all(indexing.key(cell) in index.positions for cell in cells[:6] if min(plain.cell(cell)) >= 0):
                    yield indexing
