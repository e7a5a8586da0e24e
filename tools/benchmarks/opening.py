"""Opens a level, a pack or a program in the window, and ends once it is on show. It is run as a process of its own."""

import os
from tempfile import TemporaryDirectory
from time import monotonic

from game.cli import main
from game.screens.shell.app import App


def is_on_show(app):
    screen = app.screens[-1]
    if hasattr(screen, "cards"):
        return screen.visible and all(map(screen.cards.get, screen.visible))
    return hasattr(screen, "viewport") and all(board.is_whole for board in screen.viewport.boards)


def open_in_window(path):
    _show(path, ["play", path])


def follow_in_window(path):
    _show(path, ["watch", "--program", path])


def _show(path, words):
    def until_shown(app):
        deadline = monotonic() + 20
        app.frame()
        while app.panels or not is_on_show(app):
            if monotonic() > deadline:
                raise SystemExit(f"{path} did not open: {app.front}")
            app.frame()

    App.run = until_shown
    with TemporaryDirectory() as home:  # so that a zip is new each time
        os.environ |= {"CLEW_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        raise SystemExit(main(words))
