"""Level generators. The same seed always gives the same level.

Start at recipe.py for mazes, and at puzzles.py for puzzles.
"""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
