"""A route as evidence: a reading that has one is more likely to be what was meant."""

from game.base.jobs import finish
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.runs.answer import solve


def fewest_moves(level: Level) -> int | None:
    """None if there is no route, or the level cannot be played."""
    return None if find_problems(level) else finish(solve(Rules(level), "bfs")).moves
