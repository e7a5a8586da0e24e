"""What the picker can do to a whole pack: make, describe, share, print and forget it."""

import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.files import write_atomic
from game.base.task import in_thread
from game.formats.level_files import level_files
from game.packs import editing
from game.packs.details import Details
from game.packs.names import free_name, slug
from game.packs.reading import details_of, pack_files
from game.screens.dialogs.browser import ask_where_to_write
from game.screens.dialogs.packs import ask_for_details, ask_for_new_pack
from game.screens.dialogs.panels import ask, cancel_button, wait_for
from game.screens.picker.protocol import Picker
from game.text import _, ngettext
from game.view.widgets import Action

if TYPE_CHECKING:
    from game.packs.contents import ZipContents

MOST_NAMED = 8  # of the files that were left out of a zip


class PackActions:
    def __init__(self, picker: Picker, visited: list[str]) -> None:
        """`visited` is the picker's list of the folders that it shows but does not remember."""
        self._picker, self._app, self._visited = picker, picker.app, visited

    def actions(self) -> list[Action]:
        pack, own = self._picker.pack, self._app.packs
        some = bool(pack.sources)
        can_forget = pack.section == "own" and pack.folder != own.my_levels
        return [
            Action("new_pack", _("New pack…"), ("shift+n", "ctrl+shift+n"), self.create),
            Action("pack_details", _("Pack details…"), ("i", "ctrl+i"), self._describe, enabled=pack.is_editable),
            Action("share", _("Share as a zip…"), ("s", "ctrl+s"), self._share, enabled=some and bool(pack.folder)),
            Action("print", _("Print the level…"), ("p", "ctrl+p"), self._print_level, enabled=some),
            Action("print_pack", _("Print the pack…"), ("shift+p", "ctrl+shift+p"), self._print_pack, enabled=some),
            Action("forget", _("Forget the pack…"), ("f",), self._ask_to_forget, enabled=can_forget),
            Action("deleted", _("Deleted levels"), ("shift+d",), self._show_deleted),
        ]

    def create(self) -> None:
        ask_for_new_pack(self._app, self._picker.refresh)

    def _details(self) -> Details:
        pack = self._picker.pack
        details = details_of(pack.folder) if pack.folder else Details()
        return details._replace(title=details.title or pack.name)

    def _describe(self) -> None:
        folder = self._picker.pack.folder

        def apply(title: str, author: str, description: str) -> None:
            editing.describe(folder, title, author, description)
            self._picker.refresh()

        text = _("Its folder is {folder}", folder=folder)
        ask_for_details(self._app, _("Pack details"), _("Apply"), self._details(), apply, text)

    def _share(self) -> None:
        app, folder, details = self._app, self._picker.pack.folder, self._details()

        def write(path: Path, replace: bool) -> None:
            def done(contents: "ZipContents") -> None:
                count = len(contents.levels)
                saved = ngettext(
                    "Saved {count:,} level in {path}", "Saved {count:,} levels in {path}", count, path=path
                )
                if contents.left_out or contents.mazes_only:
                    ask(app, path.name, "\n".join([saved, *contents.remarks(MOST_NAMED)]), Action("ok", _("OK")))
                else:
                    app.tell(saved)

            wait_for(app, _("Writing {name}…", name=path.name), _write_zip(folder, details, path, replace), done)

        ask_where_to_write(app, free_name(os.getcwd(), slug(details.title) or "pack", ".zip"), write, ".zip")

    def _print_level(self) -> None:
        from game.screens.parts.printing import ask_to_print

        picker = self._picker
        ask_to_print(self._app, "", [picker.pack.sources[picker.chosen]], picker.options)

    def _print_pack(self) -> None:
        from game.screens.parts.printing import ask_to_print

        picker, details = self._picker, self._details()
        ask_to_print(self._app, details.title, picker.pack.sources, picker.options, details.author, details.description)

    def _ask_to_forget(self) -> None:
        pack = self._picker.pack

        def forget() -> None:
            self._app.packs.forget(pack.folder)
            self._visited[:] = [folder for folder in self._visited if folder != pack.folder]
            self._picker.refresh(self._app.packs.my_levels)

        text = _("It leaves this list, and no file is deleted. To get it back, open {folder}", folder=pack.folder)
        heading = _("Forget “{name}”?", name=pack.name)
        ask(self._app, heading, text, Action("forget", _("Forget it"), run=forget), cancel_button())

    def _show_deleted(self) -> None:
        if level_files(self._app.packs.trash, editing.MOST_NAMES):
            self._picker.refresh(self._app.packs.trash)
        else:
            self._app.tell(_("There are no deleted levels."))


def _write_zip(folder: str, details: Details, path: Path, replace: bool) -> Generator[None, None, "ZipContents"]:
    """Lists the folder again in full, because the picker's own list has a limit."""
    from game.packs.contents import choose_contents
    from game.packs.zipping import zipped

    output = os.path.abspath(path)
    contents = yield from in_thread(lambda: choose_contents(folder, pack_files(folder), folder, output), wait=0.02)
    write_atomic(path, (yield from zipped(contents, details)), replace=replace)
    return contents
