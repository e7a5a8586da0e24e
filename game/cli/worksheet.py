"""clew worksheet"""

import argparse
import os
from dataclasses import replace

from game.base import files
from game.base.errors import OK, ClewError
from game.base.words import tell
from game.cli.generate import add_recipe, recipe
from game.cli.options import add_order, add_paper, solver_name, whole_number
from game.cli.output import add_output, check_output, write_output
from game.cli.progress import with_progress
from game.cli.source import add_reading, read_level, reading_options
from game.formats.level_files import resolve, shown_title
from game.formats.reader import load_text, shown_name
from game.library.packs import expand_levels
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.runs.reasons import has_queue
from game.solvers.registry import SOLVERS
from game.text import _, listed, ngettext, qgettext
from game.worksheets.exercise import PaperExercise, exercise
from game.worksheets.fair_mazes import FairMazes, maze_of
from game.worksheets.handout import (
    INDEX,
    NOBODY,
    Handout,
    Sheet,
    earlier_sheets,
    identities,
    is_handout,
    load_handout,
    numbered,
)
from game.worksheets.roster import MOST_STUDENTS, SPREADSHEETS, RosterEntry, read_roster
from game.worksheets.trace_table import Extras
from game.worksheets.worksheet import Worksheets

EXAMPLES = """\
  clew worksheet dead-end loop --stack --di -o lesson.pdf
  clew worksheet --students 30 --seed 2027 -o class.pdf
  clew worksheet --students 30 --size 9x13 --solver bfs --order RDLU -o exam.pdf
  clew worksheet --roster class.csv --save mazes --answers keys.pdf -o sheets.pdf
"""
READING_FLAGS = "corners", "start", "exit", "legend", "maze"  # --moves and --encoding serve generated sheets too


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="*", metavar="LEVEL", help=_("levels or folders; with none, mazes are generated")
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--students", type=whole_number(1, MOST_STUDENTS), metavar="N", help=_("a different maze for each")
    )
    who.add_argument("--roster", metavar="FILE", help=_("a CSV of the class: a named sheet for each student"))
    parser.add_argument("--save", metavar="FOLDER", help=_("keep the mazes here, to mark typed traces against them"))
    parser.add_argument("--answers", metavar="FILE", help=_("put the answer keys in a PDF of their own"))
    parser.add_argument("--stack", action="store_true", help=_("add a column for the stack or the queue"))
    parser.add_argument("--di", action="store_true", help=_("add a column for the direction that was taken"))
    parser.add_argument("--solver", type=solver_name, default="dfs", help=_("the solver to trace (default dfs)"))
    add_paper(parser)
    add_order(parser)
    add_output(parser, _("the PDF"), required=True)
    add_recipe(parser, "9x11", 0.15)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.levels and args.students:
        raise ClewError(_("give levels or --students, not both"))
    if args.levels and (args.roster or args.save):
        raise ClewError(_("--roster and --save are for generated mazes, so give no level"))
    for flag in READING_FLAGS if not args.levels else ():
        if getattr(args, flag) is not None:
            raise ClewError(_("{flag} is for levels that you give, and not for generated mazes", flag=f"--{flag}"))
    names = expand_levels(args.levels)
    _check_outputs(args, [*names, *filter(None, [args.roster])])
    handout = None
    if names:
        exercises = _given(args, names)
    else:
        students = _students(args)
        handout = _hand_out(args, students)
        exercises = [_generated(handout, sheet) for sheet in handout.sheets[: len(students)]]
    if args.di and not exercises[0].plan.search().is_path:
        raise ClewError(_("{solver} keeps no di; --di is for a solver that backtracks", solver=args.solver))
    if handout and args.save:
        handout.save()  # first, so that no sheet exists whose maze is not saved
    _write(args, exercises)
    if handout and (args.roster or len(exercises) > 1):
        _tell_effort(exercises, handout.recipe.seed)
    if args.save:
        tell(_("{folder}: to mark typed traces, run `clew grade TRACES --sheets {folder}`", folder=args.save))
    return OK


def _check_outputs(args: argparse.Namespace, inputs: list[str]) -> None:
    outputs = [path for path in (args.output, args.answers, args.save) if path is not None]
    if not all(outputs[1:]) or len({os.path.realpath(path).casefold() for path in outputs}) < len(outputs):
        raise ClewError(_("-o, --answers and --save each need a name of their own"))
    check_output(args, inputs)
    check_output(args, inputs, "--answers")
    if args.save and os.path.isdir(args.save):
        files.check_writable(os.path.join(args.save, INDEX))
    elif args.save and os.path.lexists(args.save):
        raise ClewError(_("{path}: this is a file, and --save needs a folder", path=args.save))


def _given(args: argparse.Namespace, names: list[str]) -> list[PaperExercise]:
    levels = {name: read_level(args, name).level for name in names}
    return [
        exercise(shown_title(level, resolve(name)), Plan(Rules(level), args.solver, args.order))
        for name, level in levels.items()
    ]


