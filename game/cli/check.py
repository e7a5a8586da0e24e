"""clew check"""

import argparse
import json
import os
import sys
from typing import NamedTuple

from game.base.errors import FAILED, OK, ClewError
from game.base.jobs import finish
from game.base.words import cost_text, plural, printable
from game.cli.progress import with_progress
from game.cli.source import add_reading, expand_levels, read_level
from game.edit.diagnosis import dead_ends, diagnose
from game.formats.library import resolve
from game.formats.source import Fault, LevelError, Reading, unforeseen

EXAMPLES = """\
  clew check maze.txt
  clew check my-pack other-pack --json
  clew check the-stack
"""
HEADINGS = ("level", "size", "par", "dead ends", "difficulty", "result")


class Report(NamedTuple):
    file: str
    faults: list[Fault]
    size: tuple[int, int] | None = None
    par: float | None = None
    dead_ends: int | None = None
    difficulty: float | None = None
    result: str = "broken"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a level, or a folder of them at any depth")
    parser.add_argument("--json", action="store_true", help="print one JSON list")
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    names = expand_levels(args.paths)
    reports = list(with_progress((_check(args, name) for name in names), len(names), "Checking"))
    if args.json:
        print(json.dumps([_as_json(report) for report in reports], indent=1))
    else:
        _print_table(reports)
    return FAILED if any(report.faults for report in reports) else OK


def _check(args: argparse.Namespace, name: str) -> Report:
    try:
        return _report(name, read_level(args, name))
    except LevelError as error:
        if not os.path.lexists(resolve(name)) and name != "-":
            raise  # not a broken level, but a slip in the command
        return Report(name, list(error.faults))
    except (ClewError, BrokenPipeError):
        raise  # about the command, not about this file
    except Exception as error:
        return Report(name, [unforeseen(error)])


def _report(name: str, reading: Reading) -> Report:
    level = reading.level
    diagnosis = finish(diagnose(level))
    faults = []
    for problem in diagnosis.problems:
        places = [reading.locate(cell) for cell in problem.cells[:12]]
        others = ", ".join(f"{line}:{column}" for line, column in places[1:]) + ", ..." * (len(problem.cells) > 12)
        faults.append(
            Fault(problem.message + (f" (also at {others})" if others else ""), *(places[0] if places else ()))
        )
    if diagnosis.best:
        result = "has a route" if faults else "ok" if diagnosis.par else "ok, too many states for par"
    else:
        result = "no route" if faults else "ok, no route"
    return Report(name, faults, (level.rows, level.cols), diagnosis.par, dead_ends(level), diagnosis.difficulty, result)


def _as_json(report: Report) -> dict[str, object]:
    problems = [{"line": fault.line, "column": fault.column, "message": fault.message} for fault in report.faults]
    figures = {"size": report.size, "dead_ends": report.dead_ends, "difficulty": report.difficulty}
    return {"file": report.file, "ok": not problems, "par": report.par, "problems": problems} | figures


def _print_table(reports: list[Report]) -> None:
    """Plain columns, which stay whole in a pipe or a narrow terminal."""
    rows: list[tuple[str, ...]] = [HEADINGS]
    for report in reports:
        size = "x".join(map(str, report.size)) if report.size else None
        figures = size, report.par and cost_text(report.par), report.dead_ends, report.difficulty
        name = printable(report.file).replace("\n", " ")
        rows.append((name, *("-" if figure is None else str(figure) for figure in figures), report.result))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures_shown, result in rows:
        columns = (figure.rjust(width) for figure, width in zip(figures_shown, widths[1:], strict=False))
        print(name.ljust(widths[0]), *columns, result, sep="  ")
    failed = [report for report in reports if report.faults]
    sys.stdout.write("\n")
    for report in failed:
        for fault in report.faults:
            print(printable(fault.heading(report.file)))
    print(f"{plural(len(reports), 'level')}, {len(failed) or 'none'} with problems")
