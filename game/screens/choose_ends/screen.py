"""Choosing the start and the exit of a maze whose file has none."""

from copy import copy

from game.formats.ends import with_ends
from game.maze.directions import DELTAS
from game.maze.level import Cell
from game.maze.tiles import BARE, FLOOR, START
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.opened_level import OpenedLevel, has_ends
from game.screens.core.requests import ChooseEnds
from game.screens.core.screen import Host, Screen
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.viewport import Viewport
from game.text import _, pgettext
from game.view.art import marker_art
from game.view.board.scene import Scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.widgets import Action, Ui, draw_message, draw_stats


class ChooseEndsScreen(Screen):
    def __init__(self, app: Host, request: ChooseEnds) -> None:
        self.viewport = Viewport(app, on_click=self.clicked)
        super().__init__(app, self.viewport)
        self.opened = self._as_it_came = request.opened
        self.cursor: Cell = next(self.opened.level.find(FLOOR), (0, 0))

    @property
    def window_title(self) -> str:
        return title_for(self.opened.title)

    @property
    def result(self) -> OpenedLevel | None:
        return self.opened if has_ends(self.opened.level) else None

    def actions(self) -> list[Action]:
        place = Action("place", _("Place it"), ("space", "return"), lambda: self.clicked(self.cursor), in_bar=True)
        return [
            Action("cursor", _("Move the cursor"), key_caption=pgettext("key", "Arrows"), in_bar=True),
            Action("ten_cells", _("Ten cells"), ("shift+arrows",), in_bar=True),
            place,
            Action("undo", _("Undo"), ("u", "ctrl+z"), self._undo, in_bar=self.opened is not self._as_it_came),
            *move_commands(self._move_cursor),
            *self.viewport.actions(),
            back_action(self.app.leave),
        ]

    def key_down(self, key: Key) -> bool:
        if not key.is_plain or key.direction is None:
            return False
        self._move_cursor(key.direction, 1 if key.chord == key.name else 10)
        return True

    def _move_cursor(self, direction: int, far: int = 1) -> None:
        (down, right), level = DELTAS[direction], self.opened.level
        self.cursor = level.nearest((self.cursor[0] + far * down, self.cursor[1] + far * right))
        self.viewport.camera.follow(self.cursor)

    def clicked(self, cell: Cell) -> None:
        level, options = self.opened.level, copy(self.opened.options)
        if level.tile(cell) not in BARE:
            self.app.tell(_("Choose an open cell. The wheel zooms in."))
            return
        if START not in level.features:
            options.start, level = cell, with_ends(level, cell, ())
        else:
            options.exits, level = (cell,), with_ends(level, None, (cell,))
        self.opened, self.cursor = self.opened._replace(level=level, options=options), cell
        if self.result:
            self.app.back()

    def _undo(self) -> None:
        self.opened = self._as_it_came

    def update(self, seconds: float, deadline: float) -> bool:
        return self.viewport.update(seconds)

    def draw(self, ui: Ui) -> None:
        painter, level = ui.painter, self.opened.level
        header, body = draw_screen_frame(ui, self.app, self.actions())
        draw_stats(painter, header, [(_("cursor"), str(self.cursor))])
        draw_title(painter, header, self.opened.title)
        text = (
            _("Now click the exit.") if START in level.features else _("Click the start. Then you will click the exit.")
        )
        draw_message(painter, take(body, "bottom", painter.px(44), painter.px(8)), text)
        scene = Scene(level, level)
        scene.markers.append((self.cursor, marker_art(painter.theme, "pointed")))
        self.viewport.draw(ui, body, scene)
