"""The solvers by name. To add one, write a file like frontier.py and put its name in FILES."""

from importlib import import_module

from game.base.native import is_compiled
from game.solvers.solver import Solver

FILES = (
    "backtrack",
    "frontier",
    "cheapest",
)
SOLVERS: dict[str, Solver] = {
    solver.name: solver for name in FILES for solver in import_module(f"game.solvers.{name}").SOLVERS
}

COMPILED = is_compiled()
SLICE = 8192 if COMPILED else 256  # steps that take well under a millisecond
