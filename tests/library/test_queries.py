"""Many searches on one map share its buffers, and must not see each other."""

import pickle
import random
import weakref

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
        reused += solver in level.spares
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


def test_one_end_alone_and_another_order_are_as_on_a_level_with_those_ends():
    level = clew.generate("caves", (70, 70), seed=3)
    path = clew.solve(level, "bfs").path
    for start, exits, order in (path[-9], (), None), (None, (path[7],), None), (None, (path[7],), "RDLU"):
        found = clew.solve(level, "bfs", start=start, exit=exits or None, order=order)
        expected = clew.solve(with_ends(level, start, exits), "bfs", order=order)
        assert (found.figures(), found.path) == (expected.figures(), expected.path) and "bfs" in level.spares


def test_an_answer_outlasts_later_queries_and_the_buffers_go_with_the_level():
    level = clew.generate("caves", (40, 40), seed=3, moves=8)
    path = clew.solve(level, "astar").path
    first = clew.solve(level, "astar", start=path[1], exit=path[5])
    clew.solve(level, "astar", start=path[9], exit=path[6])
    expected = clew.solve(with_ends(level, path[1], (path[5],)), "astar")
    assert (first.cost, first.path, first._repr_html_()) == (expected.cost, expected.path, expected._repr_html_())
    gone = weakref.ref(level)
    del level, path
    assert gone() is None
