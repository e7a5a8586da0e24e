"""Measures what the puzzle rules do to a level. The figures do not depend on the order in which a solver searches."""

from collections.abc import Generator
from typing import NamedTuple

from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.tiles import ARROWS, FLOOR, GATES, ICE, MINOTAUR, SWITCH
from game.runs.answer import best_route
from game.runs.survey import Survey

PUZZLE_TILES = bytes([ICE, SWITCH, MINOTAUR]) + ARROWS + GATES
AS_FLOOR = bytes.maketrans(PUZZLE_TILES, bytes([FLOOR]) * len(PUZZLE_TILES))
SLICE = 512  # states to survey between yields, which takes about a millisecond in plain Python


class Appraisal(NamedTuple):
    states: int
    par: int = 0  # 0 if there is no route, or if there are too many states
    bare_par: int = 0  # without the puzzle rules
    traps: int = 0
    reached: tuple[bool, ...] = ()  # for each tile


def without_puzzle_rules(level: Level) -> Level:
    return level.with_grid(level.rows, level.cols, level.tiles.translate(AS_FLOOR)).with_setting("thread", None)


def appraise(level: Level, most_states: int) -> Generator[None, None, Appraisal]:
    """The level must be small, and have four moves."""
    rules = Rules(level)
    if rules.is_simple:
        return Appraisal(1)
    survey = Survey(level, most_states)
    while not survey.advance(SLICE):
        yield
    if not (survey.is_complete and survey.winners):
        return Appraisal(min(survey.states, most_states))
    best = yield from best_route(rules)
    bare = yield from best_route(Rules(without_puzzle_rules(level)))
    reached = tuple(survey.reached[rules.spot(divmod(at, level.cols))] == 1 for at in range(len(level.tiles)))
    return Appraisal(survey.states, int(best.cost or 0), int(bare.cost or 0), survey.states - survey.winners, reached)
