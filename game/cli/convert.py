"""clew convert"""

import argparse

from game.base.errors import OK
from game.base.words import tell
from game.cli.output import add_output, check_output, write_output
from game.cli.source import add_level, read_level
from game.formats.matrix import write_matrix
from game.formats.plain import write_level
from game.formats.routes import only_diagonal_route
from game.text import _

EXAMPLES = """\
  clew convert maze.csv -o maze.txt
  clew convert arena.map --start 1,1 --exit 40,30 -o arena.txt
  clew convert maze.dat --legend "wall=0 floor=1 start=2 exit=3"
  clew convert dead-end --to matrix
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument("--to", choices=("clew", "matrix"), default="clew", help=_("the format to write"))
    add_output(parser, _("write here, not to standard output"))


def run(args: argparse.Namespace) -> int:
    check_output(args, [args.level])
    level = read_level(args).level
    if args.to == "clew":
        write_output(args, write_level(level))
        return OK
    text, legend = write_matrix(level)
    write_output(args, text)
    flags = [f"--moves {level.moves}"] * (level.moves != 4) + ["--corners cut"] * level.cuts_corners
    flags += ["--moves 4"] * bool(only_diagonal_route(level))
    flags += [f'--legend "{legend}"'] * bool(legend)
    if flags:
        tell(_("a matrix cannot say everything about this level: read it back with {flags}", flags=" ".join(flags)))
    return OK
