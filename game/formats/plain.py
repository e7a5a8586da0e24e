"""Clew's own format.

; title: A first level
#########
#S..#..E#
#.#...#.#
#########
"""

import re
from collections.abc import Iterator

from game.formats.source import Reading, check_size
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.tiles import ALL_TILES, ARROWS, FLOOR, GATES, ICE, MINOTAUR, SWITCH, WALL

RULE_GLYPHS = "-=~_"  # the characters of a decorative line above or below a maze
BORROWED_WALLS = bytes([ICE, SWITCH, MINOTAUR]) + ARROWS + GATES  # other people's mazes may use these as walls
TOP = re.compile(  # the comments, the first row, and what stands between it and the next
    rb"(?P<comments>(?:;[^\r\n\0]*+\r?\n){,1000}+)"
    rb"(?P<indent> {,99})(?P<row>[!-~]++)(?P<gap> {,99}\r?\n(?P=indent))?"
)
WIDE = 100  # from this many columns up, it is quicker to copy row by row


def is_declared(settings: dict[str, str]) -> bool:
    return settings.get("format", "").lower() == "clew"


def is_plainly_clew(level: Level) -> bool:
    """Whether the grid alone rules out every other reading."""
    has_wall_or_floor = len(level.features) < len(level.tiles)
    has_only_tiles = not level.features.translate(None, ALL_TILES)
    if not (has_wall_or_floor and has_only_tiles) or _may_have_a_rule(level):
        return False
    return not tile_like_a_wall(level) and not find_problems(level)


def tile_like_a_wall(level: Level) -> str:
    """Returns the tile that surrounds a grid like a wall, if the grid has floor but no wall. Otherwise returns ""."""
    if WALL in level.tiles or FLOOR not in level.tiles or min(level.rows, level.cols) < 3:
        return ""
    sides = level.tiles[:: level.cols] + level.tiles[level.cols - 1 :: level.cols]
    border = set(level.row(0) + level.row(level.rows - 1) + sides) - set(b"SE")
    return chr(min(border)) if len(border) == 1 and border <= set(BORROWED_WALLS) else ""


def _may_have_a_rule(level: Level) -> bool:
    """Whether the first or last row may be a line such as ~~~~~, although its glyph is a tile too."""
    return level.cols > 2 and any(not level.row(row).strip(RULE_GLYPHS.encode()) for row in (0, level.rows - 1))


def read_tidy(data: bytes, name: str) -> Reading | None:
    """Quickly reads a tidy level: it is playable, has its comments on top, and all its rows are laid out alike.

    Returns None for any other file.
    """
    top = TOP.match(data)
    if not top or top["row"].translate(None, ALL_TILES):
        return None
    try:
        comments = tuple((0, line[1:].decode().rstrip()) for line in top["comments"].splitlines())
    except UnicodeDecodeError:
        return None
    if any(len(text.splitlines()) > 1 for _row, text in comments):  # a row may follow a soft line break
        return None
    start, cols = top.start("row"), len(top["row"])
    tiles = _without_gaps(data, start, cols, top["gap"] or b"\n" + top["indent"])
    if not tiles or not is_plainly_clew(level := Level(len(tiles) // cols, cols, tiles, comments)):
        return None
    check_size(level.rows, cols)
    line, column = len(comments) + 1, len(top["indent"]) + 1
    reading = Reading(level, name, lambda cell: (line + cell[0], column + cell[1]), "clew")
    reading.comment_lines = {text: number for number, (_row, text) in enumerate(comments, 1)}
    return reading


def _without_gaps(data: bytes, start: int, cols: int, gap: bytes) -> bytes | None:
    """The rows from `start` on, if `gap` stands between each two of them."""
    tail = data[-1000:]
    end = len(data) - len(tail) + len(tail.rstrip(b" \r\n"))
    stride = cols + len(gap)
    rows, rest = divmod(end - start + len(gap), stride)
    if rest or any(data[at:end:stride].count(byte) != rows - 1 for at, byte in enumerate(gap, start + cols)):
        return None
    if cols >= WIDE:
        view = memoryview(data)
        return b"".join([view[at : at + cols] for at in range(start, end, stride)])
    tiles = data[start:end].replace(gap, b"")
    return tiles if len(tiles) == rows * cols else None


def write_level(level: Level) -> bytes:
    return b"".join(text_pieces(level if is_plainly_clew(level) else level.with_setting("format", "clew")))


def text_pieces(level: Level) -> Iterator[bytes | bytearray]:
    """The rows and comments as they are. `write_level` also makes sure that they are read back as Clew's."""
    done = 0
    for row, text in level.comments:
        yield from level.rows_ending(b"\n", done, min(row, level.rows))
        yield f";{text}\n".encode(errors="replace")
        done = max(done, row)
    yield from level.rows_ending(b"\n", done, level.rows)
