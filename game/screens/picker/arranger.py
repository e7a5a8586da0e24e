"""What the picker can do to the chosen level: rename, duplicate, reorder, move, copy and delete it, and undo that."""

import os
from collections.abc import Callable, Generator
from functools import partial

from game.base.errors import ClewError
from game.formats.level_files import natural, short_name
from game.packs.editing import LevelInPack, title_of
from game.screens.core.opened_level import OpenedLevel, Source, load
from game.screens.dialogs.packs import ask_for_pack, title_in
from game.screens.dialogs.panels import Dialog, ask, cancel_button, wait_for
from game.screens.parts.opening import open_source
from game.screens.picker.protocol import Picker
from game.text import _, listed, ngettext, pgettext
from game.view.key_names import chord_text
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

MOST_NAMED = 8  # of the files that could not be added


class Arranger:
    def __init__(self, picker: Picker) -> None:
        self._picker, self._app = picker, picker.app
        self._history = picker.app.packs.history

    @property
    def _source(self) -> Source:
        return self._picker.pack.sources[self._picker.chosen]

    @property
    def _level(self) -> LevelInPack:
        return LevelInPack(self._picker.pack.folder, str(self._source))

    def actions(self) -> list[Action]:
        """An action that changes a pack without asking never uses a key that a player may still be pressing after a
        game.
        """
        pack, shift = self._picker.pack, self._shift
        some = bool(pack.sources)
        own = some and pack.is_editable
        rows = {"shift+up": -self._picker.columns, "shift+down": self._picker.columns}
        can_delete = own and pack.folder != self._app.packs.trash
        return [
            Action("rename", _("Rename…"), ("t",), self._ask_for_title, enabled=own),
            Action("duplicate", _("Duplicate"), ("ctrl+d",), self._duplicate, enabled=own),
            Action("earlier", _("Move earlier"), ("shift+left",), partial(shift, -1), enabled=own, repeats=True),
            Action("later", _("Move later"), ("shift+right",), partial(shift, 1), enabled=own, repeats=True),
            *(Action(key, "", (key,), partial(shift, by), enabled=own, repeats=True) for key, by in rows.items()),
            Action("move_to_pack", _("Move to a pack…"), ("x", "ctrl+x"), self._ask_where_to_move, enabled=own),
            Action("copy_to_pack", _("Copy to a pack…"), ("c", "ctrl+c"), self._ask_where_to_copy, enabled=some),
            Action(
                "delete", pgettext("a level", "Delete"), ("delete", "ctrl+backspace"), self._delete, enabled=can_delete
            ),
            Action("undo_change", _("Undo"), ("ctrl+z",), self._undo, "undo", enabled=self._history.can_undo),
        ]

    def reorder(self, position: int) -> None:
        position = max(0, min(position, len(self._picker.pack.sources) - 1))
        if position != self._picker.chosen:
            self._change(partial(self._history.reorder, self._level, position))

    def move_to(self, folder: str) -> None:
        title = self._title()
        self._change(partial(self._history.move, self._level, folder), follow=False)
        self._app.tell(_("“{title}” is now in {pack}.", title=title, pack=self._app.packs.name_of(folder)))

    def copy_to(self, folder: str) -> None:
        def copied(change: Callable[[], LevelInPack]) -> None:
            path, name = self._change(change, follow=False).path, self._app.packs.name_of(folder)
            self._app.tell(_("A copy of “{title}” is now in {pack}.", title=_title(path), pack=name))

        if isinstance(source := self._source, str):
            copied(partial(self._history.copy, source, folder))
        else:
            open_source(self._app, source, lambda opened: copied(partial(self._history.add, opened.level, folder)))

    def add_files(self, paths: list[str]) -> None:
        """Adds each file to a pack as a plain level. A file that is unreadable or ambiguous is left out, and named."""
        added: list[LevelInPack] = []
        left_out: list[str] = []

        def add(folder: str) -> Generator[None, None, None]:
            try:
                for path in sorted(paths, key=natural):
                    try:
                        opened: OpenedLevel = yield from load(path, self._picker.options)
                    except ClewError:
                        left_out.append(os.path.basename(path))
                    else:
                        title = opened.level.title or opened.title  # never a translation
                        added.append(self._history.add(opened.level.with_setting("title", title), folder))
                    yield
            finally:
                self._picker.refresh(folder, added[-1].path if added else "")

        def report(_result: None) -> None:
            done = ngettext("{count:,} level was added.", "{count:,} levels were added.", len(added))
            if left_out:
                names = listed(left_out[:MOST_NAMED] + ["…"] * (len(left_out) > MOST_NAMED))
                text = _("These were left out: {names}. Drop each one alone to see why.", names=names)
                ask(self._app, done, text, Action("ok", _("OK")))
            else:
                self._app.tell(done)

        heading = ngettext("Add {count:,} file to a pack", "Add {count:,} files to a pack", len(paths))
        ask_for_pack(self._app, heading, _("Add"), lambda folder: wait_for(self._app, heading, add(folder), report))

    def _change(self, change: Callable[[], LevelInPack], follow: bool = True) -> LevelInPack:
        """With `follow`, the level is selected afterwards."""
        try:
            level = change()
        except ClewError:
            self._picker.refresh()  # another program may have changed the folder
            raise
        self._picker.refresh(*(level if follow and level.pack != self._app.packs.trash else ()))
        return level

    def _title(self) -> str:
        return _title(self._level.path)

    def _shift(self, by: int) -> None:
        self.reorder(self._picker.chosen + by)

    def _duplicate(self) -> None:
        self._change(partial(self._history.duplicate, self._level))

    def _delete(self) -> None:
        title = self._title()
        self._change(partial(self._history.delete, self._level))
        self._app.tell(_("“{title}” was deleted. {key} brings it back.", title=title, key=chord_text("ctrl+z")))

    def _undo(self) -> None:
        self._change(self._history.undo)
        self._app.tell(_("The last change was undone."))

    def _ask_for_title(self) -> None:
        level, title = self._level, Field(_("Title"), self._title())

        def rename() -> None:
            self._change(partial(self._history.rename, level, title_in(title)))

        buttons = [Action("apply", _("Rename"), run=rename), cancel_button()]
        self._app.show(Dialog(self._app, DialogForm(_("Rename the level"), "", [title], buttons)))

    def _ask_where_to_move(self) -> None:
        heading = _("Move “{title}”", title=self._title())
        ask_for_pack(self._app, heading, pgettext("to another pack", "Move"), self.move_to, but=self._level.pack)

    def _ask_where_to_copy(self) -> None:
        ask_for_pack(self._app, _("Copy this level"), _("Copy"), self.copy_to, but=self._picker.pack.folder)


def _title(path: str) -> str:
    return (title_of(path) or short_name(path))[:200]
