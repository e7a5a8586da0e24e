"""The course of the thread: one curved piece for each pass over a cell.

The window and paper both draw it. Lengths are in hundredths of a cell. A point is the complex number x + yj, with y
downwards, so multiplying a direction by 1j turns it to the right.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game.maze.directions import DELTAS, JUMP, NOWHERE
from game.maze.level import Cell

LANES = (0, 29, -29, 45, -45)  # how far to its right the thread runs; a pass takes the first lane that is free
BEND = 0.6  # a curve's handles, as a share of the way to the corner
SHORTEST_HANDLE = 22
HAIRPIN = 72  # the handles where the thread goes back the way that it came
KNOT_GAP = 30  # how far from the centre the thread is tied, so that the start or portal under it stays readable
SWEEP = 0.45  # how pointed a chevron is

WAYS = {delta: direction for direction, delta in enumerate(DELTAS)}
Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier curve, with (0, 0) at its cell's centre


class YarnPiece(NamedTuple):
    """Where there is no direction, the thread is tied (JUMP) or it ends at the ball (NOWHERE)."""

    way_in: int
    lane_in: int
    way_out: int = NOWHERE
    lane_out: int = 0


class Pass(NamedTuple):
    order: int  # a later pass lies over an earlier one
    row: int
    col: int
    piece: YarnPiece


class Yarn:
    """A stack of passes. A push or a pop changes only the last two."""

    def __init__(self, cells: Sequence[Cell] = ()) -> None:
        self.passes: list[Pass] = []
        self.changes = 0
        self._rows: defaultdict[int, list[Pass]] = defaultdict(list)
        self._taken: defaultdict[tuple[Cell, Cell], list[int]] = defaultdict(list)  # the lanes between two cells
        for cell in cells:
            self.push(cell)

    def push(self, cell: Cell) -> None:
        self.changes += 1
        way, lane = JUMP, 0
        if self.passes:
            _order, row, col, last = self.passes[-1]
            way = WAYS.get((cell[0] - row, cell[1] - col), JUMP)
            lane = self._take_lane((row, col), cell, last.lane_in)
            self._change_last(YarnPiece(last.way_in, last.lane_in, way, lane))
        self.passes.append(Pass(len(self.passes), *cell, YarnPiece(way, lane)))
        self._rows[cell[0]].append(self.passes[-1])

    def pop(self) -> None:
        self.changes += 1
        gone = self.passes.pop()
        self._rows[gone.row].pop()
        if self.passes:
            _order, row, col, last = self.passes[-1]
            self._taken[(row, col), (gone.row, gone.col)].pop()
            self._change_last(YarnPiece(last.way_in, last.lane_in))

    def within(self, rows: range, cols: range) -> frozenset[Pass]:
        return frozenset([each for row in rows for each in self._rows.get(row, ()) if each.col in cols])

    def _change_last(self, piece: YarnPiece) -> None:
        order, row, col, _piece = self.passes[-1]
        self.passes[-1] = self._rows[row][-1] = Pass(order, row, col, piece)

    def _take_lane(self, source: Cell, target: Cell, last_lane: int) -> int:
        """The middle if it is free, or else the lane that the thread is in already, so that it does not weave."""
        taken, oncoming = self._taken[source, target], self._taken.get((target, source), ())
        lane = 0
        if taken or oncoming:
            free = (lane for lane in (0, last_lane, *LANES) if lane not in taken and -lane not in oncoming)
            lane = next(free, last_lane)
        taken.append(lane)
        return lane


def heading(way: int) -> complex:
    step = complex(*DELTAS[way][::-1])
    return step / abs(step)


def _on_border(way: int, lane: int, side: int) -> complex:
    """Where that lane leaves the cell if `side` is 1, and where it enters if `side` is -1."""
    return 50 * side * complex(*DELTAS[way][::-1]) + heading(way) * lane * 1j


@cache
def curve_of(piece: YarnPiece) -> Curve | None:
    """None if the thread neither enters nor leaves by a side."""
    way_in, lane_in, way_out, lane_out = piece
    if way_in >= JUMP and way_out >= JUMP:
        return None
    inward, outward = heading(way_in if way_in < JUMP else way_out), heading(way_out if way_out < JUMP else way_in)
    start = _on_border(way_in, lane_in, -1) if way_in < JUMP else outward * complex(KNOT_GAP, lane_out)
    if way_out < JUMP:
        end = _on_border(way_out, lane_out, 1)
    else:
        end = 0j if way_out == NOWHERE else inward * complex(-KNOT_GAP, lane_in)
    if inward == outward:
        first = second = ((end - start) / inward).real / 3
    elif inward == -outward:
        first = second = HAIRPIN
    else:
        first, second = (max(SHORTEST_HANDLE, BEND * ((end - start) / way).real) for way in (inward, outward))
    return start, start + inward * first, end - outward * second, end


def chevrons(curve: Curve, count: int, reach: float) -> Iterator[tuple[complex, complex, complex]]:
    """That many arrowheads along the curve, each as a wing, the tip and a wing. They reach that far to each side."""
    for index in range(count):
        share, points = (index + 0.5) / count, list(curve)
        while len(points) > 1:  # De Casteljau's algorithm, whose last two points give the direction
            way = points[1] - points[0]
            points = [one + (other - one) * share for one, other in pairwise(points)]
        way *= reach / abs(way)
        yield points[0] + way * (-SWEEP + 1j), points[0] + way * SWEEP, points[0] + way * (-SWEEP - 1j)
