"""clew trace"""

import argparse
import sys

from game.cli.options import add_goal, add_solver, exit_code, plan_from
from game.cli.own import EXIT_CODES, add_own, own_program, run_own
from game.cli.source import add_level, read_level
from game.library.stepping import batches, state_limit
from game.maze.rules import Rules
from game.runs.plan import RouteSearch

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
    run, cell = RouteSearch(plan), plan.rules.cell
    for batch in batches(run, CHUNK):
        lines = [("push %d %d\n" if is_push else "pop %d %d\n") % cell(state) for is_push, state in batch]
        sys.stdout.write("".join(lines))
    if verdict and verdict.grade != "pass":
        return EXIT_CODES[verdict.grade]
    return exit_code(run.status, state_limit(run), args.max_steps)
