"""One board or several, and their cameras: zooming, panning and following."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist, exp
from time import perf_counter

import pygame
from pygame import Rect

from game.maze.level import Cell
from game.screens.core.screen import Host, MouseHandler, Position
from game.text import _
from game.view.board.board import Board
from game.view.board.camera import Camera
from game.view.board.scene import BoardPoint, Scene
from game.view.widgets import Action, Hotspot, Ui

DRAWING = 0.0008  # seconds of a frame for drawing parts of the board anew
SMALL_LEVEL = 150  # cells. Its blocks of flat colour would show more than one slow frame does, as at a win
DRAG = 6  # points that a press may wander and still be a click
CLOSE_UP = 32  # points to a cell
FOLLOW = 9
REST = 0.5  # seconds between two leaps of a camera


class Viewport(MouseHandler):
    def __init__(self, app: Host, boards: int = 1, on_click: Callable[[Cell], object] | None = None) -> None:
        self.app, self._on_click = app, on_click
        self.boards = [Board(index) for index in range(boards)]
        self.follows = True
        self.focus: list[BoardPoint | None] = [None] * boards  # what each board's camera follows
        self._waited = [REST] * boards  # since each camera's last leap
        # While the zoom keeps changing, a race's lanes take turns: in every other frame, each shows its last picture.
        self._turn = 0
        self._pressed: tuple[Position, int] | None = None
        self._panning: Position | None = None

    @property
    def camera(self) -> Camera:
        return self.boards[0].camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self.boards[0].camera = camera

    def actions(self) -> list[Action]:
        pans = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
        return [
            Action("zoom_in", _("Zoom in"), ("=", "ctrl+="), partial(self._zoom, 1), icon="plus", repeats=True),
            Action("zoom_out", _("Zoom out"), ("-", "ctrl+-"), partial(self._zoom, -1), icon="minus", repeats=True),
            Action("fit", _("Fit, or close up"), ("0", "ctrl+0"), self._fit_or_close_up, icon="fit"),
            Action("pan", _("Pan"), ("alt+arrows",)),
            *(
                Action(f"pan_{name}", "", (f"alt+{name}",), partial(self._nudge, *way), repeats=True)
                for name, way in pans.items()
            ),
        ]

    def follow_action(self) -> Action:
        return Action("follow", _("Camera follows"), ("c",), self._toggle_following, on=self.follows)

    def _toggle_following(self) -> None:
        self.follows = not self.follows
        self.app.tell(_("The camera follows the agent") if self.follows else _("The camera stays put"))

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
        if is_click and self._on_click:
            self._on_click(self.camera.cell_at(position))

    def let_go(self) -> None:
        self._pressed = self._panning = None

    def update(self, seconds: float, hopping: Sequence[int] = ()) -> bool:
        """Moves the cameras.

        On the `hopping` boards the focus may jump anywhere in each frame, so their cameras rest between moves, to avoid
        flicker.
        """
        self._turn += 1
        changed = not all(board.is_whole for board in self.boards)
        self._waited = [waited + seconds for waited in self._waited]
        for index in sorted(range(len(self.boards)), key=lambda index: -self._waited[index]):
            camera, focus = self.boards[index].camera, self.focus[index]
            if not (self.follows and focus) or camera.fitted:
                continue
            if camera.rect.collidepoint(camera.point(focus)):
                changed |= camera.follow(focus, 1 if self.app.is_calm else 1 - exp(-FOLLOW * seconds))
            elif index not in hopping:
                changed |= camera.follow(focus)
            elif min(self._waited) >= REST:  # the lanes of a race take turns
                camera.look_at(focus)
                self._waited[index], changed = 0, True
        return changed

    def draw(self, ui: Ui, rect: Rect, scene: Scene, index: int = 0, rulers: bool = True) -> None:
        board, painter = self.boards[index], ui.painter
        is_zooming = board.is_zooming and not painter.patient  # then the next frame may be at yet another size
        if not (is_zooming and board.show_last_picture(painter, rect)):
            is_small = len(scene.level.tiles) <= SMALL_LEVEL and not is_zooming
            spare = 0.1 if painter.patient or is_small else 0 if is_zooming else DRAWING / len(self.boards)
            board.draw(painter, rect, scene, rulers, perf_counter() + spare)
            if is_zooming and len(self.boards) > 1 and (index + self._turn) % 2:
                board.keep_picture(painter, rect)
        if board.minimap:
            ui.hotspot(Hotspot(board.minimap.shown, drag=partial(self._look_through, board.minimap)))

    def _look_through(self, minimap: Camera, position: Position) -> None:
        self.follows = False
        for board in self.boards:
            board.camera.look_at(minimap.cell_at(position))
