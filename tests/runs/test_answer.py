from game.base.jobs import finish
from game.maze.level import PIECE, Level
from game.maze.rules import Rules
from game.runs.answer import solve


def test_a_large_levels_marks_are_made_in_slices_and_serve_one_search():
    rules = Rules(Level.from_rows("S.E".ljust(1000, "#"), *["#" * 1000] * 1100))
    assert len(list(solve(rules))) > rules.area // PIECE == 8
    assert not rules.level.spares
    assert finish(solve(rules, "bfs")).path == [(0, 0), (0, 1), (0, 2)]
