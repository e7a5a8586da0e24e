"""Many searches on one map share its buffers, and must not see each other."""

import pickle
import random

import pytest

import clew
from game.formats.ends import with_ends
from game.solvers.registry import SOLVERS
from tests.support import best


@pytest.mark.parametrize("moves", [4, 8])
def test_each_query_is_as_on_a_level_with_those_ends(moves):
    rng, level = random.Random(moves), clew.generate("caves", (70, 70), seed=moves, weights=0.2, moves=moves)
    cells, reused = [level.start, *level.exits, *level.find(ord("."))], 0
    for attempt in range(150):
        start = rng.choice(cells[: rng.choice([2, len(cells)])])
        near = sorted(cells, key=lambda cell: abs(cell[0] - start[0]) + abs(cell[1] - start[1]))[1:25]
        exits, solver = rng.sample(near, rng.choice([1, 1, 2])), rng.choice(list(SOLVERS))
        reused += "marks" in level.spares
        found, other = (
            clew.solve(level, solver, start=start, exit=exits, max_steps=5000),
            with_ends(level, start, tuple(exits)),
        )
        expected = clew.solve(other, solver, max_steps=5000)
        assert (found.figures(), found.path) == (expected.figures(), expected.path)
        if solver == "astar" and found and attempt < 20:
            assert found.cost == pytest.approx(best(other, "weight"))
        if attempt % 10 == 0:
            assert clew.solve(level, "bfs").path[-1] in level.exits
    assert reused > 40 and pickle.loads(pickle.dumps(level)) == level
