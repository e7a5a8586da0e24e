"""The order in which a run first visits the cells, and how far from the start it then is.

A backtracker visits a cell when it pushes it, and any other solver when it pops it. The record is made by a search of
its own, and only grows: any earlier step sees the first so many visits.
"""

from bisect import bisect_right

from game.base.memory import resized, zero_bytes, zeros
from game.maze.states import BLOCKED, UNIT
from game.runs.stops import take_step
from game.solvers.search import CHEAPEST, Search

TONES = 254
BLOCK = 256  # visits


class Visits:
    def __init__(self, search: Search) -> None:
        area = search.rules.area
        self.search = search
        self.is_by_cost = search.pops_first == CHEAPEST  # otherwise a distance counts moves
        self.count = 0
        self.numbers = zeros("i", area)  # by spot, from 1
        self.spots = zeros("i", area)  # these three are by visit
        self.steps = zeros("q", area)
        self.distances = zeros("q", area)  # in UNITs
        self.farthest = zeros("q", area // BLOCK + 2)  # of the visits before each block
        self.depths = zeros("i", 1)  # by state, for a frontier
        self.tones = zero_bytes(area)  # by spot: from 1 for the least to TONES + 1 for `scale`; 0 if not visited
        self.painted = 0  # visits that have a tone
        self.fresh = 0  # visits whose tone uses the current scale
        self.scale = 1
        self.shows_distance = False

    def record(self, until: int) -> None:
        search = self.search
        while search.steps < until:
            if take_step(search) == search.is_path:
                state = search.current
                self._visit(search.rules.spot_of(state), self._distance(state))

    def _distance(self, state: int) -> int:
        search = self.search
        if search.is_path:
            return (search.size - 1) * UNIT
        if self.is_by_cost:
            return search.figures(state)[0]
        if len(self.depths) < search.maze.room:
            self.depths = resized(self.depths, search.maze.room)
        source = search.maze.source(state)
        self.depths[state] = 0 if source == BLOCKED else self.depths[source] + 1
        return self.depths[state] * UNIT

    def _visit(self, spot: int, distance: int) -> None:
        if self.numbers[spot] == 0:
            at = self.count
            self.spots[at], self.steps[at], self.distances[at] = spot, self.search.steps, distance
            self.numbers[spot] = self.count = at + 1
            block = at // BLOCK
            self.farthest[block + 1] = max(self.farthest[block], self.farthest[block + 1], distance)

    def made_by(self, step: int) -> int:
        """How many visits had been made by that step."""
        return bisect_right(self.steps, step, 0, self.count)

    def largest(self, count: int, of_distance: bool) -> int:
        """The largest number or distance among the first `count` visits."""
        if not of_distance:
            return count
        most = self.farthest[count // BLOCK]
        for at in range(count - count % BLOCK, count):
            most = max(most, self.distances[at])
        return most

    def tone(self, value: int) -> int:
        return 1 + int(value / self.scale * TONES)

    def paint(self, count: int, of_distance: bool, budget: int) -> bool:
        """Give the first `count` visits their tones, and the rest none. False if `budget` cells were too few.

        The scale is a power of two, so that a growing run is seldom painted again.
        """
        scale = 1 << int(self.largest(count, of_distance)).bit_length()
        if scale != self.scale or of_distance != self.shows_distance:
            self.scale, self.shows_distance, self.fresh = scale, of_distance, 0
        while self.painted > count and budget > 0:
            self.painted, budget = self.painted - 1, budget - 1
            self.tones[self.spots[self.painted]] = 0
        self.fresh = min(self.fresh, self.painted)
        while self.fresh < count and budget > 0:
            at = self.fresh
            self.tones[self.spots[at]] = self.tone(self.distances[at] if of_distance else at + 1)
            self.fresh, budget = at + 1, budget - 1
        self.painted = max(self.painted, self.fresh)
        return self.painted == count and self.fresh == count
