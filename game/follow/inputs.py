"""A level as a program may expect it on its standard input."""

import re
from itertools import product

from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, START, WALL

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
READS_A_CHOICE = re.compile(  # The number that is chosen from a menu is no size.
    r"^[^\n;]{0,80}\b(?:choice|choose|opt?|option|opcion|sel|select|selection|menu|cmd)\b.*",
    re.IGNORECASE | re.MULTILINE,
)
FILLS_FROM_ONE = re.compile(r"=\s*1\s*;\s*\w+\s*<=[^;]*;[^;]*\)[\s{]*(?:scanf|cin\b|[^;]*\.nextInt)")
COMPARED = re.compile(r"""(?:=|\bcase|\bin|\.(?:index|find|indexOf)\(|#define\s+\w+)\s*['"](.)['"]""")
LETTERS = {WALL: "#X*W%", FLOOR: ". ", START: "SsA@", EXIT: "EeGgTtFDB"}  # The usual ones come first.


def reads_input(source: str) -> bool:
    return bool(READS.search(source))


def inputs_for(level: Level, source: str, as_written: bytes | None) -> list[bytes]:
    """The likeliest first, by what the source mentions. `as_written` is the file, unless it is in Clew's format."""
    bodies = _bodies(level, source)
    source = READS_A_CHOICE.sub("", source)
    sizes = [b"%d %d\n" % (level.rows, level.cols)]
    if ONE_SIZE.search(source):
        sizes += [b"%d\n" % level.rows, b"%d\n%d\n" % (level.rows, level.cols)]
        sizes.sort(key=lambda size: size.count(b"\n") != len(ONE_SIZE.findall(source)) or b" " in size)
    first = int(bool(FILLS_FROM_ONE.search(source)))
    cells = [cell for tile in (START, EXIT) for cell in list(level.find(tile))[:1]]
    ends = b"".join(b"%d %d\n" % (row + first, col + first) for row, col in cells)
    groups = [sizes, [b""]] if READS_A_SIZE.search(source) else [[b""], sizes]
    texts = [
        size + body + (ends if size and body[:1].isdigit() else b"")
        for group in groups
        for body, size in product(bodies, group)
    ]
    texts.insert(3, texts[len(bodies) * len(groups[0])])  # The source may mislead about the size.
    return list(dict.fromkeys([as_written, *texts] if as_written else texts))


def _bodies(level: Level, source: str) -> list[bytes]:
    """The grid alone, as characters and as numbers."""
    rows = [level.row(row) for row in range(level.rows)]

    def digits(wall: str, floor: str, between: str) -> bytes:
        return "".join(between.join(wall if tile == WALL else floor for tile in row) + "\n" for row in rows).encode()

    drawn = b"\n".join([*rows, b""])
    numbers = [digits("1", "0", " "), digits("0", "1", " ")]
    packed = [digits("1", "0", ""), digits("0", "1", "")]
    if re.search(r"""['"][#.SE]['"]""", source):
        return [_in_own_letters(drawn, source), drawn, *numbers]
    return [*packed, *numbers, drawn] if re.search(r"""['"][01]['"]|%1d""", source) else [*numbers, drawn, *packed]


def _in_own_letters(drawn: bytes, source: str) -> bytes:
    """A program that compares with 'G', and never with 'E', gets a G for the exit."""
    compared = set(COMPARED.findall(source))
    own = {tile: next((each for each in letters if each in compared), letters[0]) for tile, letters in LETTERS.items()}
    return drawn.translate(bytes.maketrans(bytes(own), "".join(own.values()).encode()))
