"""Art that depends on where a cell is and on what lies beside it."""

from game.edit.block import Box
from game.view.board.art import Art
from game.view.theme import Theme

Stamp = tuple[Art, int, int]  # with its cell's row and column


def terrain_tiles(theme: Theme) -> bytes:
    """The tiles that `terrain_stamps` draws, in place of `tile_art`."""
    return b""


def terrain_stamps(theme: Theme, box: Box, tiles: bytes) -> list[Stamp]:
    return []
