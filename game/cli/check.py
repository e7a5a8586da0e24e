"""clew check"""

import argparse
import json
import os
import sys
from itertools import pairwise
from typing import NamedTuple

from game.base.errors import FAILED, OK, ClewError
from game.base.jobs import finish
from game.base.words import columns, cost_text, printable
from game.cli.progress import with_progress
from game.cli.source import add_reading, announced, reading_options
from game.edit.best_routes import BestRoutes
from game.edit.diagnosis import dead_ends, diagnose, share_text
from game.edit.review import LevelReview, count_text, review
from game.formats.level_files import resolve
from game.formats.near_misses import near_misses
from game.formats.source import Fault, LevelError, Reading, unforeseen
from game.library.packs import expand_levels
from game.library.reading import read
from game.maze.directions import LETTERS
from game.maze.problems import Problem
from game.text import N_, _, listed, ngettext

EXAMPLES = """\
  clew check maze.txt
  clew check my-pack other-pack --json
  clew check my-pack.zip
  clew check odd-or-even --routes
  clew check the-stack
"""
HEADINGS = (
    N_("level"),
    N_("size"),
    N_("par"),
    N_("dead ends"),
    N_("difficulty"),
    N_("traps"),
    N_("best routes"),
    N_("result"),
)
MOST_PLACES = 12
MOST_LISTED_ROUTES = 100
LARGEST_EXACT = 2**53  # many readers of JSON round a larger number


class LevelReport(NamedTuple):
    file: str
    faults: list[Fault]
    size: tuple[int, int] | None = None
    par: float | None = None
    dead_ends: int | None = None
    traps: float | None = None
    result: str = N_("broken")
    review: LevelReview = LevelReview()  # without its graph of routes, which would fill memory on a large pack
    route_count: int | None = None
    routes: list[str] | None = None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=_("a level, a folder of them at any depth, or a .zip"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON list"))
    parser.add_argument("--routes", action="store_true", help=_("list the moves of each best route, up to 100"))
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    names = expand_levels(args.paths)
    reports = list(with_progress((_check(args, name) for name in names), len(names), _("Checking")))
    if args.json:
        print(json.dumps([_as_json(report, args.routes) for report in reports], indent=1))
    else:
        _print_table(reports)
    return FAILED if any(report.faults for report in reports) else OK


def _check(args: argparse.Namespace, name: str) -> LevelReport:
    try:
        reading = announced(read(name, reading_options(args)), with_ignored_rules=False)  # the report lists them
        return _report(name, reading, args.routes)
    except LevelError as error:
        if not os.path.lexists(resolve(name)) and name != "-":
            raise  # the name was mistyped, so there is no level to report on
        return LevelReport(name, list(error.faults))
    except (ClewError, BrokenPipeError):
        raise  # these errors are about the command, not this file
    except Exception as error:
        return LevelReport(name, [unforeseen(error)])


def _report(name: str, reading: Reading, lists_routes: bool) -> LevelReport:
    level = reading.level
    diagnosis = finish(diagnose(level))
    faults = [_fault(problem, reading) for problem in (*near_misses(level), *diagnosis.problems)]
    if diagnosis.is_undecided:
        result = N_("unknown")
    elif diagnosis.best:
        result = N_("has a route") if faults else N_("ok") if diagnosis.par else N_("ok, too many states for par")
    else:
        result = N_("no route") if faults else N_("ok, no route")
    reviewed = finish(review(level, diagnosis))
    figures = (level.rows, level.cols), diagnosis.par, dead_ends(level), diagnosis.traps
    routes = _listed_routes(reviewed.routes) if lists_routes and reviewed.routes else None
    return LevelReport(name, faults, *figures, result, reviewed._replace(routes=None), reviewed.route_count, routes)


def _listed_routes(routes: BestRoutes) -> list[str]:
    return [
        " ".join(LETTERS[routes.rules.direction_to(*move)] for move in pairwise(routes.route(number)))
        for number in range(min(routes.count, MOST_LISTED_ROUTES))
    ]


def _fault(problem: Problem, reading: Reading) -> Fault:
    if problem.comment is not None:
        return Fault(problem.message, reading.comment_lines.get(reading.level.comments[problem.comment][1]))
    places = [reading.locate(cell) for cell in problem.cells[:MOST_PLACES]]
    others = [f"{line}:{column}" for line, column in places[1:]]
    if len(problem.cells) > MOST_PLACES:
        others.append("...")
    message = problem.message
    if others:
        message = _("{problem} (also at {places})", problem=message, places=listed(others))
    return Fault(message, *(places[0] if places else ()))


def _as_json(report: LevelReport, lists_routes: bool) -> dict[str, object]:
    bypasses = report.review.bypasses
    problems = [{"line": fault.line, "column": fault.column, "message": fault.message} for fault in report.faults]
    figures: dict[str, object] = {
        "size": report.size,
        "dead_ends": report.dead_ends,
        "difficulty": report.review.difficulty,
        "traps": report.traps,
        "best_routes": report.route_count if (report.route_count or 0) <= LARGEST_EXACT else None,
        "idle": report.review.idle,
        "bypasses": bypasses and [{"rule": each.rule.name, "kind": each.kind, "cost": each.cost} for each in bypasses],
    }
    if lists_routes:
        figures["routes"] = report.routes
    return {"file": report.file, "ok": not problems, "par": report.par, "problems": problems} | figures


def _print_review(report: LevelReport) -> None:
    lines = report.review.notes()
    for number, moves in enumerate(report.routes or (), 1):
        heading = _("Best route {number} of {count}", number=number, count=count_text(report.route_count or 0))
        lines.append(f"{heading}: {moves}")
    if lines:
        print(printable(report.file), *lines, sep="\n  ", end="\n\n")


def _print_table(reports: list[LevelReport]) -> None:
    """Plain columns, which stay whole in a pipe or a narrow terminal."""
    rows: list[tuple[str, ...]] = [tuple(map(_, HEADINGS))]
    for report in reports:
        size = "x".join(map(str, report.size)) if report.size else None
        traps = None if report.traps is None else share_text(report.traps)
        count = None if report.route_count is None else count_text(report.route_count)
        figures = size, report.par and cost_text(report.par), report.dead_ends, report.review.difficulty, traps, count
        name = printable(report.file).replace("\n", " ")
        rows.append((name, *("-" if figure is None else str(figure) for figure in figures), _(report.result)))
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for name, *figures_shown, result in rows:
        padded = (" " * (width - columns(each)) + each for each, width in zip(figures_shown, widths[1:], strict=False))
        print(name + " " * (widths[0] - columns(name)), *padded, result, sep="  ")
    failed = [report for report in reports if report.faults]
    sys.stdout.write("\n")
    for report in reports:
        _print_review(report)
    for report in failed:
        for fault in report.faults:
            print(printable(fault.heading(report.file)))
    if failed:
        print(
            ngettext(
                "{count:,} level, {failed} with problems",
                "{count:,} levels, {failed} with problems",
                len(reports),
                failed=len(failed),
            )
        )
    else:
        print(ngettext("{count:,} level, none with problems", "{count:,} levels, none with problems", len(reports)))
