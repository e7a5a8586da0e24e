"""A generator at work, slowly enough to watch."""

from math import inf
from time import perf_counter

from game.base.task import Task
from game.generate.recipe import Recipe
from game.maze.level import Level

SECONDS = 2.5  # after this long it goes as fast as it can


class Carving:
    def __init__(self, recipe: Recipe) -> None:
        self.canvas = recipe.canvas()
        self.frame = Level(recipe.rows, recipe.cols, bytes(self.canvas.tiles))  # its size, for drawing the canvas
        self.task = Task(recipe.make(self.canvas))
        self.changes = 0
        cells = recipe.rows * recipe.cols
        slices = {"rooms": cells / 40, "caves": 8 * recipe.rows}.get(recipe.algorithm, cells / 4)
        self._pace, self._due, self._elapsed = slices / SECONDS, 0.0, 0.0

    def update(self, seconds: float, deadline: float) -> None:
        self._elapsed += seconds
        self._due += self._pace * seconds if self._elapsed < SECONDS else inf
        while self._due >= 1 and not self.task.work(0):
            self._due -= 1
            self.changes += 1
            if perf_counter() > deadline:
                break

    def result_for(self, old: Level) -> Level | None:
        """The new level once it is made, with the comments and the title of the one that it replaces."""
        new = self.task.result
        if new is None:
            return None
        level = old.with_grid(new.rows, new.cols, new.tiles).with_setting("generated", new.settings["generated"])
        return level.with_setting("expect", None)
