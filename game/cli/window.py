"""What the commands that open the window share. None of it imports pygame until it is called."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.base.errors import OK
from game.base.files import file_stamp
from game.cli.options import goal
from game.cli.own import echo, own_program
from game.cli.source import announced, reading_options
from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.formats.source import LevelError, Options, Reading
from game.text import _

if TYPE_CHECKING:
    from game.screens.core.choice import SolverChoice
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.shell.app import App


def speed(text: str) -> float:
    if not 0.1 <= float(text) <= 10**8:
        raise argparse.ArgumentTypeError(_("{text!r} is not a speed from 0.1 to 100,000,000 steps a second", text=text))
    return float(text)


def add_speed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--speed", type=speed, metavar="N", help=_("steps a second; 60 is one a frame"))


def choice_from(args: argparse.Namespace, solver: str | None = None) -> SolverChoice:
    from game.screens.core.choice import SolverChoice, StudentSolver

    choice = SolverChoice(order=args.order, max_steps=args.max_steps)
    if "all_paths" in args:
        choice = choice._replace(goal=goal(args), most_paths=args.limit)
    if program := "time_limit" in args and own_program(args, solver):
        from game.students.runner import run_program

        path = None if program.is_command else program.source
        return choice._replace(student=StudentSolver(program.name, path, partial(run_program, program, echo=echo)))
    return choice._replace(solver=solver or args.solver or "dfs")


def open_level(
    args: argparse.Namespace, then: Callable[[App, OpenedLevel], object], options: Options | None = None
) -> int:
    """A level that cannot be read is reported before any window opens. If it is ambiguous, the window asks."""
    path, options = resolve(args.level), options or reading_options(args)
    stamp, source = file_stamp(path), None if path == "-" else os.path.abspath(path)
    read: Reading | LevelError
    try:
        read = announced(read_file(path, options))
    except LevelError as error:
        if not error.readings:
            raise
        read = error
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.parts.opening import finish_opening, question_from
    from game.screens.picker.packs import find_packs, following
    from game.screens.shell.start import start

    def first(app: App) -> None:
        found = (
            question_from(read, source, options, stamp)
            if isinstance(read, LevelError)
            else OpenedLevel.of(read, source, options, stamp)
        )
        finish_opening(app, found, partial(then, app), following(find_packs(app.packs, [], app.progress), source or ""))

    start(first).run()
    return OK
