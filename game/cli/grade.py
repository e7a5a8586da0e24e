"""clew grade"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Event

from game.base.errors import OK, ClewError
from game.base.process.confinement import confinement_for, why_unconfinable
from game.base.process.launch import usable_cores
from game.base.words import tell
from game.classroom.grading import Grader, GradeRow, grades_csv
from game.classroom.submissions import Submission, find_submissions
from game.cli.options import add_output, add_solver, check_output, whole_number, write_output
from game.cli.own import add_expect, add_time_limit, demanded_plan
from game.cli.packs import expand_levels
from game.cli.progress import with_progress
from game.cli.source import add_reading, read_level
from game.formats.library import resolve, stored_in
from game.maze.rules import Rules
from game.text import _, ngettext

EXAMPLES = """\
  clew grade submissions/*.py --levels exam -o marks.csv
  clew grade submissions --levels the-stack --solver dfs --order RDLU -o marks.csv
  clew grade submissions/*.java --run "java {}" --levels exam -o marks.csv
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("submissions", nargs="+", metavar="SUBMISSION", help=_("a Python file, a program, or a folder"))
    parser.add_argument("--levels", required=True, nargs="+", metavar="PATH", help=_("levels, or folders of them"))
    parser.add_argument("--run", metavar="COMMAND", help=_("how to run a submission, with {} for its file"))
    parser.add_argument(
        "--jobs", type=whole_number(1, 256), default=usable_cores(), metavar="N", help=_("runs at a time")
    )
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="PATH",
        help=_("a file or folder that confined runs may also read"),
    )
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help=_("let submissions use your files and the network, as your programs can"),
    )
    add_solver(parser, default=None)
    add_expect(parser)
    add_time_limit(parser)
    add_output(parser, _("write the CSV here, not to standard output"))
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.run and "{}" not in args.run:
        raise ClewError(_('--run needs {} where the submission\'s file goes, as in --run "java {}"'))
    for path in args.allow:
        if not os.path.exists(path):
            raise ClewError(_("--allow {path}: no such file or folder", path=path))
    names = expand_levels(args.levels)
    paths = [resolve(name) for name in names if name != "-"]
    level_files = {os.path.realpath(file) for path in paths for file in (path, stored_in(path))}
    submissions = find_submissions(args.submissions, bool(args.run), level_files)
    students_files = {path for submission in submissions for path in submission.files}
    check_output(args, [*names, *students_files])
    levels = {name: read_level(args, name).level for name in names}

    confinement = None
    if _must_confine(args):
        private = {*level_files, *students_files, *([args.output] if args.output else [])}
        secrets = {*args.submissions, *private, *(os.path.dirname(os.path.abspath(path)) for path in private)}
        confinement = confinement_for(args.run or "", args.allow, secrets)
    runs = list(product(submissions, levels))
    grader = Grader(args.run, args.time_limit, min(args.jobs, len(runs)), confinement)
    cancelled = Event()

    def grade(submission: Submission, name: str) -> GradeRow:
        return grader.grade(submission, name, demanded_plan(args, Rules(levels[name])), cancelled)

    pool = ThreadPoolExecutor(args.jobs)
    try:
        rows = list(with_progress(pool.map(grade, *zip(*runs, strict=True)), len(runs), _("Grading")))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    write_output(args, grades_csv(rows))
    counts = Counter(row.verdict for row in rows)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())  # as the CSV has them
    tell(ngettext("{count:,} run: {tally}", "{count:,} runs: {tally}", len(rows), tally=tally))
    return OK


def _must_confine(args: argparse.Namespace) -> bool:
    """False only if the user has said so, by the flag or when asked."""
    if args.unconfined:
        return False
    why = why_unconfinable()
    if not why:
        return True
    risk = _(
        "Clew cannot confine the submissions on this computer: {reason}.\n"
        "They could read, change or delete your files, and use the network.",
        reason=why,
    )
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise ClewError(_("{risk} To run them anyway, add --unconfined.", risk=risk))
    print(_("{risk} Run them anyway? [y/N]", risk=risk), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise ClewError(_("nothing was run"))
    return False
