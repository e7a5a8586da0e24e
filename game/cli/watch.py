"""clew watch"""

import argparse
import os
from collections.abc import Generator
from typing import TYPE_CHECKING

from game.cli.options import add_goal, add_solver
from game.cli.own import add_own, check_own, demanded_plan
from game.cli.source import add_level
from game.cli.window import add_speed, choice_from, open_level
from game.formats.reader import load_text
from game.maze.directions import check_order
from game.runs.plan import Plan
from game.solvers.registry import SOLVERS
from game.text import N_, _

if TYPE_CHECKING:
    from game.judge.verdict import Verdict
    from game.screens.core.choice import StudentSolver
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.shell.app import App

EXAMPLES = N_("""\
  clew watch dead-end
  clew watch maze.txt --solver textbook --order RDLU --speed 4
  clew watch maze.txt --all-paths
  clew watch maze.txt --solver mine.py        runs again whenever mine.py is saved
  clew watch --program maze.c                 follows a whole program on its own maze
  clew watch maze.txt --trace homework.txt    stops on the first mistake
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, is_optional=True)
    add_solver(parser, default=None, own=True)
    add_goal(parser)
    add_speed(parser)
    add_own(parser)
    parser.add_argument("--trace", metavar="FILE", help=_("replay this trace"))


def run(args: argparse.Namespace) -> int:
    check_own(args)
    if args.program is not None:
        from game.cli.watch_program import watch_program

        return watch_program(args)
    from game.screens.core.requests import Watch

    choice = choice_from(args)
    if student := _written_trace(args.trace, args.encoding) if args.trace else choice.student:

        def judge(plan: Plan) -> "Generator[None, None, Verdict]":
            """The level and the order can be changed in the window. What the flags require of the run stays."""
            return student.judge(demanded_plan(args, plan.rules)._replace(chosen_order=plan.chosen_order))

        solver = args.solver if args.solver in SOLVERS else "dfs"
        choice = choice._replace(solver=solver, student=student._replace(judge=judge))

    def watch(app: "App", opened: "OpenedLevel") -> None:
        if choice.order:
            check_order(choice.order, opened.level.moves)
        app.go(Watch(opened, choice, args.speed))

    return open_level(args, watch)


def _written_trace(name: str, encoding: str | None) -> "StudentSolver":
    from game.judge.verify import verify
    from game.screens.core.choice import StudentSolver

    first_text = load_text(name, encoding)
    path = name if os.path.isfile(name) else None

    def judge(plan: Plan) -> "Generator[None, None, Verdict]":
        return (yield from verify(plan, load_text(path, encoding) if path else first_text))

    return StudentSolver(os.path.basename(name), path, judge)
