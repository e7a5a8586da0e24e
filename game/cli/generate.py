"""clew generate"""

import argparse
import random

from game.base.errors import OK
from game.base.jobs import finish
from game.cli.options import add_output, check_output, whole_number, write_output
from game.formats.plain import write_level
from game.generate.recipe import ALGORITHMS, Recipe, parse_size

EXAMPLES = """\
  clew generate --algorithm prim --size 21x41 --seed 7
  clew generate --algorithm caves --size 30x50 --weights 0.3 --moves 8 -o cave.txt
  clew generate --loops 0.1 --keys 2 --coins 3 | clew play -
"""


def add_recipe(parser: argparse.ArgumentParser, size: str, loops: float) -> None:
    parser.add_argument(
        "--algorithm", choices=ALGORITHMS, default="backtracker", metavar="A", help=", ".join(ALGORITHMS)
    )
    parser.add_argument("--size", default=size, metavar="ROWSxCOLS", help=f"in tiles, from 5x5 (default {size})")
    parser.add_argument("--seed", type=whole_number(0), metavar="N", help="the same seed gives the same level")
    parser.add_argument("--loops", type=float, default=loops, metavar="SHARE", help="of inner walls to open, 0 to 1")
    parser.add_argument("--weights", type=float, default=0, metavar="SHARE", help="of floor to make costly, 0 to 1")
    parser.add_argument("--portals", type=int, default=0, metavar="N", help="pairs of portals, up to 4")
    parser.add_argument("--coins", type=int, default=0, metavar="N", help="up to 12")
    parser.add_argument("--keys", type=int, default=0, metavar="N", help="keys that are needed, up to 4")


def recipe(args: argparse.Namespace) -> Recipe:
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    extras = args.loops, args.weights, args.portals, args.coins, args.keys, args.moves or 4
    return Recipe(args.algorithm, *parse_size(args.size), seed, *extras)


def configure(parser: argparse.ArgumentParser) -> None:
    add_recipe(parser, "21x31", 0)
    parser.add_argument("--moves", type=int, choices=(4, 8), help="8 allows diagonal moves")
    add_output(parser, "write here, not to standard output")


def run(args: argparse.Namespace) -> int:
    check_output(args, [])
    write_output(args, write_level(finish(recipe(args).make())))
    return OK
