"""clew trace"""

import argparse
import sys

from game.cli.chosen_run import chosen_run
from game.cli.options import add_goal, add_solver, exit_code
from game.cli.own import EXIT_CODES, add_own, check_own
from game.cli.source import add_level
from game.library.stepping import state_limit
from game.runs.plan import RouteSearch
from game.runs.writing import StepWriter

EXAMPLES = """\
  clew trace dead-end
  clew trace maze.txt --solver textbook --order RDLU
  clew trace maze.txt --solver bfs | head
  clew trace maze.txt --run ./a.out
  clew trace --program maze.c
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, is_optional=True)
    add_solver(parser, own=True)
    add_goal(parser)
    add_own(parser)


def run(args: argparse.Namespace) -> int:
    check_own(args)
    verdict, plan = chosen_run(args)
    run = RouteSearch(plan)
    writer = StepWriter(run.search)

    def write_steps(count: int) -> None:
        sys.stdout.write(writer.take(count))

    for _found in run.slices(write_steps):
        pass
    if verdict and verdict.grade != "pass":
        return EXIT_CODES[verdict.grade]
    return exit_code(run.status, state_limit(run), args.max_steps)
