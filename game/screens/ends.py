"""Choosing the start and the exit of a maze whose file has none."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING

from game.formats.ends import with_ends
from game.maze.directions import DELTAS
from game.maze.level import Cell
from game.maze.tiles import EXIT, FLOOR, START
from game.screens.board_screen import BoardScreen
from game.screens.keys import Key
from game.screens.subject import Subject
from game.view.board.art import marker_art
from game.view.board.scene import Scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.widgets import Action, Ui, draw_message, draw_stats

if TYPE_CHECKING:
    from game.screens.app import App


class EndsScreen(BoardScreen):
    def __init__(self, app: App, subject: Subject, then: Callable[[Subject], object]) -> None:
        super().__init__(app)
        self.subject, self._then = subject, then
        self.cursor: Cell = next(subject.level.find(FLOOR), (0, 0))

    @property
    def window_title(self) -> str:
        return f"{self.subject.title} - Clew"

    def actions(self) -> list[Action]:
        place = Action("Place it", ("space", "return"), lambda: self.clicked(self.cursor), in_bar=True)
        return [
            Action("Move the cursor", ("Arrows",), in_bar=True),
            Action("Ten cells", ("Shift+arrows",), in_bar=True),
            place,
            *self.view_actions(),
        ]

    def key_down(self, key: Key) -> bool:
        if not key.is_plain or key.direction is None:
            return False
        (down, right), far, level = DELTAS[key.direction], 1 if key.chord == key.name else 10, self.subject.level
        self.cursor = level.nearest((self.cursor[0] + far * down, self.cursor[1] + far * right))
        self.camera.follow(self.cursor)
        return True

    def clicked(self, cell: Cell) -> None:
        level, options = self.subject.level, copy(self.subject.options)
        if level.tile(cell) != FLOOR:
            self.app.tell("Choose an open cell. The wheel zooms in.")
            return
        if START not in level.features:
            options.start, level = cell, with_ends(level, cell, ())
        else:
            options.exits, level = (cell,), with_ends(level, None, (cell,))
        self.subject, self.cursor = replace(self.subject, level=level, options=options), cell
        if START in level.features and EXIT in level.features:
            self.app.pop()
            self._then(self.subject)

    def update(self, seconds: float, deadline: float) -> bool:
        return self.update_view(seconds)

    def draw(self, ui: Ui) -> None:
        painter, level = ui.painter, self.subject.level
        header, body = self.draw_frame(ui)
        draw_stats(painter, header, [("cursor", str(self.cursor))])
        draw_title(painter, header, self.subject.title)
        text = (
            "Now click the exit."
            if START in level.features
            else "This file does not say where to start. Click the start."
        )
        draw_message(painter, take(body, "bottom", painter.px(44), painter.px(8)), text)
        self.draw_board(ui, body, Scene(level, level, markers=[(self.cursor, marker_art(painter.theme, "pointed"))]))
