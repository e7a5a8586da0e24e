"""The level that a screen shows. It is read again when its file changes."""

from collections.abc import Callable

from game.maze.level import Level
from game.play.progress import fingerprint
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Edit
from game.screens.core.screen import Host
from game.screens.parts.add_to_pack import ask_to_add_to_pack, is_loose
from game.screens.parts.opening import open_editor
from game.screens.parts.reloading import Reloader
from game.text import _
from game.view.chrome import draw_notice
from game.view.widgets import Action, Ui


class LevelSource:
    def __init__(self, app: Host, opened: OpenedLevel, on_change: Callable[[], object]) -> None:
        """`on_change` is called from `update`, when the maze itself is no longer the same."""
        self.app, self._on_change = app, on_change
        self._reloader = Reloader(opened)
        self.is_loose = is_loose(app, opened)

    @property
    def opened(self) -> OpenedLevel:
        return self._reloader.opened

    @property
    def level(self) -> Level:
        return self.opened.level

    @property
    def error(self) -> str:
        return self._reloader.error

    def edit_action(self) -> Action:
        return Action("edit", _("Edit"), ("e",), self._edit, in_bar=True)

    def keep_action(self) -> Action:
        def keep() -> None:
            ask_to_add_to_pack(self.app, self.opened, lambda: setattr(self, "is_loose", False))

        return Action("keep", _("Keep in a pack…"), ("k",), keep, enabled=not self.opened.is_trial)

    def _edit(self) -> None:
        if self.opened.is_trial:
            self.app.back_to(Edit)
        else:
            open_editor(self.app, self.opened)

    def update(self, seconds: float) -> bool:
        """True if there is something new to draw."""
        old, old_warning = self.level, self._reloader.opened.warning
        if not self._reloader.update(seconds):
            return False
        if fingerprint(old) != fingerprint(self.level):
            self.app.tell(_("The file has changed, and has been read again"))
            self._on_change()
        if self._reloader.opened.warning not in ("", old_warning):
            self.app.tell(self._reloader.opened.warning)
        return True

    def draw_error(self, ui: Ui) -> None:
        if self.error:
            draw_notice(ui, self.error, ui.painter.px(100 if self.app.notice else 54), is_error=True)
