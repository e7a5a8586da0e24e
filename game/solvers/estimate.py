"""The goals that A* measures its distance to."""

from itertools import islice

from game.maze.rules import Rules
from game.maze.states import UNIT
from game.maze.tiles import EXIT

MOST_EXITS = 16  # past this many, the estimate is to the box around them all, to keep each push quick

Goal = tuple[int, int, int, int, int]  # top, left, bottom, right, and the least cost from there to an exit


def exit_goals(rules: Rules) -> list[Goal]:
    level = rules.level
    exits = list(islice(level.find(EXIT), MOST_EXITS + 1))
    if len(exits) <= MOST_EXITS:
        return [(row, col, row, col, 0) for row, col in exits]
    top, bottom = exits[0][0], level.tiles.rfind(EXIT) // level.cols
    rows = [line for line in map(level.row, range(top, bottom + 1)) if EXIT in line]
    return [(top, min(line.find(EXIT) for line in rows), bottom, max(line.rfind(EXIT) for line in rows), 0)]


def portal_goal(rules: Rules, portal: int, estimate_from_twin: int) -> Goal:
    row, col = rules.cell(portal)
    return row, col, row, col, UNIT + estimate_from_twin
