"""clew generate"""

import argparse
from typing import Any

from game.base.errors import OK
from game.cli.options import whole_number
from game.cli.output import add_output, check_output, write_output
from game.formats.plain import write_level
from game.generate.puzzles import KINDS
from game.generate.recipe import ALGORITHMS, Recipe
from game.library.generating import checked_recipe, generate
from game.text import _, listed

EXAMPLES = """\
  clew generate --algorithm prim --size 21x41 --seed 7
  clew generate --algorithm caves --size 30x50 --weights 0.3 --moves 8 -o cave.txt
  clew generate --loops 0.1 --keys 2 --coins 3 | clew play -
  clew generate --puzzle minotaur --seed 7 | clew play -
"""


def add_recipe(parser: argparse.ArgumentParser, size: str, loops: float) -> None:
    parser.add_argument("--algorithm", choices=ALGORITHMS, default="backtracker", metavar="A", help=listed(ALGORITHMS))
    parser.add_argument(
        "--size", default=size, metavar="ROWSxCOLS", help=_("in tiles, from 5x5 (default {size})", size=size)
    )
    parser.add_argument("--seed", type=whole_number(0), metavar="N", help=_("the same seed gives the same level"))
    parser.add_argument("--loops", type=float, default=loops, metavar="SHARE", help=_("of inner walls to open, 0 to 1"))
    parser.add_argument("--weights", type=float, default=0, metavar="SHARE", help=_("of floor to make costly, 0 to 1"))
    parser.add_argument("--portals", type=int, default=0, metavar="N", help=_("pairs of portals, up to 4"))
    parser.add_argument("--coins", type=int, default=0, metavar="N", help=_("up to 12"))
    parser.add_argument("--keys", type=int, default=0, metavar="N", help=_("keys that are needed, up to 4"))


def recipe(args: argparse.Namespace) -> Recipe:
    return checked_recipe(**_ingredients(args))


def _ingredients(args: argparse.Namespace) -> dict[str, Any]:
    """The flags of `add_recipe`, and --moves, as the library's keywords."""
    names = "algorithm", "size", "seed", "loops", "weights", "portals", "coins", "keys"
    return {name: getattr(args, name) for name in names} | {"moves": args.moves or 4}


def configure(parser: argparse.ArgumentParser) -> None:
    add_recipe(parser, "21x31", 0)
    parser.add_argument(
        "--moves", type=int, choices=(2, 4, 8), help=_("8 allows diagonal moves; 2 allows only down and right")
    )
    parser.add_argument(
        "--puzzle", choices=KINDS, metavar="KIND", help=_("search for a puzzle: {names}", names=listed(KINDS))
    )
    parser.set_defaults(algorithm=None, size=None)  # so that --puzzle can refuse them
    add_output(parser, _("write here, not to standard output"))


def run(args: argparse.Namespace) -> int:
    check_output(args, [])
    write_output(args, write_level(generate(puzzle=args.puzzle, **_ingredients(args))))
    return OK
