"""A program that is opened in the window may be run, but only if the user says so."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from game.base.errors import ClewError
from game.screens.core.requests import Follow
from game.screens.core.screen import Host
from game.screens.dialogs.panels import ask, cancel_button
from game.text import _
from game.view.widgets import Action

MOST_TRIED = 20


def is_program(path: str) -> bool:
    from game.follow.sources import SUFFIXES

    return os.path.splitext(path)[1].lower() in SUFFIXES and os.path.isfile(path)


def main_file_among(paths: list[str]) -> str | None:
    """The main file, if these are all files of one program."""
    from game.follow.sources import source_paths

    wanted = {Path(os.path.abspath(path)) for path in paths}
    for path in islice(filter(is_program, paths), MOST_TRIED):
        with suppress(ClewError, OSError):
            if wanted <= set(source_paths(path)):
                return path
    return None


def offer_to_follow(app: Host, path: str, follow: Callable[[Follow], object], read_maze: Callable[[], object]) -> None:
    from game.follow.running import can_confine

    def run() -> None:
        from game.follow.follow import Assignment
        from game.screens.core.whole_program import WholeProgram

        follow(Follow(WholeProgram(Assignment(path))))

    buttons = [Action("follow", _("Run and follow"), run=run), Action("read", _("Read only its maze"), run=read_maze)]
    text = _("Clew can run this program and show its search step by step, or only read the maze that is written in it.")
    if can_confine():
        safety = _("It runs confined, on a copy, so it cannot change your files or use the network.")
    else:
        safety = _(
            "This computer cannot confine it: the program can do all that you can, such as change your files. "
            "Run it only if you trust it."
        )
        buttons.reverse()  # Enter takes the first button.
    ask(app, os.path.basename(path), f"{text}\n\n{safety}", *buttons, cancel_button())
