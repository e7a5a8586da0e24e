"""A level being edited, with its history."""

import threading
import zlib
from collections.abc import Callable, Generator, Iterable
from itertools import count
from typing import NamedTuple

from game.base.errors import ClewError
from game.edit.block import NOTHING, Block, Box
from game.edit.resizing import resized_level
from game.maze.level import Cell, Comment, Level
from game.maze.tiles import EXIT, FLOOR, MAX_CELLS, MINOTAUR, START, WALL
from game.text import _

PACK_FROM = 1 << 16  # bytes
UNIQUE = (START, MINOTAUR)  # a level has at most one of each


class Packed:
    """Tiles kept for undo. If they are many, a thread compresses them."""

    # Otherwise, holding a key down would make records faster than they are compressed.
    _one_at_a_time = threading.Semaphore()

    def __init__(self, tiles: bytes) -> None:
        self._kept = tiles, False
        if len(tiles) >= PACK_FROM:
            self._one_at_a_time.acquire()
            threading.Thread(target=self._pack, daemon=True).start()

    def _pack(self) -> None:
        try:
            self._kept = zlib.compress(self._kept[0], 1), True
        finally:
            self._one_at_a_time.release()

    def unpack(self) -> bytes:
        data, is_packed = self._kept
        return zlib.decompress(data) if is_packed else data


class UndoRecord(NamedTuple):
    """What to put back: the tiles in a box, on a grid of some size, and the comments."""

    size: tuple[int, int]
    box: Box
    tiles: Packed
    comments: tuple[Comment, ...]
    revision: int


def blank_level(rows: int = 7, cols: int = 9) -> Level:
    tiles = bytearray([WALL]) * (rows * cols)
    for span in Box(1, 1, rows - 2, cols - 2).spans(cols):
        tiles[span] = bytes([FLOOR]) * (cols - 2)
    tiles[cols + 1], tiles[-cols - 2] = START, EXIT
    return Level(rows, cols, bytes(tiles))


