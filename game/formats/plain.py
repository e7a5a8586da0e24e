"""Clew's own format.

; title: A first level
#########
#S..#..E#
#.#...#.#
#########
"""

from collections.abc import Iterator

from game.formats.source import Reading, check_size
from game.maze.level import Comment, Level
from game.maze.problems import find_problems
from game.maze.tiles import ALL_TILES, ARROWS, FLOOR, GATES, ICE, MINOTAUR, SWITCH, WALL

RULE_GLYPHS = "-=~_"  # of a line that is drawn above or below a maze
BORROWED_WALLS = bytes([ICE, SWITCH, MINOTAUR]) + ARROWS + GATES  # tiles that other people's mazes may be built of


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
    """In a grid with floor but no wall, the tile that goes all round it, as a wall would."""
    if WALL in level.tiles or FLOOR not in level.tiles or min(level.rows, level.cols) < 3:
        return ""
    sides = level.tiles[:: level.cols] + level.tiles[level.cols - 1 :: level.cols]
    border = set(level.row(0) + level.row(level.rows - 1) + sides) - set(b"SE")
    return chr(min(border)) if len(border) == 1 and border <= set(BORROWED_WALLS) else ""


def _may_have_a_rule(level: Level) -> bool:
    """Whether the first or last row may be a line such as ~~~~~, although its glyph is a tile too."""
    return level.cols > 2 and any(not level.row(row).strip(RULE_GLYPHS.encode()) for row in (0, level.rows - 1))


def read_tidy(text: str, name: str) -> Reading | None:
    """A playable level as Clew writes it, read with no work per row. None for any other text."""
    comments: list[Comment] = []
    start = 0
    while text.startswith(";", start) and len(comments) < 1000 and (end := text.find("\n", start)) >= 0:
        comments.append((0, text[start + 1 : end].rstrip()))
        start = end + 1
    cols = text.find("\n", start) - start
    grid = text[start:]
    if cols <= 0 or not grid.isascii() or grid[cols :: cols + 1].strip("\n"):
        return None
    tiles = grid.encode().replace(b"\n", b"")
    rows = (len(grid) + 1) // (cols + 1)
    level = Level(rows, cols, tiles, tuple(comments))
    if len(tiles) != rows * cols or not is_plainly_clew(level):
        return None
    check_size(rows, cols)
    return Reading(level, name, lambda cell: (len(comments) + cell[0] + 1, cell[1] + 1), "clew")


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
