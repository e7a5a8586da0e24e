"""watch --program: a student's whole program in the window."""

import argparse
import os

from game.base.errors import OK, ClewError
from game.base.words import tell
from game.cli.program import assignment_from, reported
from game.follow.follow import Assignment
from game.formats.level_files import resolve
from game.screens.core.choice import SolverChoice
from game.screens.core.requests import Follow
from game.screens.core.whole_program import Following, OnStage, WholeProgram
from game.screens.shell.start import start


def watch_program(args: argparse.Namespace) -> int:
    def run(assignment: Assignment, on_stage: OnStage) -> Following:
        try:
            return (yield from reported(assignment, args, on_stage))
        except ClewError as error:
            tell(str(error))
            raise

    assignment = assignment_from(args)
    level_path = resolve(args.level) if assignment.level else ""
    program = WholeProgram(assignment, run, level_path if os.path.isfile(level_path) else None)
    request = Follow(program, SolverChoice(order=args.order, max_steps=args.max_steps), args.speed)
    start(lambda app: app.go(request)).run()
    return OK
