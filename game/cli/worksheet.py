"""clew worksheet"""

import argparse
from dataclasses import replace

from game.base.errors import OK, ClewError
from game.base.jobs import finish
from game.base.words import tell
from game.classroom.worksheet import Exercise, Worksheets, exercise
from game.cli.generate import add_recipe, recipe
from game.cli.options import add_order, add_output, add_paper, check_output, solver_name, whole_number, write_output
from game.cli.packs import expand_levels
from game.cli.progress import with_progress
from game.cli.source import add_reading, read_level
from game.formats.library import resolve, shown_title
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.text import _, ngettext

EXAMPLES = """\
  clew worksheet dead-end loop -o lesson.pdf
  clew worksheet --students 30 --seed 2027 -o class.pdf
  clew worksheet --students 30 --size 9x13 --solver bfs --order RDLU -o exam.pdf
"""
TRIES = 50  # seeds for each student


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="*", metavar="LEVEL", help=_("levels or folders; with none, mazes are generated")
    )
    parser.add_argument("--students", type=whole_number(1, 1000), metavar="N", help=_("a different maze for each"))
    parser.add_argument("--solver", type=solver_name, default="dfs", help=_("the solver to trace (default dfs)"))
    add_paper(parser)
    add_order(parser)
    add_output(parser, _("the PDF"), required=True)
    add_recipe(parser, "9x11", 0.15)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.levels and args.students:
        raise ClewError(_("give levels or --students, not both"))
    names = expand_levels(args.levels)
    check_output(args, names)
    exercises = _given(args, names) if names else _generated(args)
    sheets = Worksheets(args.paper)
    sheets.expect(*(each.title for each in exercises))
    sheets.add_sheets(with_progress(exercises, len(exercises), _("Sheets")), answers=False)
    last = sheets.page
    sheets.add_sheets(with_progress(exercises, len(exercises), _("Answers")), answers=True)
    write_output(args, sheets.finish())
    tell(
        ngettext(
            "{path}: {count:,} sheet on pages 1-{last_sheet}, answers on pages {first_answer}-{last_answer}",
            "{path}: {count:,} sheets on pages 1-{last_sheet}, answers on pages {first_answer}-{last_answer}",
            len(exercises),
            path=args.output,
            last_sheet=last,
            first_answer=last + 1,
            last_answer=sheets.page,
        )
    )
    return OK


def _given(args: argparse.Namespace, names: list[str]) -> list[Exercise]:
    levels = {name: read_level(args, name).level for name in names}
    return [
        exercise(shown_title(level, resolve(name)), Plan(Rules(level), args.solver, args.order))
        for name, level in levels.items()
    ]


def _generated(args: argparse.Namespace) -> list[Exercise]:
    """Mazes that all differ, and that make the solver pop where such can be found."""
    first, wanted = recipe(args), args.students or 1
    found: dict[bytes, Exercise] = {}
    pop_free: dict[bytes, Exercise] = {}
    for seed in range(first.seed, first.seed + TRIES * wanted):
        level = finish(replace(first, seed=seed).make())
        made = exercise(_("maze {seed}", seed=seed), Plan(Rules(level), args.solver, args.order))
        (found if made.answer.pops else pop_free).setdefault(level.tiles, made)
        if len(found) == wanted:
            break
    exercises = [*found.values(), *pop_free.values()][:wanted]
    if len(exercises) < wanted:
        raise ClewError(_("only {count} different mazes turned up at this size; raise --size", count=len(exercises)))
    return exercises
