"""How much a player must find out to reach par. The size of a level counts for nothing in itself."""

from collections.abc import Generator
from math import dist, log2

from game.edit.best_routes import STATES_A_SLICE, BestRoutes
from game.edit.bypasses import as_floor
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.maze.states import BLOCKED, UNIT
from game.maze.tiles import EXIT, START
from game.runs.answer import solve

DETOUR_BITS = 1  # for seeing that no obvious move will do


def difficulty(bits: float, trap_share: float | None) -> float:
    """Traps make a wrong guess worse, so they count for more where there is more to guess."""
    return round(log2(1 + bits) * (2 + (trap_share or 0)), 1)


def bits_to_find_out(routes: BestRoutes) -> Generator[None, None, float]:
    return (yield from _bits_of_decisions(routes)) + (yield from _bits_of_length(routes))


def _bits_of_length(routes: BestRoutes) -> Generator[None, None, float]:
    """A player first expects the walk that only the walls would allow. The rules can make par much longer."""
    level = routes.rules.level
    special = level.kinds.translate(None, bytes([START, EXIT]))
    if not special:
        return 0
    walk = yield from solve(Rules(as_floor(level, special).with_setting("thread", None)), "astar")
    return log2(1 + max(0, routes.par / UNIT - walk.cost)) if walk.cost else 0


def _bits_of_decisions(routes: BestRoutes) -> Generator[None, None, float]:
    """The bits that a player who heads straight for the goal must be told, along the most obvious best route."""
    rules, directions, estimate = routes.rules, routes.rules.directions(), Estimate(routes.rules, True)
    # Going back to the state before is an undo, and so is not one of the choices.
    behind = {target: state for state, targets in routes.onward.items() for target in targets}
    bits: dict[int, float] = {}
    for state, best in routes.onward.items():
        choices = {rules.neighbour(state, way) for way in directions} - {BLOCKED, behind.get(state, BLOCKED)}
        if len(choices) == len(best) == 1:  # a corridor
            bits[state] = bits[best[0]]
        elif not best or len(choices) == len(best):
            bits[state] = min((bits[target] for target in best), default=0)
        else:
            obvious = _obvious(rules, estimate, state, choices)
            if right := obvious.intersection(best):
                bits[state] = log2(len(obvious) / len(right)) + min(bits[target] for target in right)
            else:
                bits[state] = DETOUR_BITS + log2(len(choices) / len(best)) + min(bits[target] for target in best)
        if len(bits) % (STATES_A_SLICE // 4) == 0:
            yield
    return bits[rules.start]


def _obvious(rules: Rules, estimate: Estimate, state: int, choices: set[int]) -> set[int]:
    """The moves that end nearest to the goal, if walls are ignored. The goal is a coin, until all are taken."""
    coins = [rules.cell_at(spot) for spot, bit in rules.coins.items() if not rules.held(state) & bit]

    def distance(target: int) -> float:
        return min(dist(rules.cell(target), coin) for coin in coins) if coins else estimate.of(target) / UNIT

    distances = {target: distance(target) for target in choices}
    nearest = min(distances.values())
    return {target for target in choices if distances[target] == nearest}
