"""A level from a seed."""

import random

from game.base.errors import ClewError
from game.base.jobs import finish
from game.generate.recipe import ALGORITHMS, Recipe, parse_size
from game.library.arguments import Pair, at_least, integer, move_count, pair, share, text
from game.maze.level import Level
from game.text import _

SEEDS = 1_000_000  # a seed that Clew picks is short enough to type


def generate(
    algorithm: str = "backtracker",
    size: Pair | str = (21, 31),
    *,
    seed: int | None = None,
    loops: float = 0,
    weights: float = 0,
    portals: int = 0,
    coins: int = 0,
    keys: int = 0,
    moves: int = 4,
) -> Level:
    """The level that `clew generate` makes from the same values. `size` is (rows, cols), in tiles."""
    return finish(checked_recipe(algorithm, size, seed, loops, weights, portals, coins, keys, moves).make())


def checked_recipe(
    algorithm: str,
    size: Pair | str,
    seed: int | None,
    loops: float,
    weights: float,
    portals: int,
    coins: int,
    keys: int,
    moves: int,
) -> Recipe:
    if text("algorithm", algorithm, "prim") not in ALGORITHMS:
        names = ", ".join(ALGORITHMS)
        raise ClewError(_("no algorithm is called {name!r}; there are {names}", name=algorithm, names=names))
    rows, cols = parse_size(size) if isinstance(size, str) else pair("size", size, "(21, 41)")
    return Recipe(
        algorithm,
        rows,
        cols,
        seed=random.randrange(SEEDS) if seed is None else at_least("seed", seed, 0),
        loops=share("loops", loops),
        weights=share("weights", weights),
        portals=integer("portals", portals),
        coins=integer("coins", coins),
        keys=integer("keys", keys),
        moves=move_count(moves),
    )
