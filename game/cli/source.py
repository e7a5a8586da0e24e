"""The LEVEL argument, and the flags that say how to read it."""

import argparse
import re

from game.base.words import tell
from game.formats.source import Options, Reading
from game.library import arguments
from game.library.reading import read
from game.maze.level import Cell
from game.text import N_, _

LEVEL_HELP = N_("a file, the name of a bundled level, or - for standard input")


def cell(text: str) -> Cell:
    match = re.fullmatch(r"\(?\s*(\d{1,9})\s*[, ]\s*(\d{1,9})\s*\)?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(_("{text!r} is not ROW,COL, such as 0,3", text=text))
    return int(match[1]), int(match[2])


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("reading the level"))
    group.add_argument(
        "--moves", type=int, choices=(2, 4, 8), help=_("8 allows diagonal moves; 2 allows only down and right")
    )
    group.add_argument("--corners", choices=("cut",), help=_("with 8 moves, a diagonal needs only its target open"))
    group.add_argument("--start", type=cell, metavar="ROW,COL", help=_("start here; cells count from 0"))
    group.add_argument("--exit", type=cell, metavar="ROW,COL", action="append", help=_("exit here; may be repeated"))
    group.add_argument("--legend", help=_('what the characters mean, as in "wall=0 floor=1 start=2 exit=3"'))
    group.add_argument("--maze", type=int, metavar="N", help=_("which maze to read, in a file that holds several"))
    group.add_argument("--encoding", metavar="NAME", help=_("of text that is not UTF-8, such as gbk or cp1252"))


def add_level(parser: argparse.ArgumentParser, is_optional: bool = False) -> None:
    parser.add_argument("level", metavar="LEVEL", nargs="?" if is_optional else None, help=_(LEVEL_HELP))
    add_reading(parser)


def reading_options(args: argparse.Namespace) -> Options:
    return arguments.reading_options(
        args.legend, args.start, args.exit, args.moves, args.corners, args.encoding, args.maze
    )


def read_level(args: argparse.Namespace, name: str | None = None) -> Reading:
    return announced(read(name or args.level, reading_options(args)))


def announced(reading: Reading, with_ignored_rules: bool = True) -> Reading:
    """Tells the user how the file was read, unless it is a plain Clew level, and which rules in it were ignored."""
    if reading.note:
        tell(f"{reading.name}: {reading.note}")
    for fault in reading.ignored_rules() if with_ignored_rules else ():
        tell(fault.heading(reading.name))
    return reading
