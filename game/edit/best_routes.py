"""All the routes at par, kept as a graph, so that they can be counted and compared without listing them."""

from array import array
from collections.abc import Generator
from heapq import heappop, heappush
from math import inf

from game.maze.directions import JUMP
from game.maze.estimate import Estimate
from game.maze.rules import Rules
from game.maze.states import BLOCKED

MOST_STATES = 50_000  # that one search may meet
STATES_A_SLICE = 128


class BestRoutes:
    def __init__(self, rules: Rules, par: float, states_met: int, explored: list[int]) -> None:
        self.rules = rules
        self.par = par  # in UNITs, and infinite if there is no route
        self.states_met = states_met
        self.explored = explored  # the states whose moves were tried. No route within par passes through any other
        # For each state on a best route, the states that such a route goes to next. The start comes last.
        self.onward: dict[int, list[int]] = {}
        self.counts: dict[int, int] = {}  # the number of best routes from each of those states

    @property
    def count(self) -> int:
        return self.counts.get(self.rules.start, 0)

    def route(self, number: int) -> "array[int]":
        """The states of one route. Routes are numbered from 0."""
        states = array("i", [self.rules.start])
        while targets := self.onward[states[-1]]:
            for target in targets:
                if number < self.counts[target]:
                    break
                number -= self.counts[target]
            states.append(target)
        return states

    def next_by_spot(self, state: int) -> dict[int, int]:
        return {self.rules.spot_of(target): target for target in self.onward[state]}


def find_best_routes(
    rules: Rules, most_cost: float = inf, avoided: bytes = b""
) -> Generator[None, None, BestRoutes | None]:
    """A* that goes on until it has every route at par. It returns None if there are too many states.

    It finds no route that costs more than `most_cost`, or that enters one of the `avoided` tiles.
    """
    estimate, directions = Estimate(rules, True).of, rules.directions()
    costs = {rules.start: 0}
    sources: dict[int, list[int]] = {rules.start: []}
    waiting, wins, explored = [(0, 0, rules.start)], [], []
    while waiting and waiting[0][0] <= most_cost:
        _bound, cost, state = heappop(waiting)
        if cost > costs[state]:
            continue
        if rules.is_exit(state):
            most_cost = cost
            wins.append(state)
            continue
        for direction in directions:
            target = rules.neighbour(state, direction)
            if target == BLOCKED or (known := costs.get(target, inf)) <= cost:
                continue
            if avoided and any(rules.tiles[spot] in avoided for spot in rules.spots_entered(state, direction)):
                continue
            total = cost + rules.cost(state, direction)
            if total < known:
                costs[target], sources[target] = total, [state]
                heappush(waiting, (total + estimate(target), total, target))
            elif total == known:
                sources[target].append(state)
        explored.append(state)
        if len(explored) % STATES_A_SLICE == 0:
            if len(costs) > MOST_STATES or rules.is_full():
                return None
            yield
    routes = BestRoutes(rules, most_cost if wins else inf, len(costs), explored)
    yield from _count_back(routes, wins, costs, sources)
    return routes


def _count_back(
    routes: BestRoutes, wins: list[int], costs: dict[int, int], sources: dict[int, list[int]]
) -> Generator[None, None, None]:
    """Goes back from the wins, the costliest state first, so that each count is a sum of counts already known."""
    onward: dict[int, list[int]] = {win: [] for win in wins}
    waiting, counts = sorted((-costs[win], win) for win in wins), routes.counts
    while waiting:
        state = heappop(waiting)[1]
        targets = routes.onward[state] = onward[state]
        counts[state] = counts[targets[0]] if len(targets) == 1 else sum(counts[each] for each in targets) or 1
        for source in sources[state]:
            if source not in onward:
                onward[source] = []
                heappush(waiting, (-costs[source], source))
            onward[source].append(state)
        if len(counts) % STATES_A_SLICE == 0:
            yield


def has_same_routes(routes: BestRoutes, other_rules: Rules) -> Generator[None, None, bool | None]:
    """Whether other rules, on a grid of the same size, give the same par by the same moves. None if it cannot tell."""
    if routes.count and not (yield from _can_follow(routes, other_rules)):
        return False
    other = yield from find_best_routes(other_rules, routes.par)
    if other is None:
        return None
    if (other.par, other.count) != (routes.par, routes.count):
        return False
    waiting = [(routes.rules.start, other_rules.start)] if routes.count else []
    seen = set(waiting)
    while waiting:
        state, other_state = waiting.pop()
        ours, theirs = routes.next_by_spot(state), other.next_by_spot(other_state)
        if ours.keys() != theirs.keys():
            return False
        for pair in {(ours[spot], theirs[spot]) for spot in ours} - seen:
            seen.add(pair)
            waiting.append(pair)
            if len(seen) % STATES_A_SLICE == 0:
                yield
    return True


def _can_follow(routes: BestRoutes, other_rules: Rules) -> Generator[None, None, bool]:
    """Whether the first route can still be walked. If it cannot, no search is needed."""
    rules, state, other_state, moves = routes.rules, routes.rules.start, other_rules.start, 0
    while targets := routes.onward[state]:
        direction, state = rules.direction_to(state, targets[0]), targets[0]
        for way in (direction, JUMP):  # a slide from a portal to its twin counts as the jump, which needs no ice
            onward = other_rules.move(other_state, way)
            if onward != BLOCKED and other_rules.spot_of(onward) == rules.spot_of(state):
                break
        else:
            return False
        other_state = onward
        if (moves := moves + 1) % STATES_A_SLICE == 0:
            yield
    return True
