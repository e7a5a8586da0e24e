"""Placing the start and the exits where the user says."""

from game.formats.source import Options, unreadable
from game.maze.level import Cell, Level
from game.maze.tiles import BARE, EXIT, FLOOR, START, tile_name
from game.text import _


def apply_options(level: Level, options: Options) -> Level:
    if options.moves and options.moves != level.moves:
        level = level.with_setting("moves", options.moves)
    if options.corners and not level.cuts_corners:
        level = level.with_setting("corners", options.corners)
    return with_ends(level, options.start, options.exits) if options.start or options.exits else level


def with_ends(level: Level, start: Cell | None, exits: tuple[Cell, ...]) -> Level:
    """Returns the level with the given start and exits in place of its own. An end that is not given stays."""
    tiles = bytearray(level.tiles)
    for tile, given in ((START, start), (EXIT, exits)):
        if given:
            tiles = tiles.replace(bytes([tile]), bytes([FLOOR]))
    placed = ([("--start", START, start)] if start else []) + [("--exit", EXIT, cell) for cell in exits]
    for flag, tile, (row, col) in placed:
        given_as = f"{flag} {row},{col}"
        if (row, col) not in level:
            raise unreadable(
                _(
                    "{option} is outside the {rows}x{cols} grid (ROW,COL, from 0)",
                    option=given_as,
                    rows=level.rows,
                    cols=level.cols,
                )
            )
        there = tiles[row * level.cols + col]
        if there not in (tile, *BARE):
            raise unreadable(
                _("{option} is not floor but {tile} (ROW,COL, from 0)", option=given_as, tile=tile_name(there))
            )
        tiles[row * level.cols + col] = tile
    return level.with_grid(level.rows, level.cols, bytes(tiles))
