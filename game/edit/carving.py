"""A generator at work, slowly enough to watch."""

from math import inf
from time import perf_counter

from game.base.task import Task
from game.generate.puzzles import PuzzleRecipe
from game.generate.recipe import Recipe
from game.maze.level import Level

SECONDS = 2.5  # after this time, the generator runs at full speed


def _slices(recipe: Recipe | PuzzleRecipe) -> float:
    """Roughly how many times the recipe's job yields."""
    if isinstance(recipe, PuzzleRecipe):
        return 3000
    cells = recipe.rows * recipe.cols
    return {"rooms": cells / 40, "caves": 8 * recipe.rows}.get(recipe.algorithm, cells / 4)


class Carving:
    def __init__(self, recipe: Recipe | PuzzleRecipe) -> None:
        self.canvas = recipe.canvas()
        # Gives the board the size to draw.
        self.frame = Level(self.canvas.rows, self.canvas.cols, bytes(self.canvas.tiles))
        self.task = Task(recipe.make(self.canvas))
        self.changes = 0
        self._is_puzzle = isinstance(recipe, PuzzleRecipe)
        self._pace, self._due, self._elapsed = _slices(recipe) / SECONDS, 0.0, 0.0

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
        level = old.with_grid(new.rows, new.cols, new.tiles)
        for name in ("generated", "expect", *(("moves", "scenery") if self._is_puzzle else ())):
            level = level.with_setting(name, new.settings.get(name))
        # A maze with keys may have no route under a tight thread.
        if new.thread != old.thread:
            level = level.with_setting("thread", new.settings.get("thread"))
        return level
