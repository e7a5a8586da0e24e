"""The grid, and the rules for a step from one cell to the next. `Rules` makes moves out of these steps.

A *spot* numbers a cell in the walled grid, so that a step is an addition and needs no test for the edge.
"""

from collections.abc import Iterator
from functools import lru_cache

from game.maze import refusals
from game.maze.directions import DELTAS, DIAGONAL, DOWN, JUMP, RIGHT, UP_RIGHT
from game.maze.level import PIECE, Cell, Level
from game.maze.refusals import A_WALL, Refusal
from game.maze.states import BLOCKED
from game.maze.tiles import BARE, COIN, EXIT, FLOOR, KEYS, PORTALS, TILES, WALL

ENTRY_COSTS = bytes([TILES[code].cost if code in TILES else 1 for code in range(256)])
EFFECTS = [TILES[code].effect if code in TILES else None for code in range(256)]


@lru_cache(16)
def _steps(stride: int, cuts_corners: bool) -> tuple[list[int], list[int]]:
    """For each direction, its offset; and those of the two cells beside a diagonal that must be open, or 0 and 0."""
    sides = [0] * 2 * len(DELTAS)
    for way in () if cuts_corners else DIAGONAL:
        sides[2 * way], sides[2 * way + 1] = DELTAS[way][0] * stride, DELTAS[way][1]
    return [rows * stride + cols for rows, cols in DELTAS], sides


class Ground:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.tiles = level.walled
        self.stride = level.cols + 1
        self.area = len(self.tiles)
        self.diagonals = level.moves == 8
        self.has_two_moves = level.moves == 2
        self.cuts_corners = level.cuts_corners
        self.has_effects = any(EFFECTS[tile] for tile in level.kinds)
        offsets, sides = _steps(self.stride, self.cuts_corners)
        self.offsets = offsets
        self.sides = sides
        self.coins: dict[int, int] = {}  # each one's spot, and its bit
        if COIN in level.kinds:
            self.coins = {self.spot(cell): 1 << bit for bit, cell in enumerate(level.find(COIN), len(KEYS))}
        self.all_coins = sum(self.coins.values())
        self.twins: dict[int, int] = {}
        for portal in PORTALS:
            if portal in level.kinds and level.features.count(portal) == 2:
                one, other = [self.spot(cell) for cell in level.find(portal)]
                self.twins.update({one: other, other: one})
        self._refusal = A_WALL  # of the step or move that was last refused

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell_at(self, spot: int) -> Cell:
        return (spot - 1) // self.stride - 1, (spot - 1) % self.stride

    def _has_all_coins(self, held: int) -> bool:
        return held & self.all_coins == self.all_coins

    def held_after(self, spot: int, held: int) -> int:
        """What is held once the spot has been entered."""
        effect = EFFECTS[self.tiles[spot]]
        return held if effect is None else effect.held_after(held, self.coins.get(spot, 0))

    def is_dormant(self, spot: int, held: int) -> bool:
        """Whether the tile has no effect now, such as a taken key, an open door, or an exit that needs coins."""
        if self.tiles[spot] == EXIT:
            return not self._has_all_coins(held)
        effect = EFFECTS[self.tiles[spot]]
        return effect is not None and effect.is_dormant(held, self.coins.get(spot, 0))

    def next_spot(self, spot: int, held: int, direction: int) -> int:
        """The spot one cell on, if it can be entered, or else BLOCKED."""
        if direction == JUMP:
            return (
                self.twins[spot]
                if self.tiles[spot] != FLOOR and spot in self.twins
                else self._refuse(refusals.NO_PORTAL)
            )
        if self.has_two_moves and direction != DOWN and direction != RIGHT:
            return self._refuse(refusals.ONLY_DOWN_AND_RIGHT)
        if direction >= UP_RIGHT and not self.diagonals:
            return self._refuse(refusals.NO_DIAGONALS)
        target = spot + self.offsets[direction]
        here, there = EFFECTS[self.tiles[spot]], EFFECTS[self.tiles[target]]
        refusal = self._shuts(target, held)
        if refusal is None and here is not None:
            refusal = here.bars_leaving(direction)
        if refusal is None and there is not None:
            refusal = there.bars_entering(direction)
        if refusal is None and self.is_tight_corner(spot, held, direction):
            refusal = refusals.TIGHT_CORNER
        return target if refusal is None else self._refuse(refusal)

    def is_tight_corner(self, spot: int, held: int, direction: int) -> bool:
        """The corner rule: a diagonal needs both cells beside it open, unless the level lets it cut corners."""
        one, other = spot + self.sides[2 * direction], spot + self.sides[2 * direction + 1]
        if one == spot:  # the rule does not apply to this move
            return False
        if (self.tiles[one] == WALL) | (self.tiles[other] == WALL):
            return True
        return self.has_effects and (self._shuts(one, held) is not None or self._shuts(other, held) is not None)

    def _shuts(self, spot: int, held: int) -> Refusal | None:
        if self.tiles[spot] == WALL:
            return A_WALL
        effect = EFFECTS[self.tiles[spot]]
        return None if effect is None else effect.shuts(held)

    def _refuse(self, refusal: Refusal) -> int:
        self._refusal = refusal
        return BLOCKED

    def terrain(self, solid: int, plain: int) -> Iterator[bytes]:
        """A byte for each spot of a simple level, in pieces, with which a search seldom needs to ask the rules.

        `solid`: no move enters it. `plain`: bare floor or ground, which a straight move from any side enters.
        0: any other tile, for which the search must ask.
        """
        table = bytearray(256)
        table[WALL] = solid
        for tile in BARE:
            table[tile] = plain
        for first in range(0, self.area, PIECE):
            yield self.tiles[first : first + PIECE].translate(table)
