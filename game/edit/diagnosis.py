"""What an author needs to know about a level: whether it can be solved, at what cost, and if not, why."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from game.edit.walls import walls_to_remove
from game.maze.level import Cell, Level
from game.maze.problems import Problem, find_problems
from game.maze.rules import Rules
from game.maze.states import KEY_BITS
from game.maze.tiles import BARE, DOORS, EXIT, KEYS, WALL
from game.runs.answer import Answer, flood, solve
from game.runs.diagonals import diagonal_route
from game.runs.flood import Flood
from game.runs.survey import Survey
from game.solvers.cheapest import ASTAR
from game.solvers.registry import SLICE
from game.solvers.storage.marks import GAVE_UP
from game.text import _, ngettext

OPEN = bytes(tile != WALL for tile in range(256))
EIGHT_IF_BARE = bytes(8 * (tile in BARE) for tile in range(256))
BAND = 1 << 16  # tiles counted at a time


@dataclass
class LevelDiagnosis:
    problems: list[Problem] = field(default_factory=list)
    reach: Flood | Survey | None = None  # None for an unfinished level, and past the state limit
    best: Answer | None = None  # None where there is no route
    needs_survey: bool = False  # the traps are still to be counted
    is_undecided: bool = False  # no search could tell whether there is a route

    @property
    def par(self) -> float | None:
        return self.best.cost if self.best else None

    @property
    def traps(self) -> float | None:
        """The share of the reachable states that are traps. If every move can be walked back, it is 0 or 1."""
        if isinstance(self.reach, Survey):
            return self.reach.trap_share
        return float(not self.reach.exits) if self.reach and not self.needs_survey else None


def share_text(share: float) -> str:
    """The share as a percentage. It is never rounded to 0% or to 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def diagnose(level: Level) -> Generator[None, None, LevelDiagnosis]:
    return (yield from add_survey(level, (yield from diagnose_route(level))))


def diagnose_route(level: Level) -> Generator[None, None, LevelDiagnosis]:
    """The quick part of a diagnosis. It leaves out the survey of traps, which can take far longer than finding par."""
    yield from level.prepare()
    if problems := find_problems(level):
        return LevelDiagnosis(problems)
    rules = Rules(level)
    yield
    reach = (yield from flood(rules)) if rules.is_simple else None
    if reach and not reach.exits:
        if level.expects_no_route:
            return LevelDiagnosis([], reach)
        return LevelDiagnosis((yield from _why_no_route(rules, reach)), reach)
    best = yield from solve(rules, "astar")
    if reach or best.route:
        return LevelDiagnosis(_unexpected_route(level), reach, best, needs_survey=not rules.is_reversible)
    if best.status == GAVE_UP:
        del rules, best  # two searches at the limit would not fit in memory
        return (yield from _without_par(level))
    return (yield from _never_won(rules))


def _without_par(level: Level) -> Generator[None, None, LevelDiagnosis]:
    """Past the state limit, a depth-first search may still come upon a route."""
    if not (yield from solve(Rules(level), "dfs")).route:
        return LevelDiagnosis([Problem(_("too many states to tell whether there is a route"))], is_undecided=True)
    return LevelDiagnosis(_unexpected_route(level), best=Answer(ASTAR.search(Rules(level)), counted=False))


def _unexpected_route(level: Level) -> list[Problem]:
    return [Problem(_("there is a route, but the level says '; expect: no-route'"))] * level.expects_no_route


def _never_won(rules: Rules) -> Generator[None, None, LevelDiagnosis]:
    if rules.level.expects_no_route:
        return LevelDiagnosis(needs_survey=True)
    problem = _no_route(_("no way of playing reaches an exit"), next(rules.level.find(EXIT)))
    return LevelDiagnosis([problem, *(yield from _needs_diagonals(rules))], needs_survey=True)


