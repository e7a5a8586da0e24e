"""Which digit of a matrix is the wall. Textbooks use 1; online judges and "rat in a maze" exercises use 0.

1 1 1 1      0 1 0      1 0 0
1 0 0 1      0 1 0      1 1 0
1 1 1 1      0 0 0      0 1 1
1 is wall    1 is wall  in doubt

Each `level` here is the matrix as read with 1 as wall, and has only the ends that the file marks.
"""

from collections.abc import Callable
from copy import copy

from game.base.jobs import finish
from game.formats.ends import apply_options
from game.formats.matrix import WALL_IS_0, WALL_IS_1, with_default_ends
from game.formats.source import Fault, Options, Reading, Unreadable
from game.maze.directions import DELTAS
from game.maze.level import Cell, Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import N_, _, ngettext

ONLY_ONES = N_("this grid has only 1s, which may be walls or floor; say how to read it:")
ZERO_BORDER = N_("the border is all 0, so 0 may be the wall; say how to read it:")
EITHER = N_("in this matrix the wall may be 1 or 0; say how to read it:")
END_ON_A_WALL = N_("with 1 as the wall, --start or --exit is on a wall; say how to read it:")
SWAP = bytes.maketrans(b"#.", b".#")
GAPS = 2  # a way in and a way out


def why_in_doubt(level: Level, options: Options) -> str | None:
    """The message that says why 0 may be the wall. None if the file and the flags show that 1 is."""
    if WALL not in level.tiles:
        return None
    if FLOOR not in level.tiles:
        return ONLY_ONES
    level = apply_options(level, Options(moves=options.moves, corners=options.corners))
    given = {level.tile(cell) for cell in (options.start, *options.exits) if cell and cell in level}
    if FLOOR in given:
        return None
    if WALL in given:
        return END_ON_A_WALL
    if _is_closed(level):
        return None
    swapped = level.with_grid(level.rows, level.cols, level.tiles.translate(SWAP))
    if _is_closed(swapped):
        return ZERO_BORDER
    if len(swapped.tiles) - swapped.tiles.count(WALL) < 2:
        return None  # with 0 as wall there is no room for two ends
    if START in level.features and EXIT in level.features:
        return EITHER if _marked_ends_in_doubt(level, swapped) else None
    return EITHER if _guessed_ends_in_doubt(level, swapped) else None


def _marked_ends_in_doubt(level: Level, swapped: Level) -> bool:
    if not _moves(swapped):
        return False
    moves = _moves(level)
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
        return runs_from_edge_to_edge and bool(_moves(other)) and not _moves(with_default_ends(level))
    if FLOOR not in corners and zeros > max(GAPS, len(border) // 10):
        return True  # open corners in 1, and the 1s are no outer wall
    return bool(_moves(other)) or not _moves(with_default_ends(level))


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


def _moves(level: Level) -> int | None:
    """The fewest moves to an exit, or None if there is no route."""
    from game.runs.answer import solve

    return None if find_problems(level) else finish(solve(Rules(level), "bfs")).moves


def ask_which_digit(reason: str, options: Options, read: Callable[[Options], Reading]) -> Unreadable:
    """Reads the file with each legend, and offers those that work. If neither does, gives the first one's faults."""
    offers, failures = [], []
    for digits in (WALL_IS_1, WALL_IS_0):
        tried = copy(options)
        tried.legend = legend = f"{digits} {options.legend or ''}".strip()
        option = f'--legend "{legend}"'
        try:
            level = read(tried).level
        except Unreadable as failure:
            failures.append(failure)
            if failure.without_ends:
                offers.append(_("{option}  also needs --start ROW,COL --exit ROW,COL", option=option))
        else:
            offers.append(_offer(option, level))
    if not offers:
        return failures[0]
    return Unreadable(Fault("\n  ".join([_(reason), *offers])))


def _offer(option: str, level: Level) -> str:
    if find_problems(level):
        return _("{option}  gives an unfinished level", option=option)
    start, end = level.start, level.exits[0] if len(level.exits) == 1 else _("an exit")
    if moves := _moves(level):
        return ngettext(
            "{option}  gives a route of {count:,} move from {start} to {end}",
            "{option}  gives a route of {count:,} moves from {start} to {end}",
            moves,
            option=option,
            start=start,
            end=end,
        )
    return _("{option}  gives no route from {start} to {end}", option=option, start=start, end=end)
