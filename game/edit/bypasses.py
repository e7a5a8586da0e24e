"""What a level could do without: single tiles that change nothing, and rules that a player can get round."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from game.base.words import cost_text
from game.edit.best_routes import STATES_A_SLICE, BestRoutes, find_best_routes, has_same_routes
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.maze.tiles import ARROWS, COIN, DOORS, EXIT, FLOOR, GATES, GROUND, ICE, MINOTAUR, PORTALS, START, SWITCH
from game.text import N_, _

MOST_CELLS = 10_000  # each trial copies the level
MOST_WORK = 500_000  # special tiles times states


class OptionalRule(NamedTuple):
    name: str  # for `check --json`
    words: str
    without: Level  # the level if it did not have this rule
    used: bytes = b""  # the tiles that a route enters if it makes use of the rule
    adds_moves: bool = False  # whether it is a setting that allows what could not be done before


class Bypass(NamedTuple):
    rule: OptionalRule
    kind: str  # "no-effect", "best-route", "win" or "unknown"
    cost: float | None = None  # of the cheapest win that does without the rule

    @property
    def message(self) -> str:
        rule, cost = _(self.rule.words), cost_text(self.cost or 0)
        if self.kind == "no-effect" and self.rule.name == "solid":
            return _("A tight thread would do: the best routes are the same with one.")
        if self.kind == "no-effect":
            return _("The best routes are the same without {rule}.", rule=rule)
        if self.kind == "unknown":
            return _("There are too many states to tell whether it can be won without {rule}.", rule=rule)
        if self.rule.name == "solid":
            return _("A tight thread would do: with one, it can be won at a cost of {cost}.", cost=cost)
        if self.kind == "best-route":
            return _("Par can be reached without using {rule}.", rule=rule)
        return _("It can be won without using {rule}, at a cost of {cost}.", rule=rule, cost=cost)


TILE_RULES = (  # the name, the words, the tiles, and those of them that a route can make use of
    ("ice", N_("the ice"), bytes([ICE]), bytes([ICE])),
    ("arrows", N_("the arrows"), ARROWS, ARROWS),
    ("gates", N_("the switches"), GATES + bytes([SWITCH]), bytes([SWITCH])),
    ("doors", N_("the doors"), DOORS, DOORS),
    ("portals", N_("the portals"), PORTALS, PORTALS),
    ("coins", N_("the coins"), bytes([COIN]), b""),
    ("ground", N_("the costly ground"), GROUND, b""),
    ("minotaur", N_("the Minotaur"), bytes([MINOTAUR]), b""),
)


def as_floor(level: Level, tiles: bytes) -> Level:
    floored = level.tiles.translate(bytes.maketrans(tiles, bytes([FLOOR]) * len(tiles)))
    return Level(level.rows, level.cols, floored, level.comments)


def _optional_rules(level: Level) -> Iterator[OptionalRule]:
    for name, words, tiles, used in TILE_RULES:
        if any(tile in level.kinds for tile in tiles):
            yield OptionalRule(name, words, as_floor(level, tiles), used)
    if level.has_solid_thread:
        yield OptionalRule("solid", N_("the solid thread"), level.with_setting("thread", "tight"), adds_moves=True)
    elif level.has_tight_thread:
        yield OptionalRule("tight", N_("the tight thread"), level.with_setting("thread", None))
    if level.moves == 2:
        yield OptionalRule("two-moves", N_("the limit of two moves"), level.with_setting("moves", None))
    if level.moves == 8:
        yield OptionalRule("diagonals", N_("the diagonals"), level.with_setting("moves", None), adds_moves=True)
        if level.cuts_corners:
            yield OptionalRule("corners", N_("corner cutting"), level.with_setting("corners", None), adds_moves=True)


def find_bypasses(routes: BestRoutes) -> Generator[None, None, list[Bypass] | None]:
    """It returns None on a large level."""
    level, bypasses = routes.rules.level, []
    if len(level.tiles) > MOST_CELLS:
        return None
    for rule in _optional_rules(level):
        if bypass := (yield from _bypass(routes, rule)):
            bypasses.append(bypass)
        yield
    return bypasses


def _bypass(routes: BestRoutes, rule: OptionalRule) -> Generator[None, None, Bypass | None]:
    if (yield from has_same_routes(routes, Rules(rule.without))):
        return Bypass(rule, "no-effect", plain_cost(int(routes.par)))
    if not (rule.used or rule.adds_moves):
        return None
    around = yield from find_best_routes(Rules(routes.rules.level if rule.used else rule.without), avoided=rule.used)
    if around is None:
        return Bypass(rule, "unknown")
    kind = "best-route" if around.par <= routes.par else "win"
    return Bypass(rule, kind, plain_cost(int(around.par))) if around.count else None


def find_idle_cells(routes: BestRoutes) -> Generator[None, None, list[Cell] | None]:
    """The special tiles that can each be floor with no change to the best routes. It returns None on a large level."""
    level, idle = routes.rules.level, []
    special = [tile for tile in level.kinds if tile not in (START, EXIT)]
    trials = sum(map(level.count, special))
    if trials and (len(level.tiles) > MOST_CELLS or trials * routes.states_met > MOST_WORK):
        return None
    unused_ice = yield from _ice_never_slid_over(routes)
    for cell in sorted(cell for tile in special for cell in level.find(tile)):
        is_idle = cell in unused_ice or (yield from has_same_routes(routes, Rules(_without_tile(level, cell))))
        if is_idle is None:
            return None
        if is_idle:
            idle.append(cell)
        yield
    return idle


def _ice_never_slid_over(routes: BestRoutes) -> Generator[None, None, set[Cell]]:
    """Ice differs from floor only to a move that slides on past it, so these cells are idle with no need of a search.

    Refused moves count too, since floor could stop a slide before it meets the thread or the Minotaur.
    """
    rules, directions = routes.rules, routes.rules.directions()
    if ICE not in rules.level.kinds or rules.twins:  # a slide from a portal to its twin is recorded as the jump
        return set()
    slid_over: set[int] = set()
    for count, state in enumerate(routes.explored, 1):
        for direction in directions:
            slid_over.update(rules.spots_entered(state, direction)[:-1])
        if count % STATES_A_SLICE == 0:
            yield
    return {cell for cell in rules.level.find(ICE) if rules.spot(cell) not in slid_over}


def _without_tile(level: Level, cell: Cell) -> Level:
    """A portal takes its twin with it."""
    at = cell[0] * level.cols + cell[1]
    if level.tiles[at] in PORTALS:
        return as_floor(level, level.tiles[at : at + 1])
    return Level(level.rows, level.cols, level.tiles[:at] + bytes([FLOOR]) + level.tiles[at + 1 :], level.comments)
