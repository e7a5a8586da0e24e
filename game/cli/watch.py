"""clew watch"""

import argparse
import os
from collections.abc import Generator
from dataclasses import replace
from typing import TYPE_CHECKING

from game.cli.options import add_goal, add_solver
from game.cli.own import add_own
from game.cli.source import add_level
from game.cli.window import add_speed, choice_from, open_level
from game.formats.reader import load_text
from game.search.plan import Plan

if TYPE_CHECKING:
    from game.classroom.judge import Verdict

EXAMPLES = """\
  clew watch dead-end
  clew watch maze.txt --solver textbook --order RDLU --speed 4
  clew watch maze.txt --all-paths
  clew watch maze.txt --solver mine.py        runs again whenever mine.py is saved
  clew watch maze.txt --trace homework.txt    stops on the first mistake
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_solver(parser, default=None, own=True)
    add_goal(parser)
    add_speed(parser)
    add_own(parser)
    parser.add_argument("--trace", metavar="FILE", help="replay this trace")


def run(args: argparse.Namespace) -> int:
    from game.screens.entrant import Outsider
    from game.screens.watch import WatchScreen

    choice = choice_from(args)
    if args.trace:
        from game.classroom.verify import verify

        first_text = load_text(args.trace)
        path = args.trace if os.path.isfile(args.trace) else None

        def judge(plan: Plan) -> "Generator[None, None, Verdict]":
            return (yield from verify(plan, load_text(path) if path else first_text, bool(args.solver or args.order)))

        choice = replace(choice, goal="first", outsider=Outsider(os.path.basename(args.trace), path, judge))
    return open_level(args, lambda app, subject: app.push(WatchScreen(app, subject, choice, args.speed)))
