"""Mirror drawing: where else a stroke lands, and as which tile."""

from typing import NamedTuple

from game.edit.block import FLIPPED, HALF_TURNED
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, MINOTAUR, PORTALS, START

SINGLE = (START, EXIT, MINOTAUR)  # a reflection neither copies these nor paints over them


class Reflection(NamedTuple):
    left_right: bool = False
    up_down: bool = False

    def cell(self, level: Level, cell: Cell) -> Cell:
        row, col = cell
        return level.rows - 1 - row if self.up_down else row, level.cols - 1 - col if self.left_right else col

    def tile(self, tile: int) -> int:
        turned = FLIPPED[HALF_TURNED[tile]] if self.left_right else tile
        return FLIPPED[turned] if self.up_down else turned


SYMMETRIES = {
    "off": (),
    "left-right": (Reflection(left_right=True),),
    "up-down": (Reflection(up_down=True),),
    "both": (Reflection(left_right=True), Reflection(up_down=True), Reflection(left_right=True, up_down=True)),
}


def reflections(symmetry: str, tile: int) -> tuple[Reflection, ...]:
    """A portal has only one, which is its twin."""
    return () if tile in SINGLE else SYMMETRIES[symmetry][-1:] if tile in PORTALS else SYMMETRIES[symmetry]


def single_cells(level: Level) -> list[Cell]:
    found = (next(level.find(tile), None) for tile in (START, MINOTAUR))
    return [*filter(None, found), *level.first_exits]
