import pytest

from game.maze.level import Level
from game.maze.rules import Rules
from game.solvers.registry import SOLVERS


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_route_from_plain_floor_begins_there(solver):
    rules = Rules(Level.from_rows("S....E"), start=(0, 3))
    search = SOLVERS[solver].search(rules)
    search.advance(100)
    assert [rules.cell(state) for state in search.route()] == [(0, 3), (0, 4), (0, 5)]
