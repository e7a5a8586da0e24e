"""Where `clew grade` puts the marks."""

import argparse
import os
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from game.base.errors import ClewError
from game.base.words import tell
from game.cli.grade_gradebook import write_gradebook
from game.cli.grade_pages import check_pages, write_pages
from game.cli.output import add_output, check_output, write_output
from game.marking.gradebook_rows import Placings
from game.marking.scores import Marked, marks_csv, results_json, scores_csv
from game.text import _, listed, ngettext


def add_outputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scores", metavar="FILE", help=_("write a CSV with each student's score"))
    parser.add_argument(
        "--gradebook",
        metavar="FILE",
        help=_("Moodle's grading worksheet or Canvas's gradebook, for --scores to fill in"),
    )
    parser.add_argument("--assignment", metavar="NAME", help=_("the column to fill in Canvas's gradebook"))
    parser.add_argument(
        "--feedback", metavar="PATH", help=_("write a web page for each student, in a folder or in a .zip to upload")
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    add_output(parser, _("write a CSV with each run's verdict"))
    parser.add_argument(
        "--strict", action="store_true", help=_("exit with code 1 unless every student passes all levels")
    )


def output_paths(args: argparse.Namespace) -> list[str]:
    return [path for path in (args.output, args.scores, args.feedback) if path and path != "-"]


def check_outputs(args: argparse.Namespace, inputs: Sequence[str]) -> None:
    """Refuses bad output paths before any marking is done."""
    if [args.output, args.scores, "-" if args.json else None].count("-") > 1:
        raise ClewError(_("only one of -o, --scores and --json can go to standard output"))
    for one, other in combinations(output_paths(args), 2):
        if os.path.realpath(one) == os.path.realpath(other):
            raise ClewError(_("{path}: -o, --scores and --feedback each need a name of their own", path=one))
    if "" in (args.scores, args.feedback):
        raise ClewError(_("--scores and --feedback each need a name"))
    check_output(args, inputs)
    check_output(args, inputs, "--scores")
    if args.feedback is not None:
        check_pages(args, inputs)


def write_outputs(args: argparse.Namespace, marked: Marked, placings: Placings | None) -> None:
    results = marked.results
    if args.output or not (args.scores or args.json or args.feedback):
        write_output(args, marks_csv(results))
    if placings:
        write_gradebook(args, placings, results)
    elif args.scores:
        write_output(args, scores_csv(results), "--scores")
    if args.json:
        print(results_json(marked))
    if args.feedback:
        deliveries = placings.deliveries(results) if placings else [(result.student, result) for result in results]
        settled = [result for result in results if result.is_settled]
        write_pages(args, settled, [(student, result) for student, result in deliveries if result.is_settled])
    counts = Counter(mark.verdict for result in results for attempt in result.attempts for mark in attempt.marks)
    # The verdicts stay in English, as in the CSV.
    tally = listed(f"{count} {verdict}" for verdict, count in counts.most_common())
    tell(ngettext("{count:,} run: {tally}", "{count:,} runs: {tally}", counts.total(), tally=tally))
    tell(
        ngettext(
            "{passed:,} of {count:,} student passed every level",
            "{passed:,} of {count:,} students passed every level",
            len(results),
            passed=sum(result.is_perfect for result in results),
        )
    )
