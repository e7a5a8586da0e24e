"""What the picker can do to a whole pack: make, describe, share, print and forget it."""

from game.formats.level_files import level_files
from game.packs import editing
from game.packs.details import Details
from game.packs.reading import details_of
from game.screens.dialogs.packs import ask_for_details, ask_for_new_pack
from game.screens.dialogs.panels import ask, cancel_button
from game.screens.picker.protocol import Picker
from game.text import _
from game.view.widgets import Action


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
            Action("share", _("Share the pack…"), ("s", "ctrl+s"), self._share, enabled=some and bool(pack.folder)),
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
        from game.screens.picker.sharing import ask_to_share

        ask_to_share(self._app, self._picker.pack, self._details(), self._picker.options)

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
