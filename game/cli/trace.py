"""clew trace"""

import argparse
import sys

from game.cli.options import add_goal, add_solver, exit_code, plan_from
from game.cli.own import EXIT_CODES, add_own, own_program, run_own
from game.cli.source import add_level, read_level
from game.maze.rules import Rules
from game.runs.plan import RouteSearch
from game.solvers.search import Search
from game.solvers.storage.marks import GAVE_UP

EXAMPLES = """\
  clew trace dead-end
  clew trace maze.txt --solver textbook --order RDLU
  clew trace maze.txt --solver bfs | head
  clew trace maze.txt --run ./a.out
"""
CHUNK = 4096  # steps written at a time


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)


def run(args: argparse.Namespace) -> int:
    program = own_program(args)
    rules = Rules(read_level(args).level)
    verdict = run_own(program, rules, args) if program else None
    plan = verdict.replay if verdict else plan_from(args, rules)
    hunt = RouteSearch(plan)
    for _ in hunt.slices(lambda count: _write_steps(hunt.search, min(count, CHUNK))):
        pass
    if verdict and verdict.grade != "pass":
        return EXIT_CODES[verdict.grade]
    return exit_code(hunt.status, hunt.search.state_limit if hunt.search.status == GAVE_UP else None, args.max_steps)


def _write_steps(search: Search, count: int) -> None:
    cell = search.rules.cell
    lines = [("push %d %d\n" if push else "pop %d %d\n") % cell(state) for push, state in search.each_step(count)]
    sys.stdout.write("".join(lines))
