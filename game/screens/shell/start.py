"""Opening the window."""

import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.base.errors import ClewError
from game.formats.level_files import is_pack
from game.formats.source import Options
from game.play.tidying import tidy
from game.screens.core.choice import SolverChoice
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import ChooseEnds, ChooseReading, Edit, Finale, Follow, Learning, Play, Race, Watch
from game.screens.dialogs.panels import ask, show_error
from game.screens.parts.offer_to_follow import main_file_among
from game.screens.parts.opening import open_source
from game.screens.picker.screen import PickerScreen
from game.screens.shell.app import App
from game.text import _
from game.view.widgets import Action

T = TypeVar("T")


def start(
    first: Callable[[App, PickerScreen], object] | None = None,
    options: Options | None = None,
    choice: SolverChoice | None = None,
    size: tuple[int, int] | None = None,
) -> App:
    """Opens the window with the level picker in it. `first` may put a screen in front. `App.run` comes next."""
    app = App(size)
    app.chores.append(partial(tidy, app.home))
    picker = PickerScreen(app, options, choice)
    app.begin_with(picker)
    app.on_drop = partial(_all_dropped, app, picker)
    if first:
        first(app, picker)
    if _has_drafts(app):
        _mention_newer_drafts(app)
        _offer_draft(app)
    return app


def _has_drafts(app: App) -> bool:
    try:
        return any(name.endswith(".draft") for name in os.listdir(app.home / "drafts"))
    except OSError:
        return False


def _all_dropped(app: App, picker: PickerScreen, paths: list[str]) -> None:
    """The files of one program are opened as one. Several levels on the picker are offered a place in a pack."""
    if len(paths) > 1 and (main := main_file_among(paths)):
        _dropped(app, picker, main)
    elif len(paths) > 1 and app.request is None and not any(map(is_pack, paths)):
        app.dismiss_panels()
        picker.arranger.add_files(paths)
    else:
        for path in paths:
            _dropped(app, picker, path)


def _dropped(app: App, picker: PickerScreen, path: str) -> None:
    """Opens the file in the kind of screen that is in front. Other screens close first, but an editor stays open."""

    def clear() -> None:
        app.dismiss_panels()
        while isinstance(app.request, Play | Follow | Watch | Race | Finale | ChooseReading | ChooseEnds | Learning):
            app.back()

    def show(then: Callable[[T], object], opened: T) -> None:
        clear()
        then(opened)

    front = app.request
    if is_pack(path):
        clear()
        picker.open_path(path)
    elif isinstance(front, Edit):
        open_source(app, path, partial(show, picker.edit), Options(unfinished=True))
    else:
        then = picker.watch if isinstance(front, Watch | Follow) else picker.play
        picker.open_path(path, partial(show, then), partial(show, app.go))


def _mention_newer_drafts(app: App) -> None:
    from game.edit.saving import has_newer_draft

    if has_newer_draft(app.home):
        app.tell(_("A newer Clew left unsaved work here. Start that Clew to open it."))


def _offer_draft(app: App) -> None:
    from game.edit.saving import Draft

    draft = Draft.left_behind(app.home)
    if draft is None:
        return
    try:
        level, target = draft.load()
    except ClewError as error:
        show_error(app, error)
        return

    def recover() -> None:
        app.go(Edit(OpenedLevel(level), recovered=(draft, target)))
        _offer_draft(app)

    def discard() -> None:
        draft.discard()
        _offer_draft(app)

    name = OpenedLevel(level, str(target.path) if target else None).title
    text = _(
        "Clew was stopped while “{name}” ({rows}×{cols}) had changes that were not saved.",
        name=name,
        rows=level.rows,
        cols=level.cols,
    )
    ask(
        app,
        _("Unsaved work"),
        text,
        Action("open", _("Open it"), run=recover),
        Action("later", _("Later")),
        Action("discard", _("Discard it"), run=discard),
    )
