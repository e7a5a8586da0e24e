"""The solvers, their recorded runs, and what can be learnt from running them."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
