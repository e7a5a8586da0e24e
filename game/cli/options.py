"""Flags that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from game.base.errors import FAILED, GAVE_UP, OK, ClewError
from game.base.words import tell
from game.library import arguments
from game.maze.directions import Order, parse_order
from game.solvers.registry import SOLVERS
from game.solvers.storage import marks
from game.solvers.storage.marks import MAX_STEPS, MOST_PATHS
from game.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.maze.rules import Rules
    from game.runs.plan import Goal, Plan

NO_LIMIT = 2**62


def whole_number(least: int, most: int = NO_LIMIT) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if least <= number <= most:
            return number
        if most == NO_LIMIT:
            message = _("{text!r} is not a whole number from {least} up", text=text, least=least)
        else:
            message = _("{text!r} is not a whole number from {least} to {most:,}", text=text, least=least, most=most)
        raise argparse.ArgumentTypeError(message)

    return parse


def order(text: str) -> Order:
    try:
        return parse_order(text)
    except ClewError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def solver_name(text: str) -> str:
    try:
        return arguments.solver_name(text)
    except ClewError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def is_solver_file(text: str) -> bool:
    return text.lower().endswith(".py")


def solver_name_or_file(text: str) -> str:
    return text if is_solver_file(text) else solver_name(text)


def add_order(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--order", type=order, help=_("the order in which directions are tried, such as RDLU"))


def add_max_steps(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-steps", type=whole_number(1), default=MAX_STEPS, metavar="N", help=_("give up after N steps")
    )


def add_solver(parser: argparse.ArgumentParser, default: str | None = "dfs", own: bool = False) -> None:
    """--solver, --order and --max-steps. With `own`, the solver may be a Python file."""
    names = listed(SOLVERS)
    parser.add_argument(
        "--solver",
        type=solver_name_or_file if own else solver_name,
        default=default,
        help=_("{names}, or your own FILE.py", names=names) if own else names,
    )
    add_order(parser)
    add_max_steps(parser)


def add_paper(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4", help=_("of the PDF (default a4)"))


def add_goal(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--all-exits", action="store_true", help=_("find a route to every exit"))
    group.add_argument("--all-paths", action="store_true", help=_("find every path that repeats no state"))
    parser.add_argument(
        "--limit", type=whole_number(1), default=MOST_PATHS, metavar="N", help=_("stop after N paths (%(default)s)")
    )


def goal(args: argparse.Namespace) -> Goal:
    return "paths" if args.all_paths else "exits" if args.all_exits else "first"


def plan_from(args: argparse.Namespace, rules: Rules) -> Plan:
    """The plan given by the flags of `add_solver` and `add_goal`."""
    from game.runs.plan import Plan, solver_for

    solver = solver_for(args.solver or "dfs", goal(args))
    return Plan(rules, solver, args.order, goal(args), args.limit, args.max_steps)


def exit_code(status: int, state_limit: int | None = None, max_steps: int = MAX_STEPS) -> int:
    """The exit code for how a search ended. If the search gave up, this also prints which limit it reached."""
    if status == marks.SOLVED:
        return OK
    if status == marks.NO_ROUTE:
        return FAILED
    from game.library.limits import limit_message

    tell(limit_message(state_limit, max_steps))
    return GAVE_UP
