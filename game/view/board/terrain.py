"""Art that depends on where a cell is."""

from functools import cache, lru_cache
from zlib import crc32

from game.edit.block import Box
from game.maze.tiles import FLOOR, ICE, WALL
from game.view.art import Art
from game.view.board.puzzle_art import GLINTS, ice_art
from game.view.board.scenery_art import scenery_of
from game.view.theme import Theme

Stamp = tuple[Art, int, int]  # with its cell's row and column
SPARSENESS = 5  # about one cell in this many has an ornament


def terrain_stamps(theme: Theme, box: Box, tiles: bytes) -> list[Stamp]:
    """`tiles` are those of the box."""
    stamps = _ice(theme, box, tiles) if ICE in tiles else []
    if theme.scenery:
        ornaments = _ornaments(theme)
        for at, row, col, luck in _ornamented(box):
            if arts := ornaments.get(tiles[at]):
                stamps.append((arts[luck % len(arts)], row, col))
    return stamps


def _ice(theme: Theme, box: Box, tiles: bytes) -> list[Stamp]:
    glints, stamps = [ice_art(theme, glint) for glint in range(GLINTS)], []
    for at in [at for at, tile in enumerate(tiles) if tile == ICE]:
        row, col = box.top + at // box.cols, box.left + at % box.cols
        stamps.append((glints[(row * row + col + row * col // 2) % GLINTS], row, col))
    return stamps


@cache
def _ornaments(theme: Theme) -> dict[int, list[Art]]:
    scenery = scenery_of(theme)
    return {WALL: list(map(Art, scenery.on_walls)), FLOOR: [] if theme.is_icy else list(map(Art, scenery.on_floor))}


@lru_cache(maxsize=512)
def _ornamented(box: Box) -> list[tuple[int, int, int, int]]:
    """The cells that have an ornament: each one's index in the box, its row and column, and a number that picks it."""
    cells = []
    for at in range(box.rows * box.cols):
        row, col = box.top + at // box.cols, box.left + at % box.cols
        luck, rest = divmod(crc32(b"%d %d" % (row, col)), SPARSENESS)
        if not rest:
            cells.append((at, row, col, luck))
    return cells
