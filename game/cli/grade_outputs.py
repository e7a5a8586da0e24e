"""Where `clew grade` puts the marks."""

import argparse
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from game.base import files
from game.base.errors import ClewError
from game.base.words import tell
from game.classroom.scores import Marked, Result, marks_csv, results_json, scores_csv
from game.cli.output import add_output, check_output, write_output
from game.cli.progress import with_progress
from game.packs.names import folded, numbered
from game.text import _, listed, ngettext


def add_outputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scores", metavar="FILE", help=_("write a CSV with each student's score"))
    parser.add_argument("--feedback", metavar="FOLDER", help=_("write a web page for each student"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    add_output(parser, _("write a CSV with each run's verdict"))
    parser.add_argument(
        "--strict", action="store_true", help=_("exit with code 1 unless every student passes all levels")
    )


def output_paths(args: argparse.Namespace) -> list[str]:
    return [path for path in (args.output, args.scores, args.feedback) if path and path != "-"]


def check_outputs(args: argparse.Namespace, inputs: Sequence[str]) -> None:
    """Refuses bad ones before the work is done."""
    if [args.output, args.scores, "-" if args.json else None].count("-") > 1:
        raise ClewError(_("only one of -o, --scores and --json can go to standard output"))
    for one, other in combinations(output_paths(args), 2):
        if os.path.realpath(one) == os.path.realpath(other):
            raise ClewError(_("{path}: -o, --scores and --feedback each need a name of their own", path=one))
    if "" in (args.scores, args.feedback):
        raise ClewError(_("--scores and --feedback each need a name"))
    check_output(args, inputs)
    check_output(args, inputs, "--scores")
    if args.feedback is None:
        return
    if any(os.path.realpath(path).startswith(os.path.join(os.path.realpath(args.feedback), "")) for path in inputs):
        raise ClewError(
            _("{path}: this command reads files in that folder; give --feedback another", path=args.feedback)
        )
    if not os.path.lexists(args.feedback):
        files.check_writable(os.path.normpath(args.feedback))
        return
    files.check_writable(os.path.join(args.feedback, "page.html"))
    if os.listdir(args.feedback):
        files.refuse_existing(args.feedback, args.force)


def write_outputs(args: argparse.Namespace, marked: Marked) -> None:
    results = marked.results
    if args.output or not (args.scores or args.json or args.feedback):
        write_output(args, marks_csv(results))
    if args.scores:
        write_output(args, scores_csv(results), "--scores")
    if args.json:
        print(results_json(marked))
    if args.feedback:
        _write_pages(args.feedback, results)
    counts = Counter(mark.verdict for result in results for attempt in result.attempts for mark in attempt.marks)
    tally = listed(f"{count} {verdict}" for verdict, count in counts.most_common())  # as the CSV has them
    tell(ngettext("{count:,} run: {tally}", "{count:,} runs: {tally}", counts.total(), tally=tally))
    tell(
        ngettext(
            "{passed:,} of {count:,} student passed every level",
            "{passed:,} of {count:,} students passed every level",
            len(results),
            passed=sum(result.is_perfect for result in results),
        )
    )


def _write_pages(folder: str, results: list[Result]) -> None:
    from game.view.export.feedback import FeedbackPages
    from game.view.theme import load_theme

    pages = FeedbackPages(load_theme("dark"))
    with files.write_errors(folder):
        os.makedirs(folder, exist_ok=True)
    names = _page_names(result.student.name for result in results)
    for name, result in with_progress(zip(names, results, strict=True), len(results), _("Writing pages")):
        files.write_atomic(os.path.join(folder, name), pages.html(result).encode())


def _page_names(students: Iterable[str]) -> Iterable[str]:
    taken: set[str] = set()
    for student in students:
        name = next(name for name in numbered(student, ".html") if folded(name) not in taken)
        taken.add(folded(name))
        yield name
