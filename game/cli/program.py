"""--program: a student's whole program. Nothing here is imported by a command that has none."""

import argparse
import gc
import os
import shutil
import stat
import sys
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from io import UnsupportedOperation

from game.base.errors import ClewError
from game.base.jobs import finish
from game.base.startup import collect_rarely
from game.base.words import tell
from game.cli.own import check_allowed, demanded_plan, echo
from game.cli.source import reading_options
from game.follow.follow import Assignment, Followed, FollowStage, Unfollowed, follow, path_of_stop
from game.follow.keyboard import Keyboard
from game.follow.sources import language_of
from game.formats.level_files import resolve
from game.formats.reader import load_bytes, shown_name
from game.text import _


def assignment_from(args: argparse.Namespace) -> Assignment:
    if language_of(args.program) != "python" and args.python:
        raise ClewError(_("--python is for a Python program"))
    check_allowed(args)
    assignment = Assignment(
        args.program,
        args.time_limit,
        reading_options(args),
        arguments=args.arguments,
        python=_python(args.python) if args.python else sys.executable,
        allowed=tuple(map(os.path.abspath, args.allow)),
        is_confined=not args.unconfined,
    )
    if args.level is None:
        return _with_standard_input(assignment)
    path = resolve(args.level)
    if os.path.isfile(path) and os.path.samefile(path, args.program):
        return assignment
    return replace(assignment, level=(shown_name(path), load_bytes(path)))


def _python(name: str) -> str:
    """`name` is a command, a path, or the folder of a virtual environment."""
    inside = [os.path.join(name, *parts) for parts in (("bin", "python"), ("Scripts", "python.exe"), ("python.exe",))]
    if not (found := next(filter(None, map(shutil.which, [*inside, name])), None)):
        raise ClewError(_("--python {path}: no such program", path=name))
    return os.path.abspath(found)  # a link is kept, since that is how Python finds its virtual environment


def _with_standard_input(assignment: Assignment) -> Assignment:
    """A file is read now. A terminal or a pipe might never end, so it is read while the program runs."""
    if not sys.stdin:
        return assignment
    try:
        descriptor = sys.stdin.fileno()
    except UnsupportedOperation:
        return replace(assignment, typed=load_bytes("-"))
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        return replace(assignment, typed=load_bytes("-"))
    is_watched = sys.stdin.isatty() and _is_console(descriptor)
    return replace(assignment, keyboard=Keyboard(descriptor, _show_at_once if is_watched else None))


def _is_console(descriptor: int) -> bool:
    """Windows says that NUL is a terminal too."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def _show_at_once(text: str) -> None:
    echo(text)
    sys.stderr.flush()


def reported(
    assignment: Assignment, args: argparse.Namespace, progress: Callable[[FollowStage], object] = lambda _stage: None
) -> Generator[None, None, Followed]:
    """Follows the program, and tells the terminal what it printed and how it was judged."""
    try:
        followed = yield from follow(assignment, partial(demanded_plan, args), progress)
    except Unfollowed as error:
        _echo_whole_lines(error.printed)
        raise
    _echo_whole_lines(followed.printed)
    for note in followed.notes:
        tell(f"{assignment.path}: {note}")
    if followed.verdict.grade != "pass":
        tell(f"{path_of_stop(assignment.path, followed.verdict.replay.listing)}: {followed.verdict.text}")
    return followed


def _echo_whole_lines(printed: str) -> None:
    if printed.strip():
        echo(printed.strip("\n") + "\n")


def follow_program(args: argparse.Namespace) -> Followed:
    usual = gc.get_threshold()
    collect_rarely()  # A record is millions of objects that all stay, and searching them took a third of the time.
    try:
        return finish(reported(assignment_from(args), args))
    finally:
        gc.set_threshold(*usual)
