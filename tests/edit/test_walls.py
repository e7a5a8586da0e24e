import random

from game.base.jobs import finish
from game.edit.walls import walls_to_remove
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import flood
from tests.support import best, for_each, trials


def without(level, walls):
    tiles = bytes(ord(".") if divmod(at, level.cols) in walls else tile for at, tile in enumerate(level.tiles))
    return level.with_grid(level.rows, level.cols, tiles)


def test_check_names_the_wall_before_a_key(clew):
    result = clew("check", "-", stdin=b"##Bd\nEA##\n..DS\n")
    assert ":2:4: no route: removing 1 wall would reach an exit" in result.out


@for_each(trials(150))
def test_the_walls_open_a_route_wherever_any_could(seed):
    rng = random.Random(seed)
    tiles = [*"SE", *rng.choices("abcd", k=4), *rng.choices("ABCD", k=6), *rng.choices("##.", k=8)]
    rng.shuffle(tiles)
    level = Level(4, 5, "".join(tiles).encode())
    walls = finish(walls_to_remove(finish(flood(Rules(level)))))
    if walls is None:
        assert best(without(level, set(level.find(ord("#"))))) is None
    else:
        assert best(without(level, walls)) is not None
        assert (walls == ()) == (best(level) is not None)
