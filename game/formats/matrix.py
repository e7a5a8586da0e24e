"""Writing a level as a matrix of 0s and 1s that reads back the same.

0 1 0 0      S 1 0 0
0 0 0 1      0 0 E 1
"""

from game.base.errors import ClewError
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from game.maze.level import Level
from game.maze.tiles import tile_name
from game.text import _

WALL_IS_1 = "wall=1 floor=0"


def write_matrix(level: Level) -> tuple[bytes, str | None]:
    """Returns the matrix, and the legend that reading it will need, if any. The text is read back to check both.

    The ends are written as S and E only if they are not the first and last open cells, or if the matrix would be
    ambiguous without them.
    """
    if others := level.features.translate(None, b"SE"):
        raise ClewError(_("a 0/1 matrix cannot hold this level: it has {tile}", tile=tile_name(others[0])))
    if level.has_solid_thread:
        raise ClewError(_("a 0/1 matrix cannot hold this level: it has a solid thread"))
    if level.has_tight_thread:
        raise ClewError(_("a 0/1 matrix cannot hold this level: it has a tight thread"))
    inside = level.tiles.strip(b"#")
    ends_are_implied = level.features == b"SE" and inside[:1] + inside[-1:] == b"SE"
    texts = [_spaced(level, glyphs) for glyphs in [b"1000"] * ends_are_implied + [b"10SE"]]
    refused = []
    for text in texts:
        tiles = _read_back(text, level, None)
        if tiles == level.tiles:
            return text, None
        if tiles is None:
            refused.append(text)
    for text in refused:
        if _read_back(text, level, WALL_IS_1) == level.tiles:
            return text, WALL_IS_1
    raise ClewError(_("a 0/1 matrix cannot hold this level: it would be read back as a different level"))


def _spaced(level: Level, glyphs: bytes) -> bytes:
    cells = level.tiles.translate(bytes.maketrans(b"#.SE", glyphs))
    text = bytearray(b" ") * (2 * len(cells))
    text[::2] = cells
    text[2 * level.cols - 1 :: 2 * level.cols] = b"\n" * level.rows
    return bytes(text)


def _read_back(text: bytes, level: Level, legend: str | None) -> bytes | None:
    options = Options(legend=legend, moves=level.moves, corners="cut" if level.cuts_corners else None)
    try:
        return read_text(text.decode(), "matrix", options).level.tiles
    except LevelError:
        return None
