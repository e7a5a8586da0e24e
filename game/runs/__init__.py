"""Running a solver: its answer, the reason for each step, going to any step, and what can be reached."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
