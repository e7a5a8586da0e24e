"""Playing with the mouse: a click sends the ball off, and the ball can be dragged. Any other drag pans."""

from collections.abc import Callable
from math import dist

import pygame

from game.maze.directions import DELTAS
from game.maze.level import Cell
from game.play.plain_ways import heading, plain_way
from game.play.walk import Walk
from game.screens.core.screen import MouseHandler, Position
from game.screens.parts.steering import REPEAT
from game.screens.parts.viewport import Viewport

GRIP = 8  # pixels from its centre at which the smallest ball can be taken
CORE = 0.45  # with diagonals, a drag enters a cell this near its centre, so that it can pass between two others
LONGEST_PULL = 40  # moves for one event of a drag


class PlayPointer(MouseHandler):
    def __init__(
        self,
        viewport: Viewport,
        walk: Walk,
        move: Callable[[int], object],
        undo: Callable[[], object],
        act: Callable[[], object],
    ) -> None:
        """`act` is what a click on the ball does."""
        self._viewport, self._walk, self._move, self._undo, self._act = viewport, walk, move, undo, act
        self._goal: Cell | None = None  # the cell that was clicked
        self._way: list[int] = []  # the directions to the goal; if empty, the ball heads straight for it
        self._pause = 0.0
        self._drawn: list[Cell] = []  # where the ball has stood in this drag
        self._over: Cell | None = None  # the cell that the drag is in, once it has left the first
        self._has_slipped = False  # the ball slid away, so the pointer must return to it before the drag goes on

    def stop(self) -> None:
        self._goal, self._way, self._drawn, self._over = None, [], [], None

    def let_go(self) -> None:
        self.stop()
        self._viewport.let_go()

    def clicked(self, cell: Cell) -> None:
        walk = self._walk
        if walk.catch:
            self._undo()
        elif cell == walk.cell or walk.is_jump_to(cell):
            self._act()
        else:
            self._goal, self._way, self._pause = cell, plain_way(walk, cell), 0

    def update(self, seconds: float, delay: float) -> None:
        """Takes the next step towards a clicked cell. Steps after the first wait for the `delay` of slow ground."""
        self._pause = REPEAT if delay and self._pause else self._pause - seconds
        if not self._goal or self._pause > 0:
            return
        walk, goal, self._pause = self._walk, self._goal, REPEAT
        direction = self._way.pop(0) if self._way else heading(walk.cell, goal, walk.rules.diagonals)
        if not self._step(direction) or walk.cell == goal or walk.rules.has_minotaur:
            self.stop()

    def _step(self, direction: int) -> bool:
        """True if the ball went just one cell that way."""
        (row, col), (down, right) = self._walk.cell, DELTAS[direction]
        self._move(direction)
        return self._walk.cell == (row + down, col + right)

    def mouse_down(self, position: Position, button: int) -> None:
        camera, walk = self._viewport.camera, self._walk
        is_on_ball = camera.cell_at(position) == walk.cell or dist(position, camera.point(walk.cell)) <= GRIP
        if button == pygame.BUTTON_LEFT and is_on_ball and camera.rect.collidepoint(position) and not walk.catch:
            self.stop()
            self._drawn, self._has_slipped = [walk.cell], False
        else:
            self._viewport.mouse_down(position, button)

    def mouse_move(self, position: Position) -> None:
        camera = self._viewport.camera
        cell = camera.cell_at(position)
        if not self._drawn:
            self._viewport.mouse_move(position)
        elif cell != (self._over or self._drawn[0]) and not (
            self._walk.rules.diagonals and dist(position, camera.point(cell)) > CORE * camera.size
        ):
            self._over = cell
            self._pull(cell)

    def _pull(self, cell: Cell) -> None:
        """Drags the ball to the cell. Dragging back over this drag's own moves undoes them, so a slip costs nothing."""
        walk, drawn = self._walk, self._drawn
        if self._has_slipped or walk.catch or walk.won:
            self._has_slipped = cell != walk.cell
        elif drawn[-2:-1] == [cell] and not walk.rules.has_minotaur and self._is_bare_step():
            self._undo()
            drawn.pop()
        else:
            for direction in self._way_of_drag(cell)[:LONGEST_PULL]:
                source, moves = walk.cell, walk.moves
                is_one_cell = self._step(direction)
                if walk.moves > moves:
                    drawn.append(walk.cell)
                elif walk.moves < moves:  # a step back that was an undo
                    drawn[:] = [walk.cell]
                if not is_one_cell:
                    self._has_slipped = walk.cell not in (source, cell)
                    break

    def _is_bare_step(self) -> bool:
        """Dragging back must not undo a pick-up: a player who fetches a key from a dead end wants to keep it."""
        walk = self._walk
        return walk.moves > 0 and walk.rules.held(walk.state_after(walk.moves - 1)) == walk.held

    def _way_of_drag(self, cell: Cell) -> list[int]:
        """A fast drag skips cells, so this gives the moves in between."""
        walk = self._walk
        down, right = abs(cell[0] - walk.cell[0]), abs(cell[1] - walk.cell[1])
        if cell != walk.cell and not (down and right and (down != right or not walk.rules.diagonals)):
            return [heading(walk.cell, cell, walk.rules.diagonals)] * max(down, right)
        way = plain_way(walk, cell)
        return way if len(way) <= down + right else []

    def mouse_up(self, position: Position, button: int) -> None:
        if not self._drawn:
            self._viewport.mouse_up(position, button)
            return
        is_click = self._over is None
        self.stop()
        if is_click:
            self._act()

    def wheel(self, position: Position, amount: float) -> None:
        self._viewport.wheel(position, amount)
