"""The run that the flags ask for: a built-in solver's, a student's solver's, or a whole program's."""

from __future__ import annotations

import argparse

from game.cli.options import plan_from
from game.cli.own import own_program, run_own
from game.cli.source import read_level
from game.maze.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.judge.verdict import Verdict
    from game.runs.plan import Plan


def chosen_run(args: argparse.Namespace) -> tuple[Verdict | None, Plan]:
    """The run that the flags ask for, with its verdict if it is a student's."""
    if args.program is not None:
        from game.cli.program import follow_program

        verdict = follow_program(args).verdict
        return verdict, verdict.replay
    program = own_program(args)
    rules = Rules(read_level(args).level)
    if not program:
        return None, plan_from(args, rules)
    verdict = run_own(program, rules, args)
    return verdict, verdict.replay
