"""clew export"""

import argparse
import re
from pathlib import Path

from game.base.errors import OK, ClewError
from game.base.jobs import finish
from game.base.words import tell
from game.cli.chosen_run import chosen_run
from game.cli.options import add_goal, add_paper, add_solver, whole_number
from game.cli.output import add_output, check_output
from game.cli.own import add_own, check_own, seconds
from game.cli.source import add_level
from game.formats.level_files import resolve, shown_title
from game.formats.reader import shown_name
from game.play.settings import SETTINGS
from game.text import _

EXAMPLES = """\
  clew export dead-end -o run.gif
  clew export maze.txt -o run.gif --duration 20 --solver bfs --theme light
  clew export maze.txt -o step.png --step 12 --size 1920x1080
  clew export maze.txt -o maze.svg --step 0 --no-panel
  clew export maze.txt -o run.html
  clew export maze.txt -o part.html --range 100-200 --step 150
  clew export --program maze.c -o run.html
  clew export my-pack -o book.pdf
  clew export my-pack --play -o game.html
"""
SIDES = range(200, 4097)


def pixels(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})x(\d{1,5})", text.lower())
    if not match or int(match[1]) not in SIDES or int(match[2]) not in SIDES:
        raise argparse.ArgumentTypeError(
            _("{text!r} is not WIDTHxHEIGHT, each from {least} to {most}", text=text, least=SIDES[0], most=SIDES[-1])
        )
    return int(match[1]), int(match[2])


def step_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,15})-(\d{1,15})", text)
    if not match or int(match[1]) > int(match[2]):
        raise argparse.ArgumentTypeError(_("{text!r} is not a first and a last step, such as 100-200", text=text))
    return int(match[1]), int(match[2])


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, is_optional=True)
    add_output(
        parser, _("a .gif, .png, .svg or .html of a run; or a .pdf of a level or a pack, to print"), required=True
    )
    parser.add_argument(
        "--play",
        action="store_true",
        help=_("write a .html game of a level or a pack, to play in a browser; with no LEVEL, the campaign"),
    )
    parser.add_argument(
        "--step", type=whole_number(0), metavar="N", help=_("the step to draw, to end a GIF on, or to open a page at")
    )
    parser.add_argument("--range", type=step_range, metavar="FIRST-LAST", help=_("the steps that a page shows (all)"))
    parser.add_argument("--duration", type=seconds, default=12.0, metavar="SECONDS", help=_("the most for a GIF (12)"))
    parser.add_argument("--size", type=pixels, metavar="WIDTHxHEIGHT", help=_("in pixels (960x540 with the panel)"))
    parser.add_argument(
        "--panel", action=argparse.BooleanOptionalAction, default=True, help=_("the stack and the words")
    )
    parser.add_argument("--theme", choices=list(SETTINGS["theme"].choices), default="dark")
    add_paper(parser)
    parser.add_argument(
        "--solutions", action=argparse.BooleanOptionalAction, default=True, help=_("at the back of a PDF")
    )
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)
    parser.set_defaults(default_of=parser.get_default)  # so that --play can tell which flags were given


def run(args: argparse.Namespace) -> int:
    if args.play:
        from game.cli.web_game import write_game

        return write_game(args)
    is_page = args.output.lower().endswith(".html")
    if args.range and not is_page:
        raise ClewError(_("--range is only for a page, whose name ends in .html"))
    if args.size and is_page:
        raise ClewError(_("a page fits the browser's window, so leave out --size"))
    check_own(args)
    if args.output.lower().endswith(".pdf"):
        if args.program is not None:
            raise ClewError(_("a PDF shows mazes and no run, so leave out --program"))
        from game.cli.book import write_book

        return write_book(args)
    from game.runs.run import END
    from game.view.export.export import Export
    from game.view.export.page import MOST_STEPS
    from game.view.theme import load_theme

    check_output(args, [args.level or "", args.solver or "", args.program or ""])
    plan = chosen_run(args)[1]
    title = shown_title(plan.rules.level, shown_name(resolve(args.level)) if args.level else args.program)
    export = Export(
        plan, title, load_theme(args.theme), args.size, args.panel, args.step, args.duration, args.range or (0, END)
    )
    if thinning := finish(export.write(Path(args.output), args.force)):
        tell(thinning)
        tell(_("To get every step, give --range with at most {most:,} steps.", most=MOST_STEPS))
    return OK
