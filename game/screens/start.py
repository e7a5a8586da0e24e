"""Opening the window."""

import os
from collections.abc import Callable
from functools import partial
from glob import glob

from game.base.errors import ClewError
from game.formats.source import Options
from game.screens.app import App
from game.screens.dialogs import ask, show_error
from game.screens.entrant import Choice
from game.screens.level_screen import LevelScreen
from game.screens.opening import open_source
from game.screens.picker import PickerScreen
from game.screens.subject import Subject
from game.view.widgets import Action


def start(
    first: Callable[[App, PickerScreen], object] | None = None,
    options: Options | None = None,
    choice: Choice | None = None,
    size: tuple[int, int] | None = None,
) -> App:
    """An app with the picker in it, and whatever `first` puts in front of that."""
    app = App(size)
    picker = PickerScreen(app, options, choice)
    app.push(picker)
    app.on_drop = partial(_dropped, app, picker)
    if first:
        first(app, picker)
    if glob("*.draft", root_dir=app.home / "drafts"):  # unlike Path.glob, it passes over what it may not read
        _offer_draft(app)
    return app


def _dropped(app: App, picker: PickerScreen, path: str) -> None:
    """The file opens in the kind of screen that is in front. Only an editor is never closed for it."""
    from game.screens.editor import EditorScreen
    from game.screens.watch import WatchScreen

    def clear() -> None:
        for panel in app.panels[::-1]:
            app.dismiss(panel)
        while isinstance(app.screens[-1], LevelScreen):
            app.pop()

    def show(then: Callable[[Subject], object], subject: Subject) -> None:
        clear()
        then(subject)

    front = app.screens[-1]
    if os.path.isdir(path):
        clear()
        picker.open_path(path)
    elif isinstance(front, EditorScreen):
        open_source(app, path, partial(show, picker.edit), Options(unfinished=True))
    else:
        picker.open_path(path, partial(show, picker.watch if isinstance(front, WatchScreen) else picker.play))


def _offer_draft(app: App) -> None:
    from game.edit.saving import Draft
    from game.screens.editor import EditorScreen

    draft = Draft.left_behind(app.home)
    if draft is None:
        return
    try:
        level, target = draft.load()
    except ClewError as error:
        show_error(app, error)
        return

    def recover() -> None:
        editor = EditorScreen(app, Subject(level))
        editor.file.recover(draft, target)
        app.push(editor)
        _offer_draft(app)

    def discard() -> None:
        draft.discard()
        _offer_draft(app)

    name = Subject(level, str(target.path) if target else None).title
    text = f"Clew was stopped while “{name}” ({level.rows}×{level.cols}) had changes that were not saved."
    ask(app, "Unsaved work", text, Action("Open it", run=recover), Action("Later"), Action("Discard it", run=discard))
