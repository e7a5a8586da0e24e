"""Guessing the grid of a picture, one axis at a time.

    |#|     |#|     |#|      Going across, walls begin at even steps, the *pitch*, and end at the same even steps.
    |##|  |##|##|  |##|      Where they begin and end on the same lines, all tiles are alike.

The lines cut each axis into strips, and a tile is where two strips cross.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import groupby, pairwise
from math import ceil, floor
from statistics import fmean, linear_regression, median_low
from typing import NamedTuple

from PIL import Image, ImageChops

from game.formats.pictures.masks import Mask, PixelBox, both, column_means, count, row_means, turned, without

ON_LINES = 0.7  # the least share of the walls' edges that must lie on the lines; more, if the lines are close
ROUGH = 6  # from this pitch up, in pixels, a drawing may be a little off its lines


class Edges(NamedTuple):
    """For each pixel along an axis, how much wall begins there and how much ends."""

    rises: bytes
    falls: bytes


class Axis(NamedTuple):
    strips: list[tuple[int, int]]
    pitch: float = 1
    wall: float = 0  # the width of the strips that run from a rise to a fall; 0 where all strips are alike
    first_wall: int = 0  # the index of the first such strip
    extent: tuple[int, int] = (0, 0)  # where the drawing begins and ends; it may reach beyond the strips

    def narrow_strips(self) -> tuple[int, float]:
        """Returns the index of the first narrow strip, and the share of the pitch that a narrow strip takes."""
        share = self.wall / self.pitch
        return (self.first_wall, share) if share < 0.5 else (1 - self.first_wall, 1 - share)

    def wide_only(self) -> "Axis":
        """Returns the axis without its narrow strips. Outer cells that are all wall show no lines, so it adds them."""
        if not self.wall:
            return self
        strips, step = self.strips[1 - self.narrow_strips()[0] :: 2], round(self.pitch)
        (first, end), (last, last_end) = strips[0], strips[-1]
        before = [(max(self.extent[0], first - step), end - step)] if first - self.extent[0] > 0.7 * step else []
        after = [(last + step, min(self.extent[1], last_end + step))] if self.extent[1] - last_end > 0.7 * step else []
        return Axis(before + strips + after, self.pitch)

    def cores(self) -> list[tuple[int, int]]:
        """The strips without their rims, which blur into the neighbours."""
        rims = (0 if end - first < 3 else max(1, (end - first) // 6) for first, end in self.strips)
        return [(first + rim, end - rim) for (first, end), rim in zip(self.strips, rims, strict=True)]


class Lattice(NamedTuple):
    across: Axis
    down: Axis
    is_exact: bool  # whether every pixel of a tile must agree, the rim too

    @classmethod
    def of_pixels(cls, box: PixelBox) -> "Lattice":
        across, down = (Axis(list(pairwise(range(box[at], box[at + 2] + 1)))) for at in (0, 1))
        return cls(across, down, is_exact=True)

    @property
    def box(self) -> PixelBox:
        return self.across.strips[0][0], self.down.strips[0][0], self.across.strips[-1][1], self.down.strips[-1][1]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.across.strips), len(self.down.strips)

    @property
    def has_thin_walls(self) -> bool:
        return all(0 < 2.4 * axis.wall < axis.pitch for axis in (self.across, self.down))

    @property
    def has_thin_ways(self) -> bool:
        return self.across.wall > 0.72 * self.across.pitch

    def cores(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        return (self.across.strips, self.down.strips) if self.is_exact else (self.across.cores(), self.down.cores())

    def means(self, image: Image.Image) -> Image.Image:
        """Shrinks the image to one pixel for each tile, which has that tile's mean value."""
        if self.size == (self.box[2] - self.box[0], self.box[3] - self.box[1]):
            return image.crop(self.box)
        for strips in reversed(self.cores()):
            rows = (image.reduce((1, end - first), (0, first, image.width, end)).tobytes() for first, end in strips)
            image = turned(Image.frombytes(image.mode, (image.width, len(strips)), b"".join(rows)))
        return image


def find_edges(walls: Mask) -> list[Edges]:
    """Returns the edges of the walls along each axis: first across, and then down."""
    edges = []
    for means, step in ((column_means, (1, 0)), (row_means, (0, 1))):
        before = ImageChops.offset(walls, *step)
        edges.append(Edges(b"\0" + means(without(walls, before))[1:], b"\0" + means(without(before, walls))[1:]))
    return edges


