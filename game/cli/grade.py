"""clew grade"""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Event

from game.base.errors import OK, ClewError
from game.base.files import refuse_existing
from game.base.words import plural, tell
from game.classroom.grading import Mark, find_submissions, mark, marks_csv, program_for
from game.cli.options import add_output, add_solver, whole_number, write_output
from game.cli.own import add_expect, add_time_limit, demanded_plan
from game.cli.progress import with_progress
from game.cli.source import add_reading, expand_levels, read_level
from game.maze.rules import Rules

EXAMPLES = """\
  clew grade submissions/*.py --levels exam -o marks.csv
  clew grade submissions --levels the-stack --solver dfs --order RDLU -o marks.csv
  clew grade submissions/*.java --run 'java {}' --levels exam -o marks.csv
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("submissions", nargs="+", metavar="SUBMISSION", help="a Python file, a program, or a folder")
    parser.add_argument("--levels", required=True, nargs="+", metavar="PATH", help="levels, or folders of them")
    parser.add_argument("--run", metavar="COMMAND", help="how to run a submission, with {} for its file")
    parser.add_argument("--jobs", type=whole_number(1, 256), default=os.cpu_count(), metavar="N", help="runs at a time")
    add_solver(parser, default=None)
    add_expect(parser)
    add_time_limit(parser)
    add_output(parser, "write the CSV here, not to standard output")
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    if args.output:
        refuse_existing(args.output, args.force)
    if args.run and "{}" not in args.run:
        raise ClewError("--run needs {} where the submission's file goes, as in --run 'java {}'")
    levels = {name: read_level(args, name).level for name in expand_levels(args.levels)}
    runs = list(product(find_submissions(args.submissions, bool(args.run)), levels))
    cancelled = Event()

    def grade(submission: str, name: str) -> Mark:
        plan = demanded_plan(args, Rules(levels[name]))
        program = program_for(submission, args.run, args.time_limit)
        return mark(submission, program, name, plan, cancelled)

    pool = ThreadPoolExecutor(args.jobs)
    try:
        marks = list(with_progress(pool.map(grade, *zip(*runs, strict=True)), len(runs), "Grading"))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    write_output(args, marks_csv(marks))
    counts = Counter(row.verdict for row in marks)
    tell(f"{plural(len(marks), 'run')}: " + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return OK