def _students(args: argparse.Namespace) -> list[RosterEntry]:
    if args.roster is None:
        return [NOBODY] * (args.students or 1)
    name = shown_name(args.roster)
    if name.lower().endswith(SPREADSHEETS):
        raise ClewError(_("{name}: save the roster as CSV first", name=name))
    students, notes = read_roster(load_text(args.roster, reading_options(args).encoding), name)
    for note in notes:
        tell(f"{name}: {note}")
    return students


def _hand_out(args: argparse.Namespace, students: list[RosterEntry]) -> Handout:
    """A sheet for each of the students, and after those the saved sheets of any who have left."""
    handout = _begun(args)
    if students == [NOBODY] and args.seed is not None and not handout.sheets:  # remake the one sheet that has this seed
        return replace(handout, sheets=numbered(students, [args.seed]))
    mazes = FairMazes(handout.recipe, handout.solver, handout.order)
    for sheet in handout.sheets:
        mazes.keep(sheet.seed)
    earlier = earlier_sheets(students, handout.sheets)
    seeds = [
        earlier[place].seed if place in earlier else mazes.seed_for(identity)
        for place, identity in with_progress(enumerate(identities(students)), len(students), _("Mazes"))
    ]
    if left := [sheet for sheet in handout.sheets if sheet.seed not in seeds]:
        names = listed(sheet.label for sheet in left)
        tell(_("{folder}: these sheets are not printed now, but stay saved: {names}", folder=args.save, names=names))
    if mazes.clashes and args.roster and not args.save:
        tell(
            _("Some students drew the same maze and were given another. Add --save to keep them if the roster changes.")
        )
    students, seeds = students + [sheet.student for sheet in left], seeds + [sheet.seed for sheet in left]
    return replace(handout, sheets=numbered(students, seeds))


def _begun(args: argparse.Namespace) -> Handout:
    """The saved handout, or a new one with no sheets. Saved sheets are kept, since students may already have them."""
    asked = Handout(args.save or "", recipe(args), args.solver, args.order or SOLVERS[args.solver].default_order, [])
    if not (args.save and is_handout(args.save)):
        return asked
    saved = load_handout(args.save)
    if args.seed is None:
        asked = replace(asked, recipe=replace(asked.recipe, seed=saved.recipe.seed))
    if replace(saved, sheets=[]) != asked:
        message = _(
            "{folder} holds sheets that were made with other flags: {flags}. Give those, or save in another folder",
            folder=args.save,
            flags=saved.flags,
        )
        raise ClewError(message)
    return saved


def _generated(handout: Handout, sheet: Sheet) -> PaperExercise:
    plan = Plan(Rules(maze_of(handout.recipe, sheet.seed)), handout.solver, handout.order)
    return exercise(_("maze {seed}", seed=sheet.seed), plan, sheet.label if sheet.student.name else "")


def _write(args: argparse.Namespace, exercises: list[PaperExercise]) -> None:
    def new_file() -> Worksheets:
        pages = Worksheets(args.paper, Extras(args.stack, args.di), is_typed=bool(args.save))
        pages.expect(*(each.title + each.student for each in exercises))
        return pages

    count, sheets = len(exercises), new_file()
    keys = new_file() if args.answers else sheets
    sheets.add_sheets(with_progress(exercises, count, _("Sheets")), answers=False)
    last = sheets.page
    keys.add_sheets(with_progress(exercises, count, _("Answers")), answers=True)
    write_output(args, sheets.finish())
    if args.answers:
        write_output(args, keys.finish(), "--answers")
        summary = ngettext(
            "{path}: {count:,} sheet. Its answers are in {answers}",
            "{path}: {count:,} sheets. Their answers are in {answers}",
            count,
            path=args.output,
            answers=args.answers,
        )
    else:
        summary = ngettext(
            "{path}: {count:,} sheet on {pages}, answers on {answer_pages}",
            "{path}: {count:,} sheets on {pages}, answers on {answer_pages}",
            count,
            path=args.output,
            pages=_pages(1, last),
            answer_pages=_pages(last + 1, sheets.page),
        )
    tell(summary)


def _pages(first: int, last: int) -> str:
    return _("page {page}", page=first) if first == last else _("pages {first}-{last}", first=first, last=last)


def _tell_effort(exercises: list[PaperExercise], seed: int) -> None:
    def span(numbers: list[int]) -> str:
        return "-".join(map(str, sorted({min(numbers), max(numbers)})))

    tell(
        qgettext(
            has_queue(exercises[0].plan.search()),
            "Steps on each sheet: {steps}, of which pops: {pops}. To make these sheets again, add --seed {seed}.",
            steps=span([len(each.steps) for each in exercises]),
            pops=span([each.answer.pops or 0 for each in exercises]),
            seed=seed,
        )
    )
