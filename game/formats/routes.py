"""A route as evidence: a reading that has one is more likely to be what was meant."""

from game.base.jobs import finish
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.runs.answer import solve
from game.runs.diagonals import DiagonalRoute, diagonal_route, has_corner_to_cut


def fewest_moves(level: Level) -> int | None:
    """Returns the length of the shortest route, or None if there is no route or the level cannot be played."""
    return None if find_problems(level) else finish(solve(Rules(level), "bfs")).moves


def only_diagonal_route(level: Level) -> DiagonalRoute | None:
    """Returns the diagonal route of a level that has no `moves` setting and no route without diagonals."""
    if "moves" in level.settings or level.expects_no_route or not finish(has_corner_to_cut(level)):
        return None
    return None if find_problems(level) or fewest_moves(level) else finish(diagonal_route(Rules(level)))
