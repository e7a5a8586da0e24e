"""What tiles in a third colour are: marks for the ends, a route or a shaded area, or more walls."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist
from statistics import fmean
from typing import NamedTuple

from game.formats.pictures.inks import Colour
from game.maze.level import Cell

ALIKE = 110  # colours that are at most this far apart count as one
MOST_COLOURS = 12


class Paint(NamedTuple):
    colour: Colour
    cells: set[Cell]


class ColourMark(NamedTuple):
    redness: float
    cells: list[Cell]  # sorted from the middle of the mark outwards


def group_by_colour(tiles: dict[Colour, list[Cell]]) -> list[Paint]:
    paints: dict[Colour, set[Cell]] = defaultdict(set)
    for colour in sorted(tiles, key=lambda colour: -len(tiles[colour])):
        nearest = min(paints, key=lambda other: dist(colour, other), default=colour)
        is_new = dist(colour, nearest) > ALIKE and len(paints) < MOST_COLOURS
        paints[colour if is_new else nearest].update(tiles[colour])
    return [Paint(*each) for each in paints.items()]


def patches(cells: set[Cell]) -> Iterator[list[Cell]]:
    """The groups of cells that touch."""
    unseen = set(cells)
    while unseen:
        patch = [unseen.pop()]
        for row, col in patch:
            touching = unseen.intersection((row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1))
            unseen -= touching
            patch += touching
        yield patch


def as_marks(paint: Paint, size: tuple[int, int]) -> list[ColourMark]:
    """Returns a mark for each patch if the colour makes only one or two compact patches, and otherwise no marks."""
    widest = max(3, min(size) // 3)
    if len(paint.cells) > 2 * widest**2:
        return []
    marks: list[ColourMark] = []
    for patch in patches(paint.cells):
        rows, cols = zip(*patch, strict=True)
        height, width = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        is_compact = max(height, width) <= min(widest, 2 * min(height, width) + 1) and 2 * len(patch) > height * width
        if not is_compact or len(marks) == 2:
            return []
        middle = fmean(rows), fmean(cols)
        marks.append(
            ColourMark(paint.colour[0] - paint.colour[1], sorted(patch, key=lambda cell: (dist(cell, middle), cell)))
        )
    return marks
