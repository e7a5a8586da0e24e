"""Adds a maze that was pasted, dropped or generated to a pack."""

import os
from collections.abc import Callable

from game.formats.level_files import is_bundled, is_level_name
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.packs import ask_for_pack
from game.text import _
from game.view.panels.dialogs import Field


def is_loose(app: Host, opened: OpenedLevel) -> bool:
    """Whether the level came from outside Clew and is in no pack."""
    if opened.is_trial or not (path := opened.path):
        return not opened.is_trial and opened.source is None
    is_in_a_pack = any(path.startswith(os.path.join(folder, "")) for folder in app.packs.folders)
    return not is_bundled(path) and not (is_in_a_pack and is_level_name(os.path.basename(path)))


def ask_to_add_to_pack(app: Host, opened: OpenedLevel, then: Callable[[], object]) -> None:
    """Asks for a pack, and saves the maze there as a plain level with its current start, exits and moves."""
    title = Field(_("Title"), opened.title)

    def keep(folder: str) -> None:
        app.packs.just_saved = app.packs.history.add(opened.level.with_setting("title", title.value), folder).path
        app.tell(_("“{title}” is now in {pack}.", title=title.value, pack=app.packs.name_of(folder)))
        then()

    ask_for_pack(app, _("Keep this level"), _("Keep"), keep, title)
