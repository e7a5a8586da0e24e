"""Smooth movement from cell to cell."""

from math import dist, exp

from game.maze.level import Cell
from game.view.board.scene import BoardPoint, Scene

GLIDE = 26  # how fast the agent closes in on its cell, per second


class Glide:
    """Where the agent is drawn, on its way to the cell that it is in."""

    def __init__(self, cell: Cell) -> None:
        self.cell = self.came_from = cell
        self.place: BoardPoint = cell

    @property
    def is_moving(self) -> bool:
        return self.place != self.cell

    def head_for(self, cell: Cell, at_once: bool, slides: bool = False) -> None:
        """Starts moving to the cell. If the cell is not a neighbour, the agent jumps there, unless it `slides`."""
        if cell != self.cell:
            is_far = dist(cell, self.cell) > 1.5 and not slides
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

    def add_to(self, scene: Scene, is_laying: bool) -> None:
        """Put the agent in the scene, with the thread stretching to it or winding in after it."""
        scene.agent = self.place
        if self.is_moving:
            scene.tether, scene.hidden = (self.came_from, ((self.cell, 0),)) if is_laying else (self.cell, ())
