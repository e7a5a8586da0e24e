"""Textbook matrices, with 1 as wall.

0 1 0 0      S,1,0,0      0100
0 0 0 1      0,0,E,1      0001
"""

from game.base.errors import ClewError
from game.formats.grid import Grid, Line
from game.formats.source import Fault
from game.maze.directions import DELTAS
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, START, WALL, tile_name

ZERO_BORDER = (
    "the border is all 0, so 0 may be the wall; say which with --legend 'wall=0 floor=1' or --legend 'wall=1 floor=0'"
)
ONLY_ONES = (
    "a grid of only 1s may be a matrix of walls or a level of plain ground; "
    "say which with --legend 'wall=1' or --legend 'floor=1', or add the line '; format: clew'"
)


def doubt(level: Level) -> str | None:
    """Why the matrix that gave this level may have been meant another way."""
    if WALL not in level.tiles:
        return None
    if FLOOR not in level.tiles:
        return ONLY_ONES
    cols = level.cols
    border = level.tiles[:cols] + level.tiles[-cols:] + level.tiles[::cols] + level.tiles[cols - 1 :: cols]
    if WALL in border:
        return None
    if border.strip(b"."):  # with ends in the border, it may be a wall only if each opens onto a 1
        for row, col in (*level.find(START), *level.find(EXIT)):
            beside = [(row + down, col + right) for down, right in DELTAS[:4]]
            if not any(cell in level and level.tile(cell) == WALL for cell in beside):
                return None
    return ZERO_BORDER


def default_ends(grid: Grid, level: Level, numbers: list[Line]) -> Level:
    """Put the ends that nothing else gives on the first and the last open cell."""
    missing = [tile for tile in (START, EXIT) if tile not in level.features]
    if not missing:  # then only a line that may be a broken row matters
        numbers = [line for line in numbers if not line.text.strip("01 \t,;")]
    if numbers:
        named = " and ".join(f"line {line.number} ({line.text.strip()[:40]!r})" for line in numbers[:4])
        message = (
            f"{named} may give the ends, as x y or as row col; say where they are with --start ROW,COL --exit ROW,COL"
        )
        grid.faults.append(Fault(message, numbers[0].number))
        return level
    tiles = bytearray(level.tiles)
    for tile in missing:
        index = tiles.find(FLOOR) if tile == START else tiles.rfind(FLOOR)
        if index >= 0:
            tiles[index] = tile
            which = "first" if tile == START else "last"
            grid.notes.append(f"{tile_name(tile)} at the {which} open cell {divmod(index, level.cols)}")
    return level.with_grid(level.rows, level.cols, bytes(tiles))


def write_matrix(level: Level) -> bytes:
    """The ends are letters only where they are not the first and the last open cell, or where they settle a doubt."""
    if others := level.features.translate(None, b"SE"):
        raise ClewError(f"a 0/1 matrix cannot hold this level: it has {tile_name(others[0])}")
    implied = level.features == b"SE" and level.tiles.strip(b"#")[:1] + level.tiles.strip(b"#")[-1:] == b"SE"
    implied = implied and not doubt(Level(level.rows, level.cols, level.tiles.translate(bytes.maketrans(b"SE", b".."))))
    cells = level.tiles.translate(bytes.maketrans(b"#.SE", b"1000" if implied else b"10SE"))
    text = bytearray(b" ") * (2 * len(cells))
    text[::2] = cells
    text[2 * level.cols - 1 :: 2 * level.cols] = b"\n" * level.rows
    return bytes(text)
