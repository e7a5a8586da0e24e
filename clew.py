"""Clew as a library: read or generate a maze, solve it, follow a solver step by step, and share levels as a game.

>>> import clew
>>> clew.solve(clew.parse(["S.#", "#.E"]), "bfs").path
[(0, 0), (0, 1), (1, 1), (1, 2)]
"""

from game import __version__
from game.base.errors import ClewError
from game.formats.source import LevelError
from game.library.generating import generate
from game.library.limits import GaveUpError
from game.library.notebook import level_picture
from game.library.reading import load, parse
from game.library.sharing import export_game
from game.library.solution import Route, Solution
from game.library.solving import solve, steps
from game.library.stepping import Step
from game.maze.level import Cell, Level

__all__ = [
    "Cell",
    "ClewError",
    "GaveUpError",
    "Level",
    "LevelError",
    "Route",
    "Solution",
    "Step",
    "__version__",
    "export_game",
    "generate",
    "load",
    "parse",
    "solve",
    "steps",
]

# Jupyter shows this. It is added here because the code that defines a level knows nothing of drawing.
Level._repr_png_ = level_picture  # type: ignore[attr-defined]
