"""The rules of movement. The player, the solvers, the editor and the checkers all ask here.

A *spot* numbers a cell in the walled grid, so that a move is an addition and needs no test for the edge.
What is *held* is a set of bits: four for the keys, then one for each coin.
A *state* is a spot and what is held, as one number: `layer * area + spot`. Each set that is met gets the next
layer, so a level with nothing to pick up has one layer, and its states are its spots.
"""

from collections.abc import Sequence

from game.maze.directions import DELTAS, DIAGONAL, JUMP, NOWHERE, STRAIGHT, UP_RIGHT, Order
from game.maze.level import PIECE, Cell, Level
from game.maze.states import BLOCKED, DIAGONAL_UNIT, UNIT
from game.maze.tiles import COIN, DOORS, EXIT, FLOOR, GROUND, KEYS, PORTALS, WALL, entry_cost

ENTRY_COSTS = bytes(entry_cost(tile) for tile in range(256))
KEY_GIVEN = bytes(1 << KEYS.index(tile) if tile in KEYS else 0 for tile in range(256))
KEY_NEEDED = bytes(1 << DOORS.index(tile) if tile in DOORS else 0 for tile in range(256))


class Rules:
    def __init__(self, level: Level, start: Cell | None = None, held: int = 0) -> None:
        """The rules of a playable level, for someone who sets out from `start` with `held`."""
        self.level = level
        self.tiles = level.walled
        self.stride = level.cols + 1
        self.area = len(self.tiles)
        self.offsets = [rows * self.stride + cols for rows, cols in DELTAS]
        self.diagonals = level.moves == 8
        self.coins = {self.spot(cell): 1 << bit for bit, cell in enumerate(level.find(COIN), len(KEYS))}
        self.all_coins = sum(self.coins.values())
        self.twins: dict[int, int] = {}
        for portal in PORTALS:
            if level.features.count(portal) == 2:
                one, other = (self.spot(cell) for cell in level.find(portal))
                self.twins.update({one: other, other: one})
        self.holdings = [held]
        self.layers = {held: 0}
        self.start = self.spot(start or level.start)

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, state: int) -> Cell:
        index = state % self.area - 1
        return index // self.stride - 1, index % self.stride

    def tile(self, state: int) -> int:
        return self.tiles[state % self.area]

    def held(self, state: int) -> int:
        return self.holdings[state // self.area]

    def state(self, spot: int, held: int) -> int:
        if held not in self.layers:
            self.layers[held] = len(self.holdings)
            self.holdings.append(held)
        layer = self.layers[held]
        return layer * self.area + spot

    def directions(self, order: Order = STRAIGHT + DIAGONAL) -> Order:
        """The directions that this level has, in the order that a solver tries them."""
        ways = tuple([way for way in order if self.diagonals or way in STRAIGHT])
        return (*ways, JUMP) if self.twins else ways

    def terrain(self, solid: int, plain: int) -> bytearray:
        """A byte for each spot, which spares a search most of its questions.

        `solid`: no move enters it. `plain`: a move from any side enters it at cost 1, picks up nothing, and is no exit.
        0: ask.
        """
        kinds = {WALL: solid, FLOOR: 0 if self.diagonals else plain}
        marks, table = bytearray(self.area), bytes([kinds.get(tile, 0) for tile in range(256)])
        for first in range(0, self.area, PIECE):
            marks[first : first + PIECE] = self.tiles[first : first + PIECE].translate(table)
        return marks

    def is_open(self, spot: int, held: int) -> bool:
        tile = self.tiles[spot]
        return tile != WALL and KEY_NEEDED[tile] & ~held == 0

    def pickup(self, spot: int) -> int:
        """The bit of the key or coin that lies here, or 0."""
        tile = self.tiles[spot]
        if tile == COIN:
            return self.coins[spot]
        return KEY_GIVEN[tile]

    def step(self, spot: int, held: int, direction: int) -> int:
        """The spot that one move leads to, or BLOCKED."""
        if direction == JUMP:
            if self.tiles[spot] == FLOOR or spot not in self.twins:
                return BLOCKED
            return self.twins[spot]
        target = spot + self.offsets[direction]
        if direction >= UP_RIGHT:
            above_or_below = spot + self.stride if target > spot else spot - self.stride
            if self.stride == 2 or not self.diagonals:  # a single column has no diagonals
                return BLOCKED
            if not self.is_open(above_or_below, held) or not self.is_open(spot + target - above_or_below, held):
                return BLOCKED
        return target if self.is_open(target, held) else BLOCKED

    def play(self, state: int, direction: int) -> int:
        """The state that one move leads to, or BLOCKED."""
        spot = state % self.area
        held = self.held(state)
        target = self.step(spot, held, direction)
        if target == BLOCKED:
            return BLOCKED
        if self.pickup(target) & ~held:
            return self.state(target, held | self.pickup(target))
        return state - spot + target

    def move(self, state: int, direction: int) -> int:
        """`play` for solvers: quicker, and with no jump to a twin that an ordinary move reaches."""
        if direction < UP_RIGHT:
            target = state + self.offsets[direction]
            tile = self.tiles[target if target < self.area else target % self.area]
            if tile == WALL:
                return BLOCKED
            if tile == FLOOR:
                return target
        target = self.play(state, direction)
        if direction == JUMP and target != BLOCKED and self.direction_to(state, target) != JUMP:
            return BLOCKED
        return target

    def direction_to(self, state: int, target: int) -> int:
        """The move from one state to another, or NOWHERE if there is none."""
        gap = target % self.area - state % self.area
        for direction in range(JUMP):
            if self.offsets[direction] == gap and self.move(state, direction) == target:
                return direction
        return JUMP if self.play(state, JUMP) == target else NOWHERE

    def before(self, state: int, direction: int, picked_up: bool) -> int:
        """The state from which a move in `direction` led here."""
        if direction == JUMP:
            return self.play(state, JUMP)
        if picked_up:
            spot = state % self.area
            return self.state(spot - self.offsets[direction], self.held(state) & ~self.pickup(spot))
        return state - self.offsets[direction]

    def is_exit(self, state: int) -> bool:
        if self.tiles[state if state < self.area else state % self.area] != EXIT:
            return False
        return self.held(state) & self.all_coins == self.all_coins

    def cost(self, target: int, direction: int) -> int:
        """The cost, in UNITs, of the move that enters `target`."""
        if direction == JUMP:
            return UNIT
        if direction < UP_RIGHT:
            return ENTRY_COSTS[self.tile(target)] * UNIT
        if self.twins and self.twins.get(target % self.area) == target % self.area - self.offsets[direction]:
            return UNIT  # the jump takes the place of a move to the twin
        return ENTRY_COSTS[self.tile(target)] * DIAGONAL_UNIT

    def route_cost(self, route: Sequence[int]) -> int:
        """The cost, in UNITs, of walking a list of states."""
        states = route
        if not self.diagonals and set(GROUND).isdisjoint(self.level.kinds):
            return (len(states) - 1) * UNIT
        total = 0
        for index in range(1, len(states)):
            total += self.cost(states[index], self.direction_to(states[index - 1], states[index]))
        return total
