"""clew trace"""

import argparse
import sys

from game.cli.options import add_goal, add_solver, exit_code
from game.cli.own import EXIT_CODES, add_own, chosen_run
from game.cli.source import add_level
from game.library.stepping import batches, state_limit
from game.runs.plan import RouteSearch

EXAMPLES = """\
  clew trace dead-end
  clew trace maze.txt --solver textbook --order RDLU
  clew trace maze.txt --solver bfs | head
  clew trace maze.txt --run ./a.out
  clew trace --program maze.c
"""
CHUNK = 4096  # steps written at a time


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, is_optional=True)
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)


def run(args: argparse.Namespace) -> int:
    verdict, plan = chosen_run(args)
    run, cell = RouteSearch(plan), plan.rules.cell
    for batch in batches(run, CHUNK):
        lines = [("push %d %d\n" if is_push else "pop %d %d\n") % cell(state) for is_push, state in batch]
        sys.stdout.write("".join(lines))
    if verdict and verdict.grade != "pass":
        return EXIT_CODES[verdict.grade]
    return exit_code(run.status, state_limit(run), args.max_steps)
