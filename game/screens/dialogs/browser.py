"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.drives import drives
from game.formats.level_files import natural
from game.screens.core.commands import command
from game.screens.core.keys import Key
from game.screens.core.screen import Host, Position
from game.screens.dialogs.fields import edit_field, type_into
from game.screens.dialogs.panels import Panel, ask, cancel_button
from game.text import _, pgettext
from game.view.painter import take
from game.view.panels.dialogs import Field, draw_card, draw_field, draw_list
from game.view.widgets import BUTTON, Action, Ui


class Browser(Panel):
    def __init__(
        self, app: Host, folder: Path, then: Callable[[Path], object], save_as: str | None = None, title: str = ""
    ) -> None:
        """With a `title`, it asks for one file to read, and takes no folder."""
        super().__init__(app)
        self._takes_folder = save_as is None and not title
        self._title = title or (_("Open a level or a folder") if save_as is None else _("Save as"))
        self._then = then
        self._is_saving = save_as is not None
        self._suffix = Path(save_as or "").suffix  # for a name that is typed without one
        self.name = Field(_("Name"), save_as or "")
        self.chosen, self._first = -1, 0
        self._entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._enter(folder)

    @property
    def text_field(self) -> Field:
        return self.name

    @property
    def _room(self) -> int:
        return self.app.layout.rows.get("files", 1)

    def actions(self) -> list[Action]:
        moves = [command("move_up", partial(self._move, -1)), command("move_down", partial(self._move, 1))]
        return [*super().actions(), command("accept", self._accept_chosen), *moves]

    def _move(self, rows: int) -> None:
        self.chosen = min(max(self.chosen + rows, -1), len(self._entries) - 1)
        self._first = max(0, min(self._first, self.chosen), self.chosen - self._room + 1)

    def _accept_chosen(self) -> None:
        self._accept() if self.chosen < 0 else self._pick(self.chosen)

    def _enter(self, folder: Path) -> None:
        self.folder, self.chosen, self._first, self._trouble = Path(os.path.abspath(folder)), -1, 0, ""
        found = []
        try:
            with os.scandir(self.folder) as entries:
                found = [(not entry.is_dir(), entry.name) for entry in entries if not entry.name.startswith(".")]
        except FileNotFoundError:
            pass  # the folder will be made when the file is saved
        except OSError as error:
            self._trouble = f": {error.strerror}"
        ways_out = (
            [".."] if self.folder.parent != self.folder else [drive for drive in drives() if Path(drive) != self.folder]
        )
        self._entries = [(False, name) for name in ways_out]
        self._entries += sorted(found, key=lambda entry: (entry[0], natural(entry[1])))

    def _pick(self, index: int) -> None:
        is_file, name = self._entries[index]
        if not is_file:
            self._enter(self.folder / name)
        elif self._is_saving:
            self.name.value, self.name.caret, self.chosen = name, None, -1
        else:
            self._finish(self.folder / name)

    def _accept(self) -> None:
        """With no name, Open takes the folder as a pack."""
        name = self.name.value.strip()
        path = self.folder / os.path.expanduser(name)
        if name and os.path.isdir(path):
            self.name.value, self.name.caret = "", None
            self._enter(path)
        elif name or self._takes_folder:
            self._finish(path if path.suffix else Path(f"{path}{self._suffix}"))

    def _finish(self, path: Path) -> None:
        self.dismiss()
        self._then(path)

    def key_down(self, key: Key) -> bool:
        steps = {"up": -1, "down": 1, "page up": -self._room, "page down": self._room}
        steps |= {"ctrl+up": -self._room, "ctrl+down": self._room}
        if key.name in steps:
            self._move(steps.get(key.chord, steps[key.name]))
        elif key.name == "return" and key.chord != "alt+return":  # Alt+Enter toggles fullscreen
            if not key.is_repeat:
                self._accept_chosen()
        else:
            return edit_field(self.name, key)
        return True

    def typed(self, text: str) -> None:
        self.chosen = -1
        type_into(self.name, text)

    def wheel(self, position: Position, amount: float) -> None:
        self._first = max(0, min(self._first - round(3 * amount), len(self._entries) - self._room))

    def draw(self, ui: Ui) -> None:
        painter = ui.painter
        inside = draw_card(ui, 640, painter.px(420), self._title)
        place = str(self.folder) if len(str(self.folder)) < 70 else f"…{str(self.folder)[-68:]}"
        painter.text(
            place + self._trouble,
            take(inside, "top", painter.px(22), painter.px(6)),
            painter.type(14),
            painter.theme.dim,
        )
        row = take(inside, "bottom", painter.px(BUTTON), painter.px(12))
        means_folder = self._takes_folder and not self.name.value.strip()
        label = _("Save") if self._is_saving else _("Open this folder") if means_folder else _("Open")
        ui.buttons(
            row, [Action("confirm", label, run=self._accept, on=True), self.closing(cancel_button())], from_right=True
        )
        take(row, "left", painter.text(_("Name"), row, painter.type(), painter.theme.dim).w, painter.px(10))
        draw_field(ui, row, self.name, self.chosen < 0, lambda _result: setattr(self, "chosen", -1))

        def entry(index: int) -> Action:
            is_file, name = self._entries[index]
            return Action(f"entry_{index}", name, run=partial(self._pick, index), icon="file" if is_file else "folder")

        ui.layout.rows["files"] = draw_list(ui, inside, len(self._entries), self.chosen, self._first, entry)


def ask_where_to_write(app: Host, name: str, write: Callable[[Path, bool], object], suffix: str = "") -> None:
    """`write` gets the path, which ends in `suffix`, and whether the user has agreed to replace a file there."""

    def chosen(path: Path) -> None:
        path = path if path.name.lower().endswith(suffix) else Path(f"{path}{suffix}")
        if os.path.lexists(path):
            replace = Action("replace", pgettext("a file", "Replace"), run=partial(write, path, True))
            ask(app, _("Replace the file?"), _("{name} already exists.", name=path.name), cancel_button(), replace)
        else:
            write(path, False)

    app.show(Browser(app, Path.cwd(), chosen, name))
