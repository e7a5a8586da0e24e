"""Which digit of a matrix is the wall. Textbooks use 1; online judges and "rat in a maze" exercises use 0.

1 1 1 1      0 1 0      1 0 0
1 0 0 1      0 1 0      1 1 0
1 1 1 1      0 0 0      0 1 1
1 is wall    1 is wall  in doubt

Each `level` here is the matrix as read with 1 as wall, and has only the ends that the file marks.
"""

from game.formats.ends import apply_options
from game.formats.routes import fewest_moves
from game.formats.source import Options
from game.formats.text.end_offers import fits, with_default_ends, with_missing_ends
from game.formats.text.table import Ends, Table
from game.maze.directions import DELTAS
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import N_

ONLY_ONES = N_("this grid has only 1s, which may be walls or floor")
ZERO_BORDER = N_("the border is all 0, so 0 may be the wall")
EITHER = N_("in this matrix the wall may be 1 or 0")
END_ON_A_WALL = N_("with 1 as the wall, --start or --exit is on a wall")
SWAP = bytes.maketrans(b"#.", b".#")
GAPS = 2  # a way in and a way out


def which_digit(level: Level, options: Options, table: Table) -> tuple[str, str | None]:
    """The digits that may be the wall, and why Clew must ask, if it must."""
    digits, doubt = _which_digit(level, options, table, options.moves)
    # With two moves a maze often has no route, which proves little. So four moves are tried as well.
    if options.moves == 2 and not doubt:
        with_four = _which_digit(level, options, table, 4)
        return with_four if with_four[1] else (digits, doubt)
    return digits, doubt


def _which_digit(level: Level, options: Options, table: Table, moves: int | None) -> tuple[str, str | None]:
    if WALL not in level.tiles:
        return "1", None
    if FLOOR not in level.tiles:
        return "10", ONLY_ONES
    level = apply_options(level, Options(moves=moves, corners=options.corners))
    under_flags = {level.tile(cell) for cell in (options.start, *options.exits) if cell and cell in level}
    if FLOOR in under_flags:
        return "1", None
    if WALL in under_flags:
        return "10", END_ON_A_WALL
    if _is_closed(level):
        return "1", None
    swapped = level.with_grid(level.rows, level.cols, level.tiles.translate(SWAP))
    is_marked = START in level.features and EXIT in level.features
    if not is_marked and (wall := _shown_by_coordinates(level, swapped, table.ends)):
        return wall, None
    if not is_marked and _shown_by_coordinates(level, swapped, table.possible_ends) == "0":
        return "01", EITHER
    if _is_closed(swapped):
        is_maze_of_ones = 2 * level.tiles.count(WALL) > (level.rows - 2) * (level.cols - 2)
        return ("0", None) if is_marked and is_maze_of_ones and fewest_moves(swapped) else ("10", ZERO_BORDER)
    if len(swapped.tiles) - swapped.tiles.count(WALL) < 2:
        return "1", None  # with 0 as wall there is no room for two ends
    in_doubt = _marked_ends_in_doubt(level, swapped) if is_marked else _guessed_ends_in_doubt(level, swapped)
    return ("10", EITHER) if in_doubt else ("1", None)


def _shown_by_coordinates(level: Level, swapped: Level, given: list[Ends]) -> str:
    """Returns the digit that must be the wall for the given ends to be on floor, or "" if the ends do not show it."""
    on_zeros, on_ones = ([ends for ends in given if fits(each, ends)] for each in (level, swapped))
    if on_zeros and not on_ones:
        return "1"
    joined = any(fewest_moves(with_default_ends(with_missing_ends(swapped, ends))) for ends in on_ones)
    return "0" if joined and not on_zeros else ""


def _marked_ends_in_doubt(level: Level, swapped: Level) -> bool:
    if not fewest_moves(swapped):
        return False
    moves = fewest_moves(level)
    shows_nothing = moves == 1  # ends side by side have a route with either wall
    return not (shows_nothing or (moves and level.tiles[0] == level.tiles[-1] == FLOOR))


def _guessed_ends_in_doubt(level: Level, swapped: Level) -> bool:
    border = _border(level)
    ones, zeros = border.count(WALL), border.count(FLOOR)
    corners = level.tiles[0], level.tiles[-1]
    other = with_default_ends(swapped)
    if WALL not in corners:
        if 10 * ones <= len(border):  # nearly all 0
            return True
        runs_from_edge_to_edge = START in _border(other) and EXIT in _border(other)
        moves = fewest_moves(other) or 0
        is_like_a_maze = runs_from_edge_to_edge or (moves > 3 and 4 * ones <= len(border))
        return bool(moves) and is_like_a_maze and not fewest_moves(with_default_ends(level))
    if FLOOR not in corners and zeros > max(GAPS, len(border) // 10):
        return True  # the corners are 1s, but the 1s do not form an outer wall
    return bool(fewest_moves(other)) or not fewest_moves(with_default_ends(level))


def _border(level: Level) -> bytes:
    tiles, cols = level.tiles, level.cols
    if min(level.rows, cols) < 3:
        return tiles
    return tiles[:cols] + tiles[-cols:] + tiles[cols:-cols:cols] + tiles[2 * cols - 1 : -cols : cols]


def _is_closed(level: Level) -> bool:
    """Whether the border is all wall, apart from ends that open onto floor."""
    border = _border(level)
    if FLOOR in border:
        return False
    return not border.strip(b"#") or all(_opens_onto_floor(level, end) for end in (*level.find(START), *level.exits))


def _opens_onto_floor(level: Level, cell: Cell) -> bool:
    return any(level.tile((cell[0] + down, cell[1] + right)) == FLOOR for down, right in DELTAS[:4])