def _needs_diagonals(rules: Rules) -> Generator[None, None, list[Problem]]:
    route = yield from diagonal_route(rules)
    if not route:
        return []
    reason = ngettext(
        "diagonals would give a route of {count:,} move ({flags}, or {settings} in the level)",
        "diagonals would give a route of {count:,} moves ({flags}, or {settings} in the level)",
        route.moves,
        flags=route.flags,
        settings="'; moves: 8', '; corners: cut'" if route.level.cuts_corners else "'; moves: 8'",
    )
    return [_no_route(reason, route.first_diagonal)]


def add_survey(level: Level, diagnosis: LevelDiagnosis) -> Generator[None, None, LevelDiagnosis]:
    if not diagnosis.needs_survey:
        return diagnosis
    survey = Survey(level)
    while not survey.advance(SLICE):
        yield
    return replace(diagnosis, reach=survey if survey.is_complete else None, needs_survey=False)


def _why_no_route(rules: Rules, reach: Flood) -> Generator[None, None, list[Problem]]:
    level, problems = rules.level, []
    lost_coins = [spot for spot in rules.coins if not reach.reached[spot]]
    targets = lost_coins if reach.exit_cells else lost_coins + [rules.spot(cell) for cell in level.exits[:1000]]
    unlocked = yield from flood(Rules(level, held=KEY_BITS))
    if any(unlocked.reached[spot] for spot in targets):  # doors are to blame, at least in part
        for bit, (key, door) in enumerate(zip(KEYS, DOORS, strict=True)):
            if door in level.features and not reach.held >> bit & 1:
                problems += yield from _why_locked(rules, reach, bit, key, door)
    problems += [_no_route(_("this coin is out of reach"), rules.cell_at(spot)) for spot in lost_coins]
    if diagonals := (yield from _needs_diagonals(rules)):
        return problems + diagonals
    if not reach.exit_cells:
        if walls := (yield from walls_to_remove(reach)):
            advice = ngettext(
                "removing {count:,} wall would reach an exit",
                "removing {count:,} walls would reach an exit",
                len(walls),
            )
            problems.append(_no_route(advice, *walls))
        else:
            problems.append(_no_route(_why_no_walls_would_do(level), next(level.find(EXIT))))
    return problems


def _why_no_walls_would_do(level: Level) -> str:
    top, left = level.start
    if level.moves == 2 and all(row < top or col < left for row, col in level.find(EXIT)):
        return _("every exit is above or to the left of the start, and this level moves only down and right")
    return _("doors shut off every exit")


def _no_route(reason: str, *cells: Cell) -> Problem:
    return Problem(reason, cells, is_no_route=True)


def _why_locked(rules: Rules, reach: Flood, bit: int, key: int, door: int) -> Generator[None, None, list[Problem]]:
    level = rules.level
    opened = yield from flood(Rules(level, held=1 << bit))
    met = next((cell for cell in level.find(door) if opened.reached[rules.spot(cell)]), None)
    if met is None:
        return []
    if key not in level.features:
        return [_no_route(_("door {door} has no key {key}", door=chr(door), key=chr(key)), met)]
    if behind := next((cell for cell in level.find(key) if opened.reached[rules.spot(cell)]), None):
        return [_no_route(_("key {key} is behind its own door", key=chr(key)), behind, met)]
    reason = _("key {key} is out of reach, so door {door} stays shut", key=chr(key), door=chr(door))
    return [_no_route(reason, next(level.find(key)), met)]


def dead_ends(level: Level) -> int:
    """Cells of floor or ground with a wall on exactly three sides."""
    tiles, stride, count = level.walled, level.cols + 1, 0
    for first in range(stride, len(tiles) - stride, BAND):
        size = min(BAND, len(tiles) - stride - first)
        # A band of tiles is summed as one big integer, one byte per tile: 8 for plain ground, plus 1 for each open
        # side. So a dead end is 9.
        total = int.from_bytes(tiles[first : first + size].translate(EIGHT_IF_BARE))
        for side in (-stride, stride, -1, 1):
            total += int.from_bytes(tiles[first + side : first + side + size].translate(OPEN))
        count += total.to_bytes(size).count(9)
    return count
