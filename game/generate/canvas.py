"""The grid that a generator carves, and its random numbers."""

from collections.abc import Iterator
from random import Random

from game.maze.tiles import FLOOR, WALL

Work = Iterator[None]  # yields after each small change, so that the carving can be watched
FRESH, EDGE, CARVED, ANY = 1, 2, 4, 7  # the status of a cell, as bits
NO_CELL = -1
SHORT_LINE = 16  # tiles; a longer line is quicker as one slice


class Canvas:
    def __init__(self, rows: int, cols: int, seed: int) -> None:
        self.rows = rows
        self.cols = cols
        self.tiles = bytearray([WALL]) * (rows * cols)
        self.sides = (-cols, cols, -1, 1)
        # Of all that Random offers, only random() is promised to give the same numbers in every Python.
        self.random = Random(seed).random

    def random_below(self, bound: int) -> int:
        share = self.random()
        return int(share * bound)

    def random_between(self, least: int, most: int) -> int:
        return least + self.random_below(most - least + 1)

    def draw_line(self, one: int, other: int, tile: int = FLOOR) -> None:
        """Between two tiles in one row or column."""
        first, last = (one, other) if one < other else (other, one)
        step = 1 if last - first < self.cols else self.cols
        if last - first < SHORT_LINE * step:
            while first <= last:
                self.tiles[first] = tile
                first += step
        else:
            self.tiles[first : last + 1 : step] = bytearray([tile]) * ((last - first) // step + 1)


class CellLattice:
    """Cells on every other tile, numbered row by row. On an even side, one wall between them is two thick."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.row_tiles = self._spread(canvas.rows)
        self.col_tiles = self._spread(canvas.cols)
        self.rows, self.cols = len(self.row_tiles), len(self.col_tiles)
        self.size = self.rows * self.cols
        self.status = bytearray([FRESH]) * self.size
        self.sides = [-self.cols, self.cols, -1, 1]
        self.found = [0, 0, 0, 0]

    def _spread(self, side: int) -> list[int]:
        count = (side - 1) // 2
        thick = count if side % 2 else self.canvas.random_between(1, count - 1)
        return [2 * index + 1 + (index >= thick) for index in range(count)]

    def tile(self, cell: int) -> int:
        row, col = self.row_tiles[cell // self.cols], self.col_tiles[cell % self.cols]
        return row * self.canvas.cols + col

    def find_neighbours(self, cell: int, wanted: int) -> int:
        """Puts those with the wanted status at the start of `found`, and counts them."""
        cols, status, count = self.cols, self.status, 0
        if cell >= cols and status[cell - cols] & wanted:
            self.found[count] = cell - cols
            count += 1
        if cell + cols < self.size and status[cell + cols] & wanted:
            self.found[count] = cell + cols
            count += 1
        if cell % cols and status[cell - 1] & wanted:
            self.found[count] = cell - 1
            count += 1
        if (cell + 1) % cols and status[cell + 1] & wanted:
            self.found[count] = cell + 1
            count += 1
        return count

    def random_neighbour(self, cell: int, wanted: int) -> int:
        """One with the wanted status, or NO_CELL."""
        count = self.find_neighbours(cell, wanted)
        return self.found[self.canvas.random_below(count)] if count else NO_CELL

    def any_neighbour(self, cell: int) -> int:
        """`random_neighbour(cell, ANY)`, with no looking around where all four exist."""
        if self.cols <= cell < self.size - self.cols and 0 < cell % self.cols < self.cols - 1:
            return cell + self.sides[self.canvas.random_below(4)]
        return self.random_neighbour(cell, ANY)

    def join(self, one: int, other: int) -> None:
        self.canvas.draw_line(self.tile(one), self.tile(other))
