"""Placing the start and the exits where the user says."""

from game.formats.source import Options, unreadable
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, GROUND, START, tile_name


def apply_options(level: Level, options: Options) -> Level:
    if options.moves and options.moves != level.moves:
        level = level.with_setting("moves", options.moves)
    return with_ends(level, options.start, options.exits) if options.start or options.exits else level


def with_ends(level: Level, start: Cell | None, exits: tuple[Cell, ...]) -> Level:
    """The start, if given, takes the place of the level's own; and so do the exits."""
    tiles = bytearray(level.tiles)
    for tile, given in ((START, start), (EXIT, exits)):
        if given:
            tiles = tiles.replace(bytes([tile]), bytes([FLOOR]))
    placed = ([("--start", START, start)] if start else []) + [("--exit", EXIT, cell) for cell in exits]
    for flag, tile, (row, col) in placed:
        if (row, col) not in level:
            raise unreadable(f"{flag} {row},{col} is outside the {level.rows}x{level.cols} grid (ROW,COL, from 0)")
        there = tiles[row * level.cols + col]
        if there not in (FLOOR, tile, *GROUND):
            raise unreadable(f"{flag} {row},{col} is not floor but {tile_name(there)} (ROW,COL, from 0)")
        tiles[row * level.cols + col] = tile
    return level.with_grid(level.rows, level.cols, bytes(tiles))
