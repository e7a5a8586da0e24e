"""Opening the window."""

import os
from collections.abc import Callable
from functools import partial

from game.base.errors import ClewError
from game.formats.source import Options
from game.play.campaign import campaign_paths
from game.play.tidying import tidy
from game.screens.core.choice import SolverChoice
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Edit, Play
from game.screens.dialogs.panels import ask, show_error
from game.screens.parts.opening import open_source
from game.screens.shell.app import App
from game.text import _
from game.view.widgets import Action


def start(
    first: Callable[[App], object] | None = None,
    options: Options | None = None,
    choice: SolverChoice | None = None,
    size: tuple[int, int] | None = None,
) -> App:
    """Opens the window, with the screen that `first` asks for or else the level picker. `App.run` comes next."""
    app = App(options, choice, size)
    app.chores.append(partial(tidy, app.home))
    app.on_drop = partial(_dropped, app)
    if first:
        first(app)
    app.fall_back_on_picker()
    if _has_drafts(app):
        _mention_newer_drafts(app)
        _offer_draft(app)
    return app


def _has_drafts(app: App) -> bool:
    try:
        return any(name.endswith(".draft") for name in os.listdir(app.home / "drafts"))
    except OSError:
        return False


def welcome(app: App, options: Options | None = None, choice: SolverChoice | None = None) -> None:
    """Someone who has never played goes straight into the first level."""
    if app.progress.is_new:
        first, *rest = campaign_paths()
        open_source(app, first, lambda opened: app.go(Play(opened, choice)), options, tuple(rest))


def _dropped(app: App, paths: list[str]) -> None:
    from game.screens.shell.dropping import open_dropped  # not needed at launch

    open_dropped(app, paths)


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