class Document:
    """Drawing changes `tiles` at once. `commit` makes all of it since the last commit one step of the history."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.tiles = bytearray(level.tiles)
        self.revision = 0  # identifies the committed level; undo restores the earlier number
        self.touches = 0  # counts every change to `tiles`
        self._revisions = count(1)
        self._drawn = NOTHING
        self._undo: list[UndoRecord] = []
        self._redo: list[UndoRecord] = []

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.level.rows, self.level.cols)

    @property
    def is_drawing(self) -> bool:
        return self._drawn != NOTHING

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def tile(self, cell: Cell) -> int:
        return self.tiles[cell[0] * self.level.cols + cell[1]]

    def block(self, box: Box) -> Block:
        """The tiles in the box, as they were at the last commit."""
        return Block(self.level.rows, self.level.cols, self.level.tiles).cut(box)

    def stamp(self, block: Block, corner: Cell) -> None:
        """What falls outside the grid is left out."""
        box = Box(*corner, block.rows, block.cols).within(self.level.rows, self.level.cols)
        sources = box.moved(-corner[0], -corner[1]).strips(block.cols)
        for target, source in zip(box.strips(self.level.cols), sources, strict=True):
            self.tiles[target] = block.tiles[source]
        self._touch(box)

    def paint(self, cells: Iterable[Cell], tile: int) -> None:
        """Painting the start or the Minotaur moves it."""
        inside = [cell for cell in cells if cell in self.level]
        if not inside:
            return
        if tile in UNIQUE:
            inside = inside[-1:]
            self.remove(tile)
        for row, col in inside:
            self.tiles[row * self.level.cols + col] = tile
        rows, cols = zip(*inside, strict=True)
        self._touch(Box.spanning((min(rows), min(cols)), (max(rows), max(cols))))

    def remove(self, tile: int) -> None:
        index = -1
        while (index := self.tiles.find(tile, index + 1)) >= 0:
            self.paint([divmod(index, self.level.cols)], FLOOR)

    def fill(self, cell: Cell, tile: int) -> Generator[None, None, None]:
        """Flood fill: paints the connected region of equal tiles around a cell, one horizontal run at a time."""
        tiles, cols, old = self.tiles, self.level.cols, self.tile(cell)
        if old == tile:
            return
        region = tiles.translate(bytes(glyph == old for glyph in range(256)))  # 1 where it is still to paint
        seeds, runs = [cell[0] * cols + cell[1]], 0
        self._touch(self.whole)
        while seeds:
            seed = seeds.pop()
            if not region[seed]:
                continue
            edge = seed - seed % cols
            first, end = max(edge, region.rfind(0, edge, seed) + 1), region.find(0, seed, edge + cols)
            end = edge + cols if end < 0 else end
            tiles[first:end], region[first:end] = bytes([tile]) * (end - first), bytes(end - first)
            for at, stop in ((first - cols, end - cols), (first + cols, end + cols)):
                while at >= 0 and (at := region.find(1, at, stop)) >= 0:
                    seeds.append(at)
                    at = region.find(0, at, stop)
            if (runs := runs + 1) % 200 == 0:
                self.touches += 1
                yield

    def _touch(self, box: Box) -> None:
        self._drawn = self._drawn.union(box)
        self.touches += 1

    def revert(self) -> None:
        """Drop what was drawn since the last commit."""
        self.stamp(self.block(self._drawn), self._drawn.corner)
        self._drawn = NOTHING

    def commit(self) -> None:
        box, self._drawn = self._drawn, NOTHING
        if any(self.tiles[strip] != self.level.tiles[strip] for strip in box.strips(self.level.cols)):
            self._advance(Level(self.level.rows, self.level.cols, bytes(self.tiles), self.level.comments), box)
        self.touches += 1

    def replace(self, level: Level) -> None:
        """Replaces the whole level, as one step of the history."""
        self.commit()
        if level != self.level:
            same_grid = (level.cols, level.tiles) == (self.level.cols, self.level.tiles)
            self._advance(level, NOTHING if same_grid else self.whole)
            self.tiles = bytearray(level.tiles)

    def transform(self, change: Callable[[Block], Block]) -> None:
        self.commit()
        self.replace(self.level.with_grid(*change(self.block(self.whole))))

    def resize(self, top: int = 0, left: int = 0, bottom: int = 0, right: int = 0) -> None:
        """Add that many rows or columns of floor at each edge, inside any border. A negative number removes them."""
        self.commit()
        rows, cols = self.level.rows + top + bottom, self.level.cols + left + right
        if min(rows, cols) < 1 or rows * cols > MAX_CELLS:
            raise ClewError(
                _(
                    "A level cannot be {rows}x{cols}: it has from 1 to {limit} million cells.",
                    rows=rows,
                    cols=cols,
                    limit=MAX_CELLS // 10**6,
                )
            )
        self.replace(resized_level(self.level, top, left, bottom, right))

    def undo(self) -> None:
        self._swap(self._undo, self._redo)

    def redo(self) -> None:
        self._swap(self._redo, self._undo)

    def _advance(self, level: Level, box: Box) -> None:
        self._undo.append(self._record(box))
        self._redo.clear()
        self.level, self.revision = level, next(self._revisions)

    def _record(self, box: Box) -> UndoRecord:
        packed = Packed(self.block(box).tiles)
        return UndoRecord((self.level.rows, self.level.cols), box, packed, self.level.comments, self.revision)

    def _swap(self, source: list[UndoRecord], target: list[UndoRecord]) -> None:
        self.commit()
        if not source:
            return
        size, box, packed, comments, revision = source.pop()
        tiles = packed.unpack()
        if size == self.whole[2:]:
            target.append(self._record(box))
            self.stamp(Block(box.rows, box.cols, tiles), box.corner)
        else:
            target.append(self._record(self.whole))
            self.tiles = bytearray(tiles)
        self._drawn = NOTHING
        self.level, self.revision = Level(*size, bytes(self.tiles), comments), revision
