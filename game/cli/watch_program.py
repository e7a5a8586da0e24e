"""watch --program: a student's whole program in the window."""

from __future__ import annotations

import argparse
import os
from collections.abc import Generator
from typing import TYPE_CHECKING

from game.base.errors import OK
from game.base.jobs import finish
from game.base.words import tell
from game.cli.program import _reported, assignment_from
from game.follow.follow import Unfollowed
from game.judge.verdict import Verdict
from game.maze.rules import Rules
from game.runs.plan import Plan

if TYPE_CHECKING:
    from game.screens.picker.screen import PickerScreen
    from game.screens.shell.app import App


def watch_program(args: argparse.Namespace) -> int:
    """Runs the program once before the window opens, since the maze may be known only from that run."""
    assignment = assignment_from(args)
    try:
        followed = finish(_reported(assignment, args))
        waiting = [(followed.verdict, followed.notes)]
    except Unfollowed as error:
        level = next((maze.level for maze in error.mazes if maze.start and maze.level.exits), None)
        if not level:
            raise
        tell(str(error))
        waiting = [(error.verdict(Plan(Rules(level))), [])]
    from game.screens.core.choice import SolverChoice, StudentSolver
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.core.requests import Watch
    from game.screens.shell.start import start

    def run_again(plan: Plan) -> Generator[None, None, tuple[Verdict, list[str]]]:
        try:
            followed = yield from _reported(assignment if args.level in (None, "-") else assignment_from(args), args)
        except Unfollowed as error:
            return error.verdict(plan), []
        return followed.verdict, followed.notes

    def first(app: App, _picker: PickerScreen) -> None:
        def judge(plan: Plan) -> Generator[None, None, Verdict]:
            verdict, notes = waiting.pop() if waiting else (yield from run_again(plan))
            if notes:
                app.tell("\n".join(note[0].upper() + note[1:] for note in notes))
            return verdict

        student = StudentSolver(os.path.basename(args.program), args.program, judge)
        choice = SolverChoice(order=args.order, max_steps=args.max_steps, student=student)
        app.go(Watch(OpenedLevel(waiting[0][0].replay.rules.level), choice, args.speed))

    start(first).run()
    return OK
