"""clew grade"""

import argparse
import os
import tempfile
from collections.abc import Iterable
from itertools import islice
from threading import Event

from game.base.errors import FAILED, OK, ClewError
from game.base.words import tell
from game.cli.grade_choices import ask_about_unsettled, tell_of_choices
from game.cli.grade_confinement import choose_confinement
from game.cli.grade_gradebook import load_gradebook
from game.cli.grade_inputs import add_owners, find_students, input_files, teachers_files
from game.cli.grade_outputs import add_outputs, check_outputs, output_paths, write_outputs
from game.cli.grade_pages import is_zip_of_pages, wants_zip
from game.cli.grade_runs import run_all
from game.cli.options import add_solver, whole_number
from game.cli.own import add_confinement, add_expect, add_time_limit, check_allowed
from game.cli.source import add_reading, read_level
from game.formats.level_files import is_bundled, resolve, stored_in
from game.formats.reader import read_file
from game.library.packs import expand_levels
from game.marking.file_tree import FileTree
from game.marking.gradebook import Gradebook
from game.marking.gradebook_rows import Placings, place_students
from game.marking.grading import Grader
from game.marking.scores import Marked, Result
from game.marking.student import Student, told_apart
from game.maze.rules import Rules
from game.students.process.launch import usable_cores
from game.text import _

EXAMPLES = """\
  clew grade download.zip --levels exam --scores scores.csv --feedback pages
  clew grade download.zip --levels exam --gradebook grades.csv --scores upload.csv --feedback upload.zip
  clew grade submissions --levels the-stack --solver dfs --order RDLU -o marks.csv
  clew grade submissions/*.js --run "node {}" --levels exam -o marks.csv
  clew grade solver.c --levels levels --expect backtracking --strict
  clew grade traces.zip --sheets mazes --scores scores.csv
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "submissions",
        nargs="+",
        metavar="SUBMISSION",
        help=_("a file in Python, C, C++ or Java, a program, a folder or a zip"),
    )
    mazes = parser.add_mutually_exclusive_group(required=True)
    mazes.add_argument("--levels", nargs="+", metavar="PATH", help=_("levels, or folders of them"))
    mazes.add_argument("--sheets", metavar="FOLDER", help=_("mark typed traces against the worksheets saved here"))
    parser.add_argument("--run", metavar="COMMAND", help=_("how to run a submission, with {} for its file"))
    parser.add_argument(
        "--jobs", type=whole_number(1, 256), default=usable_cores(), metavar="N", help=_("runs at a time")
    )
    add_confinement(parser, _("let submissions use your files and the network, as your programs can"))
    add_solver(parser, default=None)
    add_expect(parser)
    add_time_limit(parser)
    add_owners(parser)
    add_outputs(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.run and "{}" not in args.run:
        raise ClewError(_('--run needs {} where the submission\'s file goes, as in --run "java {}"'))
    check_allowed(args)
    book = load_gradebook(args)
    with tempfile.TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True) as scratch:
        sheets = _sheets(args)
        if sheets is None:
            marked, placings = _mark_programs(args, book, scratch)
        else:
            marked, placings = _mark_traces(args, book, sheets, scratch)
    tell_of_choices(marked.results)
    write_outputs(args, marked, placings)
    ask_about_unsettled(marked.results)
    return OK if all(result.is_perfect if args.strict else result.is_settled for result in marked.results) else FAILED


def _sheets(args: argparse.Namespace) -> str | None:
    """The folder of worksheets to mark against. If --levels names such a folder, it counts as --sheets."""
    from game.worksheets.handout import is_handout

    folder: str | None = args.sheets
    return args.levels[0] if folder is None and len(args.levels) == 1 and is_handout(args.levels[0]) else folder


def _mark_traces(
    args: argparse.Namespace, book: Gradebook | None, sheets: str, scratch: str
) -> tuple[Marked, Placings | None]:
    from game.marking.typed_traces import mark_traces
    from game.worksheets.handout import load_handout

    if args.run or args.solver or args.order or args.expect:
        raise ClewError(_("the sheets say what a trace must be, so leave out --run, --solver, --order and --expect"))
    handout = load_handout(sheets)
    levels = [handout.path(sheet) for sheet in handout.sheets]
    people = [sheet.student.name for sheet in handout.sheets]
    students = find_students(args, _tree(args, scratch, [handout.folder], people), "traces")
    check_outputs(args, [*levels, *_inputs(args, students)])
    results, unmatched = mark_traces(students, handout, args.encoding)
    for message in unmatched:
        tell(message)
    placings = place_students(book, [result.student for result in results]) if book else None
    return Marked(results, unmatched=unmatched), placings


def _mark_programs(args: argparse.Namespace, book: Gradebook | None, scratch: str) -> tuple[Marked, Placings | None]:
    every_name = expand_levels(args.levels)
    names = _without_puzzle_lessons(args.levels, every_name)
    paths = [resolve(name) for name in every_name if name != "-"]
    level_files = {os.path.realpath(file) for path in paths for file in (path, stored_in(path))}
    tree = _tree(args, scratch, level_files, [entry.student.name for entry in book.entries] if book else [])
    students = told_apart(find_students(args, tree, "any file" if args.run else "programs"))
    submissions = [submission for student in students for submission in student.submissions]
    inputs = _inputs(args, students)
    check_outputs(args, [*names, *inputs])
    placings = place_students(book, students) if book else None
    levels = {name: read_level(args, name).level for name in names}
    confinement = choose_confinement(args, submissions, {*level_files, *inputs, *output_paths(args)})
    grader = Grader(args.run, args.time_limit, confinement, scratch, Event())
    attempts = iter(run_all(args, grader, submissions, levels))
    results = [Result(student, list(islice(attempts, len(student.submissions)))) for student in students]
    return Marked(results, [name for name in every_name if name not in levels]), placings


def _tree(args: argparse.Namespace, scratch: str, mazes: Iterable[str], people: list[str]) -> FileTree:
    """The files to search for submissions.

    The gradebook and earlier feedback pages may be among them, and are skipped.
    """
    pages = args.feedback if wants_zip(args.feedback or "") and is_zip_of_pages(args.feedback) else None
    return FileTree(
        scratch, teachers_files(args, filter(None, [*mazes, args.gradebook, pages])), args.zip_encoding, people
    )


def _inputs(args: argparse.Namespace, students: list[Student]) -> list[str]:
    return [*input_files(args, students), *([args.gradebook] if args.gradebook else [])]


def _without_puzzle_lessons(given: list[str], names: list[str]) -> list[str]:
    """Leaves out the puzzle levels of a bundled pack that also has ordinary levels.

    Students were not told their rules.
    """
    puzzles: list[str] = []
    for pack in given:
        if pack != "-" and os.path.isdir(path := resolve(pack)) and is_bundled(path):
            lessons = expand_levels([pack])
            found = [name for name in lessons if not Rules(read_file(resolve(name)).level).is_simple]
            puzzles += [name for name in found if name not in given] if len(found) < len(lessons) else []
    for name in dict.fromkeys(puzzles):
        tell(_("{level} is left out, because it has puzzle rules. To mark it, add {level} to --levels", level=name))
    return [name for name in names if name not in puzzles]
