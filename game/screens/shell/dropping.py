"""Files that are dropped on the window."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.formats.level_files import is_pack
from game.formats.source import Options
from game.screens.core.requests import ChooseEnds, ChooseReading, Edit, Finale, Follow, Learning, Play, Race, Watch
from game.screens.parts.offer_to_follow import main_file_among
from game.screens.parts.opening import open_source
from game.screens.shell.app import App

T = TypeVar("T")


def open_dropped(app: App, paths: list[str]) -> None:
    """The files of one program are opened as one. Several levels on the picker are offered a place in a pack."""
    if len(paths) > 1 and (main := main_file_among(paths)):
        _open_one(app, main)
    elif len(paths) > 1 and app.request is None and not any(map(is_pack, paths)):
        app.dismiss_panels()
        app.picker.arranger.add_files(paths)
    else:
        for path in paths:
            _open_one(app, path)


def _open_one(app: App, path: str) -> None:
    """Opens the file in the kind of screen that is in front. Other screens close first, but an editor stays open."""

    def clear() -> None:
        app.dismiss_panels()
        while isinstance(app.request, Play | Follow | Watch | Race | Finale | ChooseReading | ChooseEnds | Learning):
            app.back()

    def show(then: Callable[[T], object], opened: T) -> None:
        clear()
        then(opened)

    front, picker = app.request, app.picker
    if is_pack(path):
        clear()
        picker.open_path(path)
    elif isinstance(front, Edit):
        open_source(app, path, partial(show, picker.edit), Options(unfinished=True))
    else:
        then = picker.watch if isinstance(front, Watch | Follow) else picker.play
        picker.open_path(path, partial(show, then), partial(show, app.go))
