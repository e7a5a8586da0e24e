"""The editor's tools. A gesture is `press`, any number of `drag`s, and `release`: one step of the history."""

from collections.abc import Callable, Generator

from game.base.jobs import finish
from game.base.task import Task
from game.edit.block import Block, Box, line_cells
from game.edit.document import UNIQUE, Document
from game.edit.symmetry import SINGLE, SYMMETRIES, reflections, single_cells
from game.maze.level import Cell
from game.maze.tiles import FLOOR, WALL


class Toolbox:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = "pencil"
        self.tile = WALL
        self.symmetry = "off"
        self.selection: Box | None = None
        self.anchor: Cell | None = None  # where the gesture began; None between gestures
        self.floating: Block | None = None  # what is being moved or pasted
        self._lifted: Box | None = None  # where the floating block came from
        self._held_cell = (0, 0)  # the cell of the floating block that the pointer holds
        self._last = (0, 0)
        self._erasing = False
        self._filling: Generator[None, None, None] | None = None

    def choose(self, tool: str) -> None:
        self.cancel()
        self.tool = tool

    def next_symmetry(self) -> None:
        self.settle()
        names = list(SYMMETRIES)
        self.symmetry = names[(names.index(self.symmetry) + 1) % len(names)]

    def press(self, cell: Cell, erase: bool = False) -> None:
        document = self.document
        if self.floating and not self.anchor:  # this press puts a pasted block down
            self.drag(cell)
            self.release()
            return
        self.settle()
        self.anchor = self._last = cell
        self._erasing = erase or self.tool == "eraser"
        if self.tool == "select" and self.selection and self.selection.holds(cell):
            self._lifted, self.floating = self.selection, document.block(self.selection)
            self._held_cell = cell[0] - self.selection.top, cell[1] - self.selection.left
        else:
            self.selection = None
        if self.tool == "fill" and self._ink not in UNIQUE and cell in document.level:
            self._filling, self.anchor = self._fill(cell, self._ink), None
        else:
            self.drag(cell)

    @property
    def _ink(self) -> int:
        return FLOOR if self._erasing else self.tile

    def drag(self, cell: Cell) -> None:
        document = self.document
        if self.floating:
            self._float_to((cell[0] - self._held_cell[0], cell[1] - self._held_cell[1]), self.floating)
        elif self.anchor is None:
            return
        elif self.tool == "select":
            box = Box.spanning(self.anchor, cell).within(*document.whole[2:])
            self.selection = box if box.rows else None
        elif self.tool == "picker":
            self.tile = document.tile(cell) if cell in document.level else self.tile
        elif self._ink in UNIQUE:
            document.revert()
            document.paint([cell], self._ink)
        elif self.tool in ("pencil", "eraser"):
            self._draw_mirrored(self._last, cell)
        else:
            document.revert()
            self._draw_mirrored(self.anchor, cell)
        self._last = cell

    def _fill(self, cell: Cell, tile: int) -> Generator[None, None, None]:
        document = self.document
        for reflection in reflections(self.symmetry, tile):
            if document.tile(image := reflection.cell(document.level, cell)) not in SINGLE:
                yield from document.fill(image, reflection.tile(tile))
        yield from document.fill(cell, tile)

    def _draw_mirrored(self, start: Cell, end: Cell) -> None:
        """The stroke itself comes last, so that it wins where it meets a reflection."""
        document, level = self.document, self.document.level
        for reflection in reflections(self.symmetry, self._ink):
            kept = {cell: document.tile(cell) for cell in single_cells(level) if document.tile(cell) in SINGLE}
            self._draw(reflection.cell(level, start), reflection.cell(level, end), reflection.tile(self._ink))
            for cell, tile in kept.items():
                if document.tile(cell) != tile:
                    document.stamp(Block.of(tile, 1, 1), cell)
        self._draw(start, end, self._ink)

    def _draw(self, start: Cell, end: Cell, tile: int) -> None:
        if self.tool not in ("rectangle", "block"):
            self.document.paint(line_cells(start, end), tile)
            return
        box = Box.spanning(start, end)
        bottom, right = box.far_corner
        sides = [
            box._replace(rows=1),
            box._replace(cols=1),
            Box(bottom, box.left, 1, box.cols),
            Box(box.top, right, box.rows, 1),
        ]
        for part in [box] if self.tool == "block" else sides:
            self._paint_box(part, tile)

    def _paint_box(self, box: Box, tile: int) -> None:
        box = box.within(*self.document.whole[2:])
        self.document.stamp(Block.of(tile, box.rows, box.cols), box.corner)

    def _float_to(self, corner: Cell, block: Block) -> None:
        """The block stays on the grid as far as it fits, so that moving it loses none of it."""
        document, level = self.document, self.document.level
        corner = max(0, min(corner[0], level.rows - block.rows)), max(0, min(corner[1], level.cols - block.cols))
        document.revert()
        if self._lifted:
            self._paint_box(self._lifted, FLOOR)
        for tile in UNIQUE:
            if tile in block.tiles:
                document.remove(tile)
        document.stamp(block, corner)
        self.selection = Box(*corner, block.rows, block.cols).within(level.rows, level.cols)

    def release(self) -> None:
        if self._filling:
            return
        if self.tool == "picker" and self.anchor:
            self.tool = "pencil"
        self.anchor = self.floating = self._lifted = None
        self.document.commit()

    def cancel(self) -> bool:
        """Give up the gesture, or else the selection. False if there was neither."""
        self._finish_fill()
        had_either = bool(self.anchor or self.floating or self.selection)
        self.document.revert()
        self.anchor = self.floating = self._lifted = self.selection = None
        return had_either

    def settle(self) -> None:
        """Finishes any fill or gesture in progress. Call this before any other change to the document."""
        self._finish_fill()
        self.release()

    def _finish_fill(self) -> None:
        if self._filling:
            finish(self._filling)
            self.work(0)

    def work(self, deadline: float) -> bool:
        """Go on with a fill. True if there was one."""
        if not self._filling:
            return False
        if Task(self._filling).work(deadline):
            self._filling = None
            self.document.commit()
        return True

    def paste(self, block: Block, cell: Cell) -> None:
        """The block follows the pointer until the next press."""
        self.settle()
        self.tool, self.floating, self._held_cell = "select", block, (0, 0)
        self.drag(cell)

    def erase_selection(self) -> None:
        self.settle()
        if self.selection:
            self._paint_box(self.selection, FLOOR)
            self.document.commit()

    def transform(self, change: Callable[[Block], Block]) -> bool:
        """Transforms the floating block, or the selection, or else the whole level.

        False if the result would not fit.
        """
        if self.floating and self.selection:
            block = change(self.floating)
        else:
            self.settle()
            if not self.selection or self.selection == self.document.whole:
                self.selection = None
                self.document.transform(change)
                return True
            block = change(self.document.block(self.selection))
        if block.rows > self.document.level.rows or block.cols > self.document.level.cols:
            return False
        if self.floating:
            self.floating = block
            self._float_to(self.selection.corner, block)
        else:
            self._lifted = self.selection
            self._float_to(self.selection.corner, block)
            self.release()
        return True
