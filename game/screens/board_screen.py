"""What every screen with a board has: zooming, panning, following, and the header."""

from __future__ import annotations

from functools import partial
from math import dist, exp
from time import perf_counter
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.maze.level import Cell
from game.screens.screen import Position, Screen
from game.view.board.board import Board
from game.view.board.camera import Camera
from game.view.board.scene import Place, Scene
from game.view.chrome import draw_frame
from game.view.widgets import Action, Hotspot, Ui

if TYPE_CHECKING:
    from game.screens.app import App

DRAWING = 0.0012  # seconds of a frame for drawing parts of the board anew
DRAG = 6  # points that a press may wander and still be a click
CLOSE_UP = 32  # points to a cell
GLIDE = 26  # how fast the agent closes in on its cell, per second
FOLLOW = 9
REST = 0.5  # seconds between two leaps of a camera


class Glide:
    """Where the agent is drawn, on its way to the cell that it is in."""

    def __init__(self, cell: Cell) -> None:
        self.cell = self.came_from = cell
        self.place: Place = cell

    @property
    def is_moving(self) -> bool:
        return self.place != self.cell

    def head_for(self, cell: Cell, at_once: bool) -> None:
        if cell != self.cell:
            is_far = dist(cell, self.cell) > 1.5
            self.place = cell if at_once or is_far else self.cell
            self.came_from, self.cell = self.cell, cell

    def update(self, seconds: float) -> bool:
        if not self.is_moving:
            return False
        left = exp(-GLIDE * seconds)
        self.place = (
            self.cell[0] + (self.place[0] - self.cell[0]) * left,
            self.cell[1] + (self.place[1] - self.cell[1]) * left,
        )
        if dist(self.place, self.cell) < 0.03:
            self.place = self.cell
        return True

    def dress(self, scene: Scene, is_laying: bool) -> None:
        """Put the agent in the scene, with the thread stretching to it or winding in after it."""
        scene.agent = self.place
        if self.is_moving:
            scene.tether, scene.hidden = (self.came_from, self.cell) if is_laying else (self.cell, None)


class BoardScreen(Screen):
    def __init__(self, app: App, boards: int = 1) -> None:
        super().__init__(app)
        self.boards = [Board(index) for index in range(boards)]
        self.follows = True
        self.focus: list[Place | None] = [None] * boards  # what each board's camera follows
        self._waited = [REST] * boards  # since each camera's last leap
        self._pressed: tuple[Position, int] | None = None
        self._panning: Position | None = None

    @property
    def camera(self) -> Camera:
        return self.boards[0].camera

    def leave(self) -> None:
        self.ask_to_close(self.app.pop)

    def view_actions(self) -> list[Action]:
        pans = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
        return [
            Action("Zoom in", ("=", "ctrl+="), partial(self._zoom, 1), icon="plus", repeats=True),
            Action("Zoom out", ("-", "ctrl+-"), partial(self._zoom, -1), icon="minus", repeats=True),
            Action("Fit, or close up", ("0", "ctrl+0"), self._fit_or_close_up, icon="fit"),
            Action("Pan", ("alt+arrows",)),
            *(Action("", (f"alt+{name}",), partial(self._nudge, *way), repeats=True) for name, way in pans.items()),
            Action("Back", ("escape",), self.leave, icon="back"),
        ]

    def follow_action(self) -> Action:
        return Action("Camera follows", ("c",), self._toggle_following, on=self.follows)

    def _toggle_following(self) -> None:
        self.follows = not self.follows
        self.app.tell("The camera follows the agent" if self.follows else "The camera stays put")

    def _zoom(self, steps: float) -> None:
        for board, focus in zip(self.boards, self.focus, strict=True):
            camera = board.camera
            around = camera.point(focus) if focus else None
            camera.zoom(steps, around if around and camera.rect.collidepoint(around) else None)

    def _fit_or_close_up(self) -> None:
        for board, focus in zip(self.boards, self.focus, strict=True):
            if board.camera.fitted:
                board.camera.zoom_to(max(round(CLOSE_UP * self.app.density), 2 * board.camera.size))
                board.camera.look_at(focus or (0, 0))
                self.follows = True
            else:
                board.camera.fit()

    def _nudge(self, right: int, down: int) -> None:
        self._pan(right * self.camera.rect.w // 8, down * self.camera.rect.h // 8)

    def _pan(self, right: int, down: int) -> None:
        self.follows &= self.camera.fitted
        for board in self.boards:
            board.camera.pan(right, down)

    def wheel(self, position: Position, amount: float) -> None:
        over = next((board.camera for board in self.boards if board.camera.rect.collidepoint(position)), None)
        if not (over and amount):
            return
        for camera in [board.camera for board in self.boards]:
            camera.zoom(amount, (position[0] - over.rect.x + camera.rect.x, position[1] - over.rect.y + camera.rect.y))
        if self.focus[0] and not self.camera.middle.collidepoint(self.camera.point(self.focus[0])):
            self.follows &= self.camera.fitted  # the user is looking elsewhere

    def mouse_down(self, position: Position, button: int) -> None:
        if any(board.camera.rect.collidepoint(position) for board in self.boards):
            self._pressed = position, button

    def mouse_move(self, position: Position) -> None:
        if self._pressed and not self._panning and dist(position, self._pressed[0]) > DRAG * self.app.density:
            self._panning = self._pressed[0]
        if self._panning:
            self._pan(position[0] - self._panning[0], position[1] - self._panning[1])
            self._panning = position

    def mouse_up(self, position: Position, button: int) -> None:
        is_click = self._pressed and not self._panning and button == pygame.BUTTON_LEFT
        self._pressed = self._panning = None
        if is_click:
            self.clicked(self.camera.cell_at(position))

    def clicked(self, cell: Cell) -> None:
        pass

    def let_go(self) -> None:
        self._pressed = self._panning = None

    def hops(self, index: int) -> bool:
        """Whether this board's focus may be anywhere in the next frame. A camera that kept up with it would strobe."""
        return False

    def update_view(self, seconds: float) -> bool:
        changed = not all(board.is_whole for board in self.boards)
        self._waited = [waited + seconds for waited in self._waited]
        for index in sorted(range(len(self.boards)), key=lambda index: -self._waited[index]):
            camera, focus = self.boards[index].camera, self.focus[index]
            if not (self.follows and focus) or camera.fitted:
                continue
            if camera.rect.collidepoint(camera.point(focus)):
                changed |= camera.follow(focus, 1 if self.app.is_calm else 1 - exp(-FOLLOW * seconds))
            elif not self.hops(index):
                changed |= camera.follow(focus)
            elif min(self._waited) >= REST:  # the lanes of a race take turns
                camera.look_at(focus)
                self._waited[index], changed = 0, True
        return changed

    def draw_frame(self, ui: Ui) -> tuple[Rect, Rect]:
        """The free part of the header, and the body."""
        header, body = draw_frame(ui, self.actions(), *self.app.shared_actions()[:2])
        ui.buttons(header, self.view_actions()[-1:])
        return header, body

    def draw_board(self, ui: Ui, rect: Rect, scene: Scene, index: int = 0, rulers: bool = True) -> None:
        board = self.boards[index]
        deadline = perf_counter() + (0.1 if ui.painter.patient else DRAWING / len(self.boards))
        board.draw(ui.painter, rect, scene, rulers, deadline)
        if board.minimap:
            ui.hotspot(Hotspot(board.minimap.shown, drag=partial(self._look_through, board.minimap)))

    def _look_through(self, minimap: Camera, position: Position) -> None:
        self.follows = False
        for board in self.boards:
            board.camera.look_at(minimap.cell_at(position))
