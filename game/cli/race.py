"""clew race"""

import argparse
from typing import TYPE_CHECKING

from game.base.errors import ClewError
from game.cli.options import add_max_steps, add_order, is_solver_file, order, solver_name_or_file
from game.cli.own import add_own, needless_expect
from game.cli.source import add_level
from game.cli.window import add_speed, choice_from, open_level
from game.maze.directions import Order, check_order
from game.text import N_, _

if TYPE_CHECKING:
    from game.screens.core.choice import SolverChoice
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.shell.app import App

EXAMPLES = N_("""\
  clew race maze.txt --solvers dfs,bfs
  clew race maze.txt --solvers dfs:UDLR,dfs:RDLU,dfs:LURD    one solver, several orders
  clew race maze.txt --solver mine.py                        yours against dfs
""")


def lanes(text: str) -> list[tuple[str, Order | None]]:
    found: list[tuple[str, Order | None]] = []
    for lane in text.split(","):
        name, colon, ways = lane.strip().rpartition(":")
        has_order = colon and not is_solver_file(ways)
        found.append(
            (solver_name_or_file(name), order(ways)) if has_order else (solver_name_or_file(lane.strip()), None)
        )
    return found


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "--solvers",
        "--solver",
        type=lanes,
        action="extend",
        default=[],
        metavar="A,B",
        help=_("two to four solvers or Python files, each with an optional :ORDER"),
    )
    add_order(parser)
    add_max_steps(parser)
    add_speed(parser)
    add_own(parser, whole_program=False)


def run(args: argparse.Namespace) -> int:
    from game.screens.core.requests import Race
    from game.screens.dialogs.race_setup import MOST_LANES

    choices = [choice_from(args, name)._replace(order=ways or args.order) for name, ways in args.solvers]
    choices += [choice_from(args)] if args.run else []
    if len(choices) > MOST_LANES:
        raise ClewError(_("a race has two to {most} solvers, not {count}", most=MOST_LANES, count=len(choices)))
    if args.expect and not any(choice.student for choice in choices):
        raise needless_expect()
    choices = [_expecting(choice, args.expect) for choice in choices]
    rivals = [name for name in ("dfs", "bfs") if name not in [choice.name for choice in choices]]
    choices += [choice_from(args, name) for name in rivals[: max(0, 2 - len(choices))]]

    def race(app: "App", opened: "OpenedLevel") -> None:
        for choice in choices:
            if choice.order:
                check_order(choice.order, opened.level.moves)
        app.go(Race(opened, choices, args.speed))

    return open_level(args, race)


def _expecting(choice: "SolverChoice", expect: str | None) -> "SolverChoice":
    if not (student := choice.student):
        return choice
    return choice._replace(student=student._replace(judge=lambda plan: student.judge(plan._replace(expect=expect))))
