"""--program: a student's whole program. Nothing here is imported by a command that has none."""

from __future__ import annotations

import argparse
import os
import stat
import sys
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.base.jobs import finish
from game.base.words import tell
from game.cli.own import demanded_plan, echo
from game.cli.source import reading_options
from game.follow.building import language_of
from game.follow.follow import Assignment, Followed, Unfollowed, follow
from game.formats.level_files import resolve
from game.formats.reader import load_bytes, shown_name


def assignment_from(args: argparse.Namespace) -> Assignment:
    language_of(args.program)
    assignment = Assignment(args.program, args.time_limit, reading_options(args))
    if args.level is None:
        return replace(assignment, typed=_redirected_input())
    path = resolve(args.level)
    if os.path.isfile(path) and os.path.samefile(path, args.program):
        return assignment
    return replace(assignment, level=(shown_name(path), load_bytes(path)))


def _redirected_input() -> bytes:
    """Standard input, if it is a file. Reading from a terminal or a pipe might never end."""
    with suppress(OSError, AttributeError, ValueError):
        if stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode):
            return load_bytes("-")
    return b""


def _reported(assignment: Assignment, args: argparse.Namespace) -> Generator[None, None, Followed]:
    try:
        followed = yield from follow(assignment, partial(demanded_plan, args))
    except Unfollowed as error:
        _echo_whole_lines(error.printed)
        raise
    _echo_whole_lines(followed.printed)
    for note in followed.notes:
        tell(f"{assignment.path}: {note}")
    if followed.verdict.grade != "pass":
        tell(f"{assignment.path}: {followed.verdict.text}")
    return followed


def _echo_whole_lines(printed: str) -> None:
    if printed.strip():
        echo(printed.strip("\n") + "\n")


def follow_program(args: argparse.Namespace) -> Followed:
    return finish(_reported(assignment_from(args), args))
