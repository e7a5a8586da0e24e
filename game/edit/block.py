"""Rectangles of tiles."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from game.maze.level import Cell

SLENDER = 16  # a box that is this many times longer than it is wide is quicker to copy along its length

# Arrows turn with the block that they are in.
FLIPPED = bytes.maketrans(b"^v", b"v^")
HALF_TURNED = bytes.maketrans(b"^>v<", b"v<^>")
QUARTER_TURNED = bytes.maketrans(b"^>v<", b">v<^")


class Box(NamedTuple):
    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def spanning(cls, one: Cell, other: Cell) -> "Box":
        top, left = min(one[0], other[0]), min(one[1], other[1])
        return cls(top, left, max(one[0], other[0]) - top + 1, max(one[1], other[1]) - left + 1)

    @property
    def corner(self) -> Cell:
        return self.top, self.left

    @property
    def far_corner(self) -> Cell:
        return self.top + self.rows - 1, self.left + self.cols - 1

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def overlaps(self, other: "Box") -> bool:
        return -other.rows < other.top - self.top < self.rows and -other.cols < other.left - self.left < self.cols

    def moved(self, down: int, right: int) -> "Box":
        return Box(self.top + down, self.left + right, self.rows, self.cols)

    def grown(self) -> "Box":
        """The box with one more cell on each side."""
        return Box(self.top - 1, self.left - 1, self.rows + 2, self.cols + 2)

    def within(self, rows: int, cols: int) -> "Box":
        """The part that lies on a grid of this size; 0x0 if none does."""
        top, left = max(self.top, 0), max(self.left, 0)
        height, width = min(self.top + self.rows, rows) - top, min(self.left + self.cols, cols) - left
        return Box(top, left, height, width) if height > 0 and width > 0 else NOTHING

    def union(self, other: "Box") -> "Box":
        if not (self.rows and other.rows):
            return self if self.rows else other
        ends = zip(self.far_corner, other.far_corner, strict=True)
        bottom, right = (max(pair) for pair in ends)
        return Box.spanning((min(self.top, other.top), min(self.left, other.left)), (bottom, right))

    def cells(self) -> Iterator[Cell]:
        return product(range(self.top, self.top + self.rows), range(self.left, self.left + self.cols))

    def spans(self, stride: int, origin: int = 0) -> Iterator[slice]:
        """A slice for each row of the box, in a flat grid whose cell (0, 0) is at index `origin`."""
        first = origin + self.top * stride + self.left
        return (slice(at, at + self.cols) for at in range(first, first + self.rows * stride, stride or 1))

    def strips(self, stride: int) -> Iterator[slice]:
        """A slice for each row of the box. A tall, thin box gives its columns instead, because they are far fewer."""
        if self.rows <= SLENDER * self.cols:
            return self.spans(stride)
        first = self.top * stride + self.left
        return (slice(at, at + self.rows * stride, stride) for at in range(first, first + self.cols))


NOTHING = Box(0, 0, 0, 0)


class Block(NamedTuple):
    rows: int
    cols: int
    tiles: bytes

    @classmethod
    def of(cls, tile: int, rows: int, cols: int) -> "Block":
        return cls(rows, cols, bytes([tile]) * (rows * cols))

    def cut(self, box: Box) -> "Block":
        tiles, targets = bytearray(box.rows * box.cols), Box(0, 0, box.rows, box.cols).strips(box.cols)
        for target, source in zip(targets, box.strips(self.cols), strict=True):
            tiles[target] = self.tiles[source]
        return Block(box.rows, box.cols, bytes(tiles))

    def flipped(self) -> "Block":
        """Top and bottom change places."""
        if self.rows > SLENDER * self.cols:
            tiles = bytearray(self.tiles)
            for col in range(self.cols):
                tiles[col :: self.cols] = self.tiles[col :: self.cols][::-1]
            return self._replace(tiles=bytes(tiles).translate(FLIPPED))
        spans = list(Box(0, 0, self.rows, self.cols).spans(self.cols))
        return self._replace(tiles=b"".join([self.tiles[span] for span in reversed(spans)]).translate(FLIPPED))

    def mirrored(self) -> "Block":
        """Left and right change places."""
        return self._replace(tiles=self.tiles[::-1].translate(HALF_TURNED)).flipped()

    def rotated(self) -> "Block":
        """A quarter turn clockwise."""
        if self.cols > SLENDER * self.rows:
            tiles = bytearray(self.tiles)
            for row, span in enumerate(Box(0, 0, self.rows, self.cols).spans(self.cols)):
                tiles[self.rows - 1 - row :: self.rows] = self.tiles[span]
            return Block(self.cols, self.rows, bytes(tiles).translate(QUARTER_TURNED))
        columns = [self.tiles[col :: self.cols][::-1] for col in range(self.cols)]
        return Block(self.cols, self.rows, b"".join(columns).translate(QUARTER_TURNED))


def line_cells(start: Cell, end: Cell) -> Iterator[Cell]:
    """A line in which each cell shares a side with the next, so that a corridor drawn with it can be walked."""
    (row, col), rows, cols = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    yield start
    down = across = 0
    while down < rows or across < cols:
        if (2 * down + 1) * cols < (2 * across + 1) * rows:
            down, row = down + 1, row + (1 if end[0] > row else -1)
        else:
            across, col = across + 1, col + (1 if end[1] > col else -1)
        yield row, col
