"""A level as a program may expect it on its standard input."""

import re
from itertools import product

from game.maze.level import Level
from game.maze.tiles import EXIT, START, WALL

READS = re.compile(
    r"\b(?:scanf(?:_s)?|gets(?:_s)?|getchar|cin|stdin|input|fileinput|STDIN_FILENO|System\.in|readln)\b|\bopen\(0\b"
)
READS_A_SIZE = re.compile(
    r"""scanf\w*\s*\((?:stdin\s*,)?\s*"\s*%[dui][^"]*"\s*,\s*&[\w.>-]+\s*[,)]
      | cin\s*>>\s*(?:[nmhwNMHWRC]|\w*(?i:row|col|height|width|size|fila)\w*)\s*(?:>>|;)
      | ^\s*\w+\s*,\s*\w+\s*=.*\bint\b.*\b(?:input|readline)\b
      | =\s*int\(\s*(?:input|sys\.stdin)
      | \b(?:[nmhwNMHWRC]|\w*(?i:row|col|height|width|size|fila)\w*)\s*=\s*(?:\w+\.nextInt\(\)|Integer\.parseInt)""",
    re.VERBOSE | re.MULTILINE,
)
ONE_SIZE = re.compile(
    r"""scanf\w*\s*\(\s*"\s*%d\s*"\s*,\s*&\w+\s*\)|cin\s*>>\s*[nN]\s*;|=\s*int\(\s*input
      | \b[nN]\s*=\s*\w+\.nextInt\(\)\s*;(?![^;]*nextInt)""",
    re.VERBOSE,
)


def reads_input(source: str) -> bool:
    return bool(READS.search(source))


def inputs_for(level: Level, source: str, as_written: bytes | None) -> list[bytes]:
    """The likeliest first, by what the source mentions. `as_written` is the file, unless it is in Clew's format."""
    rows = [level.row(row) for row in range(level.rows)]

    def digits(wall: str, floor: str, between: str) -> list[bytes]:
        return [between.join(wall if tile == WALL else floor for tile in row).encode() for row in rows]

    numbers = [digits("1", "0", " "), digits("0", "1", " ")]
    packed = [digits("1", "0", ""), digits("0", "1", "")]
    if re.search(r"""['"][#.SE]['"]""", source):
        bodies = [rows, numbers[0]]
    else:
        bodies = [*packed, *numbers, rows] if re.search(r"""['"][01]['"]|%1d""", source) else [*numbers, rows, *packed]
    sizes = [b"%d %d\n" % (level.rows, level.cols)]
    if ONE_SIZE.search(source):
        sizes += [b"%d\n" % level.rows, b"%d\n%d\n" % (level.rows, level.cols)]
        sizes.sort(key=lambda size: size.count(b"\n") != len(ONE_SIZE.findall(source)) or b" " in size)
    ends = b"".join(b"%d %d\n" % cell for tile in (START, EXIT) for cell in list(level.find(tile))[:1])
    groups = [sizes, [b""]] if READS_A_SIZE.search(source) else [[b""], sizes]
    texts = [
        size + b"\n".join(body) + b"\n" + (ends if size and body is not rows else b"")
        for group in groups
        for body, size in product(bodies, group)
    ]
    return list(dict.fromkeys([as_written, *texts] if as_written else texts))
