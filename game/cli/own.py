"""The flags for a student's own solver."""

from __future__ import annotations

import argparse
import os
import sys

from game.base.errors import BAD_INPUT, FAILED, GAVE_UP, OK, ClewError
from game.base.jobs import finish
from game.base.words import printable, tell
from game.cli.options import goal, is_solver_file
from game.maze.rules import Rules
from game.solvers.registry import SOLVERS
from game.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.judge.verdict import Verdict
    from game.runs.plan import Plan
    from game.students.program import Program

EXPECTATIONS = ("backtracking", "worklist", "queue", "best-first", "shortest")
EXIT_CODES = {"pass": OK, "wrong": FAILED, "error": BAD_INPUT, "limit": GAVE_UP}


def seconds(text: str) -> float:
    number = float(text)
    if not 0 < number <= 86_400:
        raise argparse.ArgumentTypeError(_("{text!r} is not a number of seconds above 0 and within a day", text=text))
    return number


def add_time_limit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit", type=seconds, default=10.0, metavar="SECONDS", help=_("for a student's solver (default 10)")
    )


def add_expect(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--expect", choices=EXPECTATIONS, help=_("accept only a run of this form, or only a route of the lowest cost")
    )


def demanded_plan(args: argparse.Namespace, rules: Rules) -> Plan:
    """What --solver, --order, --expect and --max-steps ask of a student's run.

    A program is told the order. A written trace cannot be, so there --order alone demands the run of dfs.
    """
    from game.runs.plan import Plan

    is_named = args.solver in SOLVERS
    exact = is_named or bool(getattr(args, "trace", None) and args.order and not args.expect)
    solver = args.solver if is_named else "dfs"
    return Plan(rules, solver, args.order, max_steps=args.max_steps, exact=exact, expect=args.expect)


def add_own(parser: argparse.ArgumentParser, whole_program: bool = True) -> None:
    """Call this after `add_solver`. With --run, --solver names the run that is required, so it has no default."""
    parser.set_defaults(solver=None)
    parser.add_argument("--run", metavar="COMMAND", help=_("a program that reads the level and prints a trace"))
    if whole_program:
        _add_program(parser)
    add_expect(parser)
    add_time_limit(parser)


def _add_program(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(arguments=())  # the Parser puts here what follows --
    parser.add_argument(
        "--program",
        metavar="FILE",
        help=_("a whole C, C++, Java or Python program, to run and follow. Its arguments go last, after --"),
    )
    parser.add_argument("--python", metavar="PATH", help=_("the Python that has the program's packages"))
    add_confinement(parser, _("let the program use your files and the network"))


def add_confinement(parser: argparse.ArgumentParser, unconfined: str) -> None:
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="PATH",
        help=_("a file or folder that confined runs may also read"),
    )
    parser.add_argument("--unconfined", action="store_true", help=unconfined)


def check_allowed(args: argparse.Namespace) -> None:
    for path in args.allow:
        if not os.path.exists(path):
            raise ClewError(_("--allow {path}: no such file or folder", path=path))


def check_own(args: argparse.Namespace) -> None:
    """Refuses flags that would otherwise be ignored."""
    if args.program is None and (args.python or args.allow or args.unconfined):
        raise ClewError(_("--python, --allow and --unconfined go with --program"))
    if args.program is None and args.level is None:
        raise ClewError(_("LEVEL is needed: a file, the name of a bundled level, or - for standard input"))
    sources = args.program is not None, args.run, getattr(args, "trace", None), is_solver_file(args.solver or "")
    count = sum(map(bool, sources))
    if count > 1:
        raise ClewError(_("give only one of --program, --run, --trace and --solver FILE.py"))
    if count and goal(args) != "first":
        raise ClewError(_("--all-exits and --all-paths work with the built-in solvers only"))
    if args.expect and not count:
        raise needless_expect()


def needless_expect() -> ClewError:
    return ClewError(_("--expect is for a run of your own: add --run COMMAND or --solver FILE.py"))


def own_program(args: argparse.Namespace, solver: str | None = None) -> Program | None:
    """The student's program that `solver` or the flags name, or None for a built-in solver."""
    command = None if solver else args.run
    solver = solver or args.solver or ""
    if not command and not is_solver_file(solver):
        return None
    from game.students.program import Program

    program = Program(command or solver, bool(command), args.time_limit)
    program.check_exists()
    return program


def echo(text: str) -> None:
    sys.stderr.write(printable(text.expandtabs().replace("\r\n", "\n")))


def run_own(program: Program, rules: Rules, args: argparse.Namespace) -> Verdict:
    from game.students.runner import run_program

    verdict = finish(run_program(program, demanded_plan(args, rules), echo=echo))
    if verdict.grade != "pass":
        tell(f"{program.source}: {verdict.text}")
    return verdict
