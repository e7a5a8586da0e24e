"""clew solve"""

from __future__ import annotations

import argparse
import sys
from array import array

from game.base.errors import ClewError
from game.base.jobs import finish
from game.base.words import cost_text, plural, printable
from game.cli.options import add_goal, add_solver, exit_code, goal, plan_from
from game.cli.own import EXIT_CODES, add_own, own_program, run_own
from game.cli.source import add_level, read_level
from game.formats.source import Reading
from game.maze.rules import Rules
from game.runs.answer import Answer, solve
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, STATUS_NAMES

EXAMPLES = """\
  clew solve maze.txt
  clew solve maze.txt --solver astar --json
  clew solve big.txt --summary
  clew solve dead-end --solver textbook --order RDLU
  clew solve maze.txt --all-paths --limit 20
  clew solve maze.txt --solver mine.py
"""
ROUTE = ord("*")
CHUNK = 4096  # cells written at a time


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--summary", action="store_true", help="leave out the picture and the path")


def run(args: argparse.Namespace) -> int:
    program = own_program(args)
    if program and goal(args) != "first":
        raise ClewError("--all-exits and --all-paths work with the built-in solvers only")
    reading = read_level(args)
    rules = Rules(reading.level)
    if goal(args) != "first":
        return _solve_all(args, reading, rules)
    if program:
        verdict = run_own(program, rules, args)
        search = verdict.replay.search()
        search.advance(verdict.steps)
        if verdict.grade != "pass":
            search.status = GAVE_UP
        _report(args, reading, Answer(search), program.name)
        return EXIT_CODES[verdict.grade] or exit_code(search.status)
    answer = finish(solve(rules, args.solver, args.order, args.max_steps))
    _report(args, reading, answer, args.solver)
    return exit_code(answer.status, answer.state_limit, args.max_steps)


def _solve_all(args: argparse.Namespace, reading: Reading, rules: Rules) -> int:
    from game.runs.routes import Routes

    routes = Routes(plan_from(args, rules))
    solver = routes.plan.solver
    write, count = sys.stdout.write, 0
    if args.json:
        write('{"paths": [' if args.all_paths else '{"exits": [')
    for count, route in enumerate(routes, 1):  # each is written as soon as it is found
        end, moves = rules.cell(route[-1]), len(route) - 1
        if not args.json:
            write(f"{'path' if args.all_paths else 'exit'} {count}: {plural(moves, 'move')} to {end}")
            if not args.summary:
                write(": ")
                _write_cells(rules, route, "(%d, %d)", " ")
            write("\n")
        elif args.all_exits:
            write(f'{", " * (count > 1)}{{"exit": {list(end)}, "moves": {moves}')
            _write_json_path(rules, route, args.summary)
            write("}")
        elif not args.summary:
            write(", [" if count > 1 else "[")
            _write_cells(rules, route, "[%d, %d]", ", ")
            write("]")
        sys.stdout.flush()
    if args.json:
        write(f'], "count": {count}, "complete": {str(routes.complete).lower()}, ')
        _write_json(args, reading, routes.answer, solver)
    else:
        found = plural(count, "path" if args.all_paths else "exit")
        print(f"{found} in all" if routes.complete else f"stopped after {found}; there may be more (see --limit)")
        print(_summary(routes.answer, solver))
    return exit_code(routes.answer.status, routes.answer.state_limit, args.max_steps)


def _report(args: argparse.Namespace, reading: Reading, answer: Answer, solver: str) -> None:
    if args.json:
        sys.stdout.write("{")
        _write_json(args, reading, answer, solver)
        return
    if not args.summary:
        print(_picture(answer))
        if answer.route:
            _write_cells(answer.rules, answer.route, "(%d, %d)", " ")
            print()
    print(_summary(answer, solver))


def _summary(answer: Answer, solver: str) -> str:
    if answer.moves is not None and answer.cost is not None:
        result = f"solved in {plural(answer.moves, 'move')}, cost {cost_text(answer.cost)}"
    else:
        result = "no route" if answer.status == NO_ROUTE else "gave up"
    counts = "too many steps to count"
    if answer.pushes is not None and answer.pops is not None:
        counts = f"{plural(answer.pushes, 'push', 'pushes')}, {plural(answer.pops, 'pop')}"
    return f"{result} ({printable(solver)}: {counts})"


def _picture(answer: Answer) -> str:
    """The level with a star on each plain cell of the route."""
    rules = answer.rules
    tiles, area, cols, stride = bytearray(rules.tiles), rules.area, rules.level.cols, rules.stride
    for state in answer.route or ():
        if tiles[state % area] in b".123456789":
            tiles[state % area] = ROUTE
    grid = tiles[stride + 1 : area - stride]
    grid[cols::stride] = b"\n" * rules.level.rows
    return grid.decode()


def _write_cells(rules: Rules, route: array[int], form: str, between: str) -> None:
    for first in range(0, len(route), CHUNK):
        cells = map(rules.cell, route[first : first + CHUNK])
        sys.stdout.write((between if first else "") + between.join(map(form.__mod__, cells)))


def _write_json_path(rules: Rules, route: array[int] | None, left_out: bool) -> None:
    if not left_out:
        sys.stdout.write(', "path": [' if route else ', "path": null')
        if route:
            _write_cells(rules, route, "[%d, %d]", ", ")
            sys.stdout.write("]")


def _write_json(args: argparse.Namespace, reading: Reading, answer: Answer, solver: str) -> None:
    """All but the opening brace. A path can have millions of cells, so it is never held as a list."""
    import json

    before = {"status": STATUS_NAMES[answer.status], "solver": solver, "format": reading.format}
    after = {"moves": answer.moves, "cost": answer.cost, "pushes": answer.pushes, "pops": answer.pops}
    sys.stdout.write(json.dumps(before)[1:-1])
    _write_json_path(answer.rules, answer.route, args.summary)
    print(", " + json.dumps(after)[1:])
