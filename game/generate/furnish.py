"""What goes into a carved level: ends, locks, coins, portals and costly ground."""

from array import array
from collections.abc import Callable, Generator

from game.base.errors import ClewError
from game.generate.canvas import Canvas, Work
from game.maze.tiles import COIN, DOORS, EXIT, FLOOR, GROUND, KEYS, PORTALS, START, WALL
from game.text import N_, _

TRIES = 12  # how many places are tried in the search for a dead end to hide something in
TOO_SMALL = N_("a level of this size has no room for all that; make it larger, or ask for fewer keys, coins or portals")


class Furnisher:
    """Works on a canvas whose floor is all joined."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.tiles = canvas.tiles
        self.start, self.exit = self.tiles.find(FLOOR), self.tiles.rfind(FLOOR)
        self.tiles[self.start], self.tiles[self.exit] = START, EXIT
        self.zones = bytearray(len(self.tiles))  # how many doors lie between the start and each tile

    def add_doors(self, count: int) -> Work:
        """Each door closes every way to the exit at one distance from the start, and its key lies nearer."""
        widths = [1]  # how many tiles lie at each distance
        distances = yield from self._distances(widths)
        share = distances[self.exit] / (count + 1)
        if share < 2:
            raise ClewError(_(TOO_SMALL))
        slack = int((share - 2) / 3)  # each door goes where the way is narrowest, near its even share of the route
        spans = [range(int(share * number) - slack, int(share * number) + slack + 1) for number in range(1, count + 1)]
        rings = [0, *(min(span, key=widths.__getitem__) for span in spans)]
        for index in range(count):
            yield from self._close_ring(distances, rings[index + 1], index)
        for index in range(count):
            yield from self._hide_key(distances, range(rings[index] + 1, rings[index + 1]), index)

    def _hide_key(self, distances: "array[int]", span: range, index: int) -> Work:
        self.tiles[(yield from self._find(lambda tile: distances[tile] in span))] = KEYS[index]

    def _distances(self, widths: list[int]) -> Generator[None, None, "array[int]"]:
        distances = array("i", [-1]) * len(self.tiles)
        distances[self.start] = distance = 0
        edge = [self.start]
        while edge:
            edge, before, distance = [], edge, distance + 1
            for tile in before:
                for side in self.canvas.sides:
                    if self.tiles[tile + side] != WALL and distances[tile + side] < 0:
                        distances[tile + side] = distance
                        edge.append(tile + side)
            widths.append(len(edge))
            yield
        return distances

    def _close_ring(self, distances: "array[int]", ring: int, index: int) -> Work:
        self.zones[self.exit] = index + 1
        edge = [self.exit]
        while edge:
            edge, before = [], edge
            for tile in (tile + side for tile in before for side in self.canvas.sides):
                if distances[tile] == ring:
                    self.tiles[tile] = DOORS[index]
                elif distances[tile] > ring and self.zones[tile] <= index:
                    self.zones[tile] = index + 1
                    edge.append(tile)
            yield

    def scatter_coins(self, count: int) -> Work:
        for _coin in range(count):
            self.tiles[(yield from self._find(lambda _tile: True))] = COIN

    def pair_portals(self, count: int) -> Work:
        for portal in PORTALS[:count]:
            yield from self._pair(portal)

    def _pair(self, portal: int) -> Work:
        """Both portals of a pair are in the same zone, so a jump cannot skip a door."""
        one = yield from self._find(lambda _tile: True)
        self.tiles[one] = portal
        self.tiles[(yield from self._find(lambda tile: self.zones[tile] == self.zones[one]))] = portal

    def spill_ground(self, share: float) -> Work:
        """Covers that share of the floor with patches of costly ground. Each patch has one cost."""
        canvas, tiles = self.canvas, self.tiles
        left = int(tiles.count(FLOOR) * share)
        while left > 0:
            seed = tiles.find(FLOOR, canvas.random_below(len(tiles)))
            patch, ground = [seed if seed >= 0 else tiles.find(FLOOR)], GROUND[canvas.random_between(1, 8)]
            goal = left - canvas.random_between(3, 14)
            while patch and left > max(goal, 0):
                tile = patch.pop(canvas.random_below(len(patch)))
                if tiles[tile] == FLOOR:
                    tiles[tile] = ground
                    left -= 1
                    patch += [tile + side for side in canvas.sides]
            yield

    def _find(self, fits: Callable[[int], bool]) -> Generator[None, None, int]:
        """A random floor tile for which `fits` is true. It is a dead end if one is found in a few tries."""
        tiles, found = self.tiles, []
        for _try in range(100 * TRIES):
            tile = self.canvas.random_below(len(tiles))
            if tiles[tile] == FLOOR and fits(tile):
                found.append(tile)
                if sum(tiles[tile + side] == WALL for side in self.canvas.sides) == 3 or len(found) == TRIES:
                    break
        if found:
            return found[-1]
        for tile in range(len(tiles)):
            if tiles[tile] == FLOOR and fits(tile):
                return tile
            if tile % 4096 == 0:
                yield
        raise ClewError(_(TOO_SMALL))
