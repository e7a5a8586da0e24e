"""clew solve"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Mapping, Sequence

from game.base.words import cost_text, printable, tell
from game.cli.options import add_goal, add_solver, exit_code, goal, plan_from
from game.cli.own import EXIT_CODES, add_own, check_own, own_program, run_own
from game.cli.source import add_level, read_level
from game.formats.source import Reading
from game.library.solution import Route, Solution
from game.library.solving import solve_checked
from game.maze.rules import Rules
from game.runs.answer import Answer
from game.runs.writing import CellWriter, starred_tiles
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE
from game.text import _, ngettext, nqgettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.judge.verdict import Verdict

EXAMPLES = """\
  clew solve maze.txt
  clew solve maze.txt --solver astar --json
  clew solve big.txt --summary
  clew solve dead-end --solver textbook --order RDLU
  clew solve maze.txt --all-paths --limit 20
  clew solve maze.txt --solver mine.py
  clew solve --program maze.c
"""
CHUNK = 4096  # cells written at a time
TILES_CHUNK = 65536


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, is_optional=True)
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))
    parser.add_argument("--summary", action="store_true", help=_("leave out the picture and the path"))


def run(args: argparse.Namespace) -> int:
    check_own(args)
    if args.program is not None:
        from game.cli.program import follow_program

        followed = follow_program(args)
        return _report_own(args, followed.format, followed.verdict, os.path.basename(args.program))
    program = own_program(args)
    reading = read_level(args)
    rules = Rules(reading.level)
    if goal(args) != "first":
        return _solve_all(args, reading, rules)
    if program:
        return _report_own(args, reading.format, run_own(program, rules, args), program.name)
    found = solve_checked(rules, args.solver or "dfs", args.order, args.max_steps)
    _report(args, reading.format, found, {})
    _tell_of_diagonals(found.answer)
    return exit_code(found.answer.status, found.answer.state_limit, args.max_steps)


def _tell_of_diagonals(answer: Answer) -> None:
    if answer.status != NO_ROUTE or answer.rules.level.expects_no_route:
        return
    from game.base.jobs import finish
    from game.runs.diagonals import diagonal_route

    if route := finish(diagonal_route(answer.rules)):
        message = ngettext(
            "with diagonals there is a route: {flags} gives one of {count:,} move",
            "with diagonals there is a route: {flags} gives one of {count:,} moves",
            route.moves,
            flags=route.flags,
        )
        sys.stdout.flush()
        tell(message)


def _report_own(args: argparse.Namespace, form: str, verdict: Verdict, name: str) -> int:
    search = verdict.replay.search()
    search.advance(verdict.steps)
    if verdict.grade != "pass":
        search.status = GAVE_UP
    judged = {"verdict": verdict.grade, "line": verdict.line, "bug": verdict.bug, "cell": verdict.cell}
    _report(args, form, Solution(Answer(search), name), judged)
    return EXIT_CODES[verdict.grade] or exit_code(search.status)


def _solve_all(args: argparse.Namespace, reading: Reading, rules: Rules) -> int:
    from game.runs.routes import Routes

    routes = Routes(plan_from(args, rules))
    write, count = sys.stdout.write, 0
    if args.json:
        write('{"paths": [' if args.all_paths else '{"exits": [')
    for count, states in enumerate(routes, 1):  # each is written as soon as it is found
        route = Route(rules, states)
        if not args.json:
            write(_route_heading(args.all_paths, count, route))
            if not args.summary:
                write(": ")
                _write_cells(rules, states, "()", " ")
            write("\n")
        elif args.all_exits:
            write(f'{", " * (count > 1)}{{"exit": {list(route[-1])}, "moves": {len(route) - 1}')
            _write_json_path(rules, states, args.summary)
            write("}")
        elif not args.summary:
            write(", [" if count > 1 else "[")
            _write_cells(rules, states, "[]", ", ")
            write("]")
        sys.stdout.flush()
    found = Solution(routes.answer, routes.plan.solver)
    if args.json:
        write(f'], "count": {count}, "complete": {str(routes.complete).lower()}, ')
        _write_json(args, reading.format, found, {})
    else:
        print(_total(args.all_paths, count, routes.complete))
        print(_summary(found))
    if not count:
        _tell_of_diagonals(routes.answer)
    return exit_code(routes.answer.status, routes.answer.state_limit, args.max_steps)


def _route_heading(of_paths: bool, number: int, route: Route) -> str:
    moves, fields = len(route) - 1, {"number": number, "cell": route[-1]}
    if of_paths:
        return ngettext(
            "path {number}: {count:,} move to {cell}", "path {number}: {count:,} moves to {cell}", moves, **fields
        )
    return ngettext(
        "exit {number}: {count:,} move to {cell}", "exit {number}: {count:,} moves to {cell}", moves, **fields
    )


def _total(of_paths: bool, count: int, complete: bool) -> str:
    if complete and of_paths:
        return ngettext("{count:,} path in all", "{count:,} paths in all", count)
    if complete:
        return ngettext("{count:,} exit in all", "{count:,} exits in all", count)
    if of_paths:
        return ngettext(
            "stopped after {count:,} path; there may be more (see --limit)",
            "stopped after {count:,} paths; there may be more (see --limit)",
            count,
        )
    return ngettext(
        "stopped after {count:,} exit; there may be more (see --limit)",
        "stopped after {count:,} exits; there may be more (see --limit)",
        count,
    )


def _report(args: argparse.Namespace, form: str, found: Solution, judged: Mapping[str, object]) -> None:
    if args.json:
        sys.stdout.write("{")
        _write_json(args, form, found, judged)
        return
    if not args.summary:
        _write_picture(found.answer)
        if found.answer.route:
            _write_cells(found.answer.rules, found.answer.route, "()", " ")
            print()
    print(_summary(found))


def _summary(found: Solution) -> str:
    if found.moves is not None and found.cost is not None:
        result = ngettext(
            "solved in {count:,} move, cost {cost}",
            "solved in {count:,} moves, cost {cost}",
            found.moves,
            cost=cost_text(found.cost),
        )
    else:
        result = _("no route") if found.answer.status == NO_ROUTE else _("gave up")
    solver = printable(found.solver)
    if found.pushes is None or found.pops is None:
        return _("{result} ({solver}: too many steps to count)", result=result, solver=solver)
    is_queue = "queue" in found.answer.container_name
    pushes = nqgettext(is_queue, "{count:,} push", "{count:,} pushes", found.pushes)
    pops = nqgettext(is_queue, "{count:,} pop", "{count:,} pops", found.pops)
    return _("{result} ({solver}: {pushes}, {pops})", result=result, solver=solver, pushes=pushes, pops=pops)


def _write_picture(answer: Answer) -> None:
    """The level with a star on each cell of floor, ground or ice that the route passes over."""
    rules = answer.rules
    grid = starred_tiles(rules, rules.spots_along(answer.route)) if answer.route else bytearray(rules.tiles)
    del grid[: rules.stride + 1], grid[-rules.stride :]
    grid[rules.level.cols :: rules.stride] = b"\n" * rules.level.rows
    for first in range(0, len(grid), TILES_CHUNK):
        sys.stdout.write(grid[first : first + TILES_CHUNK].decode())
    print()


def _write_cells(rules: Rules, states: Sequence[int], brackets: str, between: str) -> None:
    writer = CellWriter(rules, f"{between}{brackets[0]}%d, ", f"%d{brackets[1]}")
    for first in range(0, len(states), CHUNK):
        text = writer.text(states[first : first + CHUNK])
        sys.stdout.write(text if first else text.removeprefix(between))


def _write_json_path(rules: Rules, states: Sequence[int] | None, left_out: bool) -> None:
    if not left_out:
        sys.stdout.write(', "path": [' if states else ', "path": null')
        if states:
            _write_cells(rules, states, "[]", ", ")
            sys.stdout.write("]")


def _write_json(args: argparse.Namespace, form: str, found: Solution, judged: Mapping[str, object]) -> None:
    """Writes the JSON after its opening brace. A path can have millions of cells, so it is never held as a list."""
    import json

    sys.stdout.write(json.dumps({"status": found.status, "solver": found.solver, "format": form})[1:-1])
    _write_json_path(found.answer.rules, found.answer.route, args.summary)
    print(", " + json.dumps({**found.figures(), **judged})[1:])
