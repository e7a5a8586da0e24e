"""The editor's cursor, and drawing with it by keys, commands or the mouse."""

import pygame

from game.edit.tools import Toolbox
from game.maze.directions import DELTAS
from game.maze.level import Cell
from game.screens.core.commands import command, move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.screen import MouseHandler, Position
from game.screens.parts.viewport import Viewport
from game.text import _, pgettext
from game.view.widgets import Action

TWO_POINT_TOOLS = ("line", "rectangle", "block", "select")


class Pen(MouseHandler):
    def __init__(self, tools: Toolbox, viewport: Viewport) -> None:
        self.tools, self.document, self.viewport = tools, tools.document, viewport
        self.cursor = self.document.level.nearest((1, 1))
        self.is_enabled = True  # if not, the mouse only moves the view
        self._button: int | None = None  # the mouse button that is held, while it draws

    def actions(self) -> list[Action]:
        return [
            Action("cursor", _("Cursor"), key_caption=pgettext("key", "Arrows"), in_bar=True),
            Action("draw", _("Draw"), key_caption=pgettext("key", "Space"), in_bar=True),
            command("accept", self._press_or_release),
            *move_commands(self._move_cursor),
        ]

    def keep_on_level(self) -> None:
        """Moves the cursor back onto the level, which may have shrunk."""
        self.cursor = self.document.level.nearest(self.cursor)

    def key_down(self, key: Key) -> bool:
        if key.name in ARROWS:
            self._move_cursor(ARROWS[key.name], 1 if key.chord == key.name else 5)
        elif key.name in ("space", "return"):
            if not key.is_repeat:
                self._press_or_release()
        else:
            return False
        return True

    def _move_cursor(self, direction: int, far: int = 1) -> None:
        down, right = DELTAS[direction]
        self._point_at((self.cursor[0] + far * down, self.cursor[1] + far * right))
        self.viewport.camera.follow(self.cursor)

    def _press_or_release(self) -> None:
        self.tools.release() if self.tools.anchor else self.tools.press(self.cursor)

    def key_up(self, key: Key) -> None:
        """A shape is drawn by holding Space, or between two taps of it."""
        tools = self.tools
        is_waiting = tools.tool in TWO_POINT_TOOLS and tools.anchor == self.cursor
        if key.name in ("space", "return") and tools.anchor and not is_waiting:
            tools.release()

    def _point_at(self, cell: Cell) -> None:
        cell = self.document.level.nearest(cell)
        if cell != self.cursor:
            self.cursor = cell
            self.tools.drag(cell)

    def mouse_down(self, position: Position, button: int) -> None:
        """The left button draws, the right erases, and the middle one pans; so does the left, beside the grid."""
        is_on_grid = self.viewport.camera.shown.collidepoint(position)
        if button == pygame.BUTTON_MIDDLE or not (self.is_enabled and is_on_grid):
            self.viewport.mouse_down(position, button)
        elif self._button is None:
            self._button, self.cursor = button, self.document.level.nearest(self.viewport.camera.cell_at(position))
            self.tools.press(self.cursor, erase=button == pygame.BUTTON_RIGHT)

    def mouse_move(self, position: Position) -> None:
        self.viewport.mouse_move(position)
        if self.is_enabled and (self._button or self.viewport.camera.shown.collidepoint(position)):
            self._point_at(self.viewport.camera.cell_at(position))

    def mouse_up(self, position: Position, button: int) -> None:
        self.viewport.mouse_up(position, button)
        if button == self._button:
            self._point_at(self.viewport.camera.cell_at(position))
            self._button = None
            self.tools.release()

    def wheel(self, position: Position, amount: float) -> None:
        self.viewport.wheel(position, amount)

    def let_go(self) -> None:
        self.viewport.let_go()
        self._button = None
        if self.tools.anchor:
            self.tools.release()
