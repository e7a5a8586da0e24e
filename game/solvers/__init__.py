"""The solvers. Start with backtrack.py."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
