"""clew verify"""

import argparse
import json

from game.base.errors import ClewError
from game.base.jobs import finish
from game.base.words import printable
from game.cli.options import add_solver
from game.cli.own import EXIT_CODES, add_expect, demanded_plan
from game.cli.source import add_level, read_level
from game.formats.reader import load_text, shown_name
from game.judge.verify import verify
from game.maze.rules import Rules
from game.text import N_, _, ngettext

EXAMPLES = N_("""\
  clew verify maze.txt trace.txt                  any legal, finished run, or a route
  clew verify maze.txt trace.txt --expect queue   only a run with a queue
  clew verify maze.txt trace.txt --order RDLU     exactly the run of dfs in that order
  ./a.out < maze.txt | clew verify maze.txt -
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "trace", metavar="TRACE", help=_("a file of pushes and pops, or of cells; - for standard input")
    )
    add_solver(parser, default=None)
    add_expect(parser)
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    if args.level == args.trace == "-":
        raise ClewError(_("only one of LEVEL and TRACE can be standard input"))
    plan = demanded_plan(args, Rules(read_level(args).level))
    verdict = finish(verify(plan, load_text(args.trace, args.encoding)))
    passed = verdict.grade == "pass"
    message = verdict.message
    if passed:
        message = ngettext(
            "right, in {count:,} step: {ending}", "right, in {count:,} steps: {ending}", verdict.steps, ending=message
        )
    if args.json:
        result = {"ok": passed, "line": verdict.line, "message": message, "form": verdict.form}
        print(json.dumps(result | {"bug": verdict.bug, "cell": verdict.cell}))
    else:
        print(printable(f"{shown_name(args.trace)}:{f'{verdict.line}:' if verdict.line else ''} {message}"))
    return EXIT_CODES["wrong" if verdict.grade == "error" else verdict.grade]