def is_square(walls: Mask) -> bool:
    """Whether the outline of the walls runs straight up and across, and gathers in a few columns and rows."""
    straight = whole = 0
    for step in ((1, 0), (0, 1)):
        outline = ImageChops.difference(walls, ImageChops.offset(walls, *step))
        onwards = (ImageChops.offset(outline, far * step[1], far * step[0]) for far in (1, 2))
        straight += count(reduce(both, onwards, outline))
        whole += count(outline)
    lengths = [sorted(side, reverse=True) for edges in find_edges(walls) for side in edges]
    gathered = sum(sum(each[: len(each) // 3 + 1]) for each in lengths)
    return straight >= 0.6 * whole and gathered >= 0.75 * sum(map(sum, lengths))


def guess_lattices(walls: Mask, box: PixelBox, is_crisp: bool) -> Iterator[Lattice]:
    """Yields the grids that may fit the walls, the coarsest first. Square cells come before oblong cells."""
    edges = find_edges(walls.crop(box))
    peaks = [(_peaks(each.rises), _peaks(each.falls)) for each in edges]
    gaps = [[after - before for side in axis for before, after in pairwise(side)] for axis in peaks]
    guesses = [(pitch, pitch) for pitch in _pitches(gaps[0] + gaps[1])]
    oblong = [(one, other) for one in _pitches(gaps[0])[:2] for other in _pitches(gaps[1])[:2]]

    @cache  # the oblong guesses share their pitches
    def fit(at: int, pitch: float) -> Axis | None:
        return _fit(edges[at], *peaks[at], pitch, box[at])

    for pitches in guesses + [pair for pair in oblong if 1.1 < max(pair) / min(pair) < 3]:
        if not (across := fit(0, pitches[0])) or not (down := fit(1, pitches[1])):
            continue
        difference = abs(across.wall / across.pitch - down.wall / down.pitch)
        if min(difference, 1 - difference) <= max(0.15, min(0.3, 1.1 / min(pitches))):
            is_fine = min(pitches) < ROUGH or max(walls.size) <= 32
            yield Lattice(across, down, is_exact=is_crisp and is_fine)


def _peaks(lengths: bytes) -> list[float]:
    """The middle of each run of pixels at which many edges lie."""
    tallest = sorted(lengths)[-3:]  # the outer wall may be far longer than any other
    least = max(1, (tallest[0] or tallest[-1]) / 5, tallest[-1] / 16)
    runs = (list(run) for is_high, run in groupby(range(len(lengths)), lambda at: lengths[at] >= least) if is_high)
    return [fmean(run, [lengths[at] for at in run]) for run in runs]


def _pitches(gaps: list[float]) -> list[float]:
    """Returns likely pitches: the usual gap between peaks, a small gap, and a half and a third of each.

    The fractions are needed because some lines may have no edge on them.
    """
    pitches: list[float] = []
    for gap in (median_low(gaps), sorted(gaps)[len(gaps) // 8]) if gaps else ():
        usual = fmean(each for each in gaps if abs(each - gap) <= max(gap / 6, gap > 2))
        parts = (usual, usual / 2, usual / 3)
        pitches += [part for part in parts if part >= 2 and all(abs(part / each - 1) > 0.05 for each in pitches)]
    return sorted(pitches, reverse=True)


class _Comb(NamedTuple):
    """Evenly spaced lines, and the peaks that were found on some of them."""

    origin: float
    found: dict[int, float]

    def lines(self, pitch: float, size: int) -> list[int]:
        numbers = range(floor(-self.origin / pitch), ceil((size - self.origin) / pitch) + 1)
        return [round(self.found.get(number, self.origin + number * pitch)) for number in numbers]


def _comb(peaks: list[float], lengths: bytes, pitch: float, slack: float) -> _Comb:
    """Numbers the peaks outwards from a typical one, so that a small error in the pitch does not add up."""

    def is_whole(gap: float) -> bool:
        return abs(gap - round(gap / pitch) * pitch) <= slack * 1.5

    def support(peak: float) -> int:
        return sum(lengths[round(other)] for other in middle if is_whole(other - peak))

    middle = peaks[max(0, len(peaks) // 2 - 6) : len(peaks) // 2 + 6]
    anchor = max(middle, key=support)
    found, start = {0: anchor}, peaks.index(anchor)
    for side in (peaks[start + 1 :], peaks[:start][::-1]):
        number = 0
        for peak in side:
            steps = round((peak - found[number]) / pitch)
            if steps and is_whole(peak - found[number]):
                number += steps
                found[number] = peak
    return _Comb(anchor, found)


def _fit(edges: Edges, rises: list[float], falls: list[float], pitch: float, offset: int) -> Axis | None:
    if not rises or not falls:
        return None
    size, slack = len(edges.rises), min(pitch / 4, max(1, pitch / 10))
    combs = [_comb(rises, edges.rises, pitch, slack), _comb(falls, edges.falls, pitch, slack)]
    fullest = max(combs, key=lambda comb: len(comb.found)).found
    if len(fullest) > 1:
        pitch = linear_regression(list(fullest), list(fullest.values())).slope
    rise, fall = (
        _Comb(median_low(peak - number * pitch for number, peak in comb.found.items()), comb.found) for comb in combs
    )
    wall = (fall.origin - rise.origin) % pitch
    apart = min(wall, pitch - wall)
    if 3 * (len(rise.found) + len(fall.found)) < size / pitch * (1 + (apart > 1)) - 4:
        return None
    lines = dict.fromkeys(fall.lines(pitch, size), False) | dict.fromkeys(rise.lines(pitch, size), True)
    kinds = [lines[at] for at in sorted(lines) if 0 < at < size]
    shift = round((fall.origin - rise.origin - (wall if 2 * wall < pitch else wall - pitch)) / pitch)
    falls_found = {number + shift: at for number, at in fall.found.items()}  # numbered as the nearest rises are
    found = rise.found.keys() | falls_found.keys()
    if 0.6 <= apart < pitch / 2.4 and len(found) < 0.7 * (max(found) - min(found)):
        return None  # many lines are unused, so the pitch is too fine
    if apart >= 0.6 and all(one != other for one, other in pairwise(kinds)):
        return _axis(edges, lines, pitch, wall, offset)
    if apart > max(1.5, pitch / 8):
        return None
    # Walls begin and end on the same lines, and each line may have been found by either.
    merged = _Comb(rise.origin, falls_found | rise.found)
    return _axis(edges, dict.fromkeys(merged.lines(pitch, size), True), pitch, 0, offset)


def _axis(edges: Edges, lines: dict[int, bool], pitch: float, wall: float, offset: int) -> Axis | None:
    """Makes an axis if the edges fit `lines`, which maps each line to whether a wall begins there.

    The lines may run past both ends of the picture.
    """
    size, reach = len(edges.rises), 0 if pitch < 4 else max(1, round(pitch / 10))
    lengths = [rise + fall for rise, fall in zip(*edges, strict=True)]
    near = {at + step for at in lines for step in range(-reach, reach + 1)}
    if 0 < 3 * wall <= pitch:  # a stroke may end in the middle of the one that it meets
        near.update(at + step for at, is_rise in lines.items() if is_rise for step in range(round(wall)))
    if len(near) > 0.7 * size:  # nearly any edge is that near to a line
        near = set(lines)
    by_chance = min(len(near) / size, 0.6)
    if sum(length for at, length in enumerate(lengths) if at in near) < (0.3 * by_chance + ON_LINES) * sum(lengths):
        return None
    own = {True: edges.rises, False: edges.falls} if wall else {True: bytes(map(max, *edges))}
    least = max(map(max, edges)) / 16  # a shorter edge is noise, or the end of a stroke that sticks out
    used = [
        at for at in sorted(lines) if 0 < at < size and max(own[lines[at]][max(0, at - reach) : at + reach + 1]) > least
    ]
    if len(used) < 2:
        return None
    inner = [at for at in sorted(lines) if used[0] <= at <= used[-1]]
    # Beyond the last edge there is one more strip, or as many whole tiles as fill the picture.
    if wall:
        starts_open, ends_open = lines[inner[0]], not lines[inner[-1]]
    else:
        starts_open, ends_open = _more(*edges, inner[0], reach), _more(edges.falls, edges.rises, inner[-1], reach)
    before, after = _beyond(inner[0], pitch, wall, starts_open), _beyond(size - inner[-1], pitch, wall, ends_open)
    bounds = [inner[0] - step for step in reversed(before)] + inner + [inner[-1] + step for step in after]
    first_wall = (len(before) + (not lines[inner[0]])) % 2
    return Axis(list(pairwise(offset + at for at in bounds)), pitch, wall, first_wall, (offset, offset + size))


def _more(one: bytes, other: bytes, at: int, reach: int) -> bool:
    near = slice(max(0, at - reach), at + reach + 1)
    return sum(one[near]) > 3 * sum(other[near])


def _beyond(rest: int, pitch: float, wall: float, is_floor: bool) -> list[int]:
    """Returns the distances from the outermost edge to the lines beyond it. A thin strip of floor there is margin."""
    if is_floor and rest < 0.8 * (pitch - wall):
        return []
    if wall:
        return [min(rest, round(max(wall, pitch - wall) if is_floor or 2.4 * wall > pitch else 1.5 * wall))]
    tiles = round(rest / pitch)
    if tiles and abs(rest - tiles * pitch) <= (pitch / 6 if tiles < 3 else 0.5):
        return [round(rest * (tile + 1) / tiles) for tile in range(tiles)]
    return [min(rest, round(pitch))] if rest > pitch / 4 else []
