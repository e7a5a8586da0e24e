"""A level from a seed."""

import random

from game.base.errors import ClewError
from game.base.jobs import finish
from game.generate.puzzles import find_puzzle
from game.generate.recipe import ALGORITHMS, Recipe, parse_size
from game.library.arguments import Pair, at_least, integer, move_count, pair, share, text
from game.maze.level import Level
from game.text import _, listed

SEEDS = 1_000_000  # a seed that Clew picks is short enough to type
DEFAULT_SIZE = Recipe.rows, Recipe.cols


def generate(
    algorithm: str | None = None,
    size: Pair | str | None = None,
    *,
    puzzle: str | None = None,
    seed: int | None = None,
    loops: float = 0,
    weights: float = 0,
    portals: int = 0,
    coins: int = 0,
    keys: int = 0,
    moves: int = 4,
) -> Level:
    """The level that `clew generate` makes from the same values. `size` is (rows, cols), in tiles.

    By default it is a 21x31 "backtracker" maze. A `puzzle` takes only a seed.
    """
    if puzzle is None:
        algorithm, size = Recipe.algorithm if algorithm is None else algorithm, DEFAULT_SIZE if size is None else size
        return finish(checked_recipe(algorithm, size, seed, loops, weights, portals, coins, keys, moves).make())
    given = {"algorithm": algorithm is not None, "size": size is not None, "moves": moves != 4}
    extras = {"loops": loops, "weights": weights, "portals": portals, "coins": coins, "keys": keys}
    if unwanted := [name for name, value in (given | extras).items() if value]:
        raise ClewError(_("a puzzle takes only a seed, so leave out: {names}", names=listed(unwanted)))
    return find_puzzle(text("puzzle", puzzle, "ice"), _checked_seed(seed))


def _checked_seed(seed: int | None) -> int:
    return random.randrange(SEEDS) if seed is None else at_least("seed", seed, 0)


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
        names = listed(ALGORITHMS)
        raise ClewError(_("no algorithm is called {name!r}; there are {names}", name=algorithm, names=names))
    rows, cols = parse_size(size) if isinstance(size, str) else pair("size", size, "(21, 41)")
    return Recipe(
        algorithm,
        rows,
        cols,
        seed=_checked_seed(seed),
        loops=share("loops", loops),
        weights=share("weights", weights),
        portals=integer("portals", portals),
        coins=integer("coins", coins),
        keys=integer("keys", keys),
        moves=move_count(moves),
    )
