"""The grid in a picture of a maze, one axis at a time.

even:  |##|  |##|##|  |##|      every cell is as wide as the rest, down to one pixel
thin:  |#|     |#|     |#|      walls of one width and cells of another, in turn

Each is tried against the *cuts*: the places where the picture changes between wall and floor.
"""

from itertools import accumulate
from typing import NamedTuple

ROUGH_CELL = 6  # pixels, from which a cut may be a little off its line
STRAY_SHARE = 0.03  # of the cuts' length, which may lie on no line


class Axis(NamedTuple):
    """For each pixel along it: how much of that line is wall, and how much differs from the line before."""

    walls: list[float]
    cuts: list[float]


class Lattice(NamedTuple):
    samples: list[int]  # a pixel in each tile
    is_thin: bool = False


def find_lattice(axis: Axis, wall_width: int, least_cell: float = 1) -> Lattice:
    """The one with the fewest tiles. One pixel a tile always fits."""
    size = len(axis.walls)
    cuts = [(at, length) for at, length in enumerate(axis.cuts) if length and at]
    cuts.sort(key=lambda cut: -cut[1])  # so that a wrong guess is soon seen
    spare = STRAY_SHARE * sum(length for _at, length in cuts)
    for tiles in range(1, size // 2 + 1):
        cell = size / tiles
        if cell <= least_cell * 1.5 and _is_even(cuts, cell, spare):
            return Lattice([int((index + 0.5) * cell) for index in range(tiles)])
        if tiles % 2 and tiles > 3 and (thin := _thin(axis, cuts, tiles // 2, wall_width, spare)):
            return thin
    return Lattice(list(range(size)))


def _slack(cell: float) -> float:
    return 0 if cell == int(cell) < ROUGH_CELL else 0.55 if cell < ROUGH_CELL else max(1, cell / 10)


def _is_even(cuts: list[tuple[int, float]], cell: float, spare: float) -> bool:
    slack, spare = _slack(cell), spare if cell >= ROUGH_CELL else 0
    if cell < 3 and slack:
        return False  # every pixel is that near to some line
    strays = (length for at, length in cuts if abs(at - round(at / cell) * cell) > slack)
    return all(total <= spare for total in accumulate(strays))


def _thin(axis: Axis, cuts: list[tuple[int, float]], cells: int, wall: int, spare: float) -> Lattice | None:
    pitch = (len(axis.walls) - wall) / cells
    if pitch < wall + 1 or (pitch < wall + 3 and pitch != int(pitch)):
        return None
    slack, spare = min(_slack(pitch), (pitch - wall) / 4), spare if pitch >= ROUGH_CELL else 0
    used = set()
    for at, length in cuts:
        line = round((at - wall / 2) / pitch)
        off = at - line * pitch
        is_inside = 0 < off < wall <= pitch / 3  # a drawn stroke may end in the middle of the one that it meets
        if is_inside or min(abs(off), abs(off - wall)) <= slack:
            used.add(line)
        elif (spare := spare - length) < 0:
            return None
    if len(used - {0, cells}) < 0.7 * (cells - 1):
        return None
    samples = []
    for line in range(cells + 1):
        middle = int(line * pitch + wall / 2)
        near = range(max(0, middle - int(slack + 0.5)), min(len(axis.walls), middle + int(slack + 0.5) + 1))
        samples += [max(near, key=lambda at: (axis.walls[at], -abs(at - middle))), int((line + 0.5) * pitch + wall / 2)]
    return Lattice(samples[:-1], is_thin=pitch > 2.4 * wall)
