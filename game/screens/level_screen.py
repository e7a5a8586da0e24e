"""A board screen that shows an opened level, and keeps up with its file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.screens.board_screen import BoardScreen
from game.screens.opening import open_editor
from game.screens.subject import Reloader, Subject
from game.view.chrome import draw_notice
from game.view.widgets import Action, Ui

if TYPE_CHECKING:
    from game.screens.app import App


class LevelScreen(BoardScreen):
    def __init__(self, app: App, subject: Subject, boards: int = 1) -> None:
        super().__init__(app, boards)
        self.subject = subject
        self.reloader = Reloader(subject)

    @property
    def result(self) -> int | str | None:
        """The moves of a finished route, "no route", or None."""
        return None

    @property
    def window_title(self) -> str:
        result = f"solved in {self.result} moves" if isinstance(self.result, int) else self.result
        return " - ".join(filter(None, (self.subject.title, result, "Clew")))

    def edit_action(self) -> Action:
        return Action("Edit", ("e",), self.edit, in_bar=True)

    def edit(self) -> None:
        from game.screens.editor import EditorScreen

        if self.subject.is_trial:
            while not isinstance(self.app.screens[-1], EditorScreen):
                self.app.pop()
        else:
            open_editor(self.app, self.subject)

    def level_changed(self) -> None:
        raise NotImplementedError

    def update_level(self, seconds: float) -> bool:
        if not self.reloader.update(seconds):
            return False
        old, self.subject = self.subject.level, self.reloader.subject
        new = self.subject.level
        if (old.cols, old.tiles, old.moves, old.fog) != (new.cols, new.tiles, new.moves, new.fog):
            self.app.tell("The file has changed, and has been read again")
            self.level_changed()
        return True

    def draw_file_error(self, ui: Ui) -> None:
        if self.reloader.error:
            draw_notice(ui.painter, self.reloader.error, ui.painter.px(100 if self.app.notice else 54), is_error=True)
