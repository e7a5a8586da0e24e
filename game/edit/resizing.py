"""A level at another size, with its border, its start and an exit."""

from itertools import product
from typing import NamedTuple

from game.edit.block import Box
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, START, WALL


class ResizedAxis(NamedTuple):
    """The rows, or the columns. Lines come and go just inside a border."""

    old: int
    before: int
    after: int
    first_border: bool
    last_border: bool

    @property
    def new(self) -> int:
        return self.old + self.before + self.after

    def parts(self) -> list[tuple[int, int, int]]:
        """For each run of lines that is kept: where it was, where it goes, and its length."""
        first = self.first_border + max(0, -self.before)
        end = self.old - self.last_border + min(0, self.after)
        inner = [(first, first + self.before, end - first)] * (end > first)
        return inner + [(0, 0, 1)] * self.first_border + [(self.old - 1, self.new - 1, 1)] * self.last_border

    def places_for(self, line: int) -> list[int]:
        """Where something on that line can go, the nearest place first."""
        if line == 0 and self.first_border:
            return [0]
        if line == self.old - 1 and self.last_border:
            return [self.new - 1]
        inner = range(self.first_border, self.new - self.last_border)
        nearest = min(max(line + self.before, inner[0]), inner[-1])
        return [place for place in (nearest, nearest - 1, nearest + 1) if place in inner]


def _axis(old: int, before: int, after: int, first: bytes, last: bytes) -> ResizedAxis:
    def is_border(line: bytes) -> bool:
        has_inside = min(old, old + before + after) > 2
        return has_inside and WALL in line and not line.translate(None, bytes([WALL, START, EXIT]))

    return ResizedAxis(old, before, after, is_border(first), is_border(last))


def resized_level(level: Level, top: int, left: int, bottom: int, right: int) -> Level:
    down = _axis(level.rows, top, bottom, level.row(0), level.row(level.rows - 1))
    across = _axis(level.cols, left, right, level.tiles[:: level.cols], level.tiles[level.cols - 1 :: level.cols])
    rows, cols, wall = down.new, across.new, bytes([WALL])
    inner_row = (wall * across.first_border).ljust(cols - across.last_border, bytes([FLOOR])).ljust(cols, wall)
    tiles = bytearray(wall * cols * down.first_border)
    tiles += inner_row * (rows - down.first_border - down.last_border) + wall * cols * down.last_border
    for (old_row, row, height), (old_col, col, width) in product(down.parts(), across.parts()):
        sources = Box(old_row, old_col, height, width).strips(level.cols)
        for target, source in zip(Box(row, col, height, width).strips(cols), sources, strict=True):
            tiles[target] = level.tiles[source]
    for end in (START, EXIT):
        if end not in tiles and (cell := next(level.find(end), None)):
            places = (row * cols + col for row, col in product(down.places_for(cell[0]), across.places_for(cell[1])))
            if (free := next((at for at in places if tiles[at] not in (START, EXIT)), None)) is not None:
                tiles[free] = end
    return level.with_grid(rows, cols, bytes(tiles))
