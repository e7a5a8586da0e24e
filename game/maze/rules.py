"""The rules of movement. The player, the solvers, the editor and the checkers all ask here.

A *spot* numbers a cell in the walled grid, so that a move is an addition and needs no test for the edge.
A *state* is a spot and what is held, as one number. On a simple level (see `Effect.is_simple`) that number is
`layer * area + spot`, with a layer for each set of things held; so with nothing to pick up, states are spots.
Any other level numbers its states as it meets them.
"""

from array import array
from collections.abc import Hashable, Sequence

from game.maze.directions import DELTAS, DIAGONAL, JUMP, NOWHERE, STRAIGHT, UP_RIGHT, Order
from game.maze.level import PIECE, Cell, Level
from game.maze.refusals import A_WALL, NO_DIAGONALS, NO_PORTAL, THE_EDGE, TIGHT_CORNER, TOO_FAR, Refusal
from game.maze.states import BLOCKED, COIN_BITS, DIAGONAL_UNIT, KEY_BITS, UNIT, keys_held
from game.maze.tiles import COIN, EXIT, FLOOR, KEYS, PORTALS, TILES, WALL

ENTRY_COSTS = bytes([TILES[code].cost if code in TILES else 1 for code in range(256)])
EFFECTS = [TILES[code].effect if code in TILES else None for code in range(256)]


class Move:
    """A legal move: the state that it leads to, its cost in UNITs, and the spots that it enters on the way."""

    def __init__(self, direction: int, state: int, cost: int, spots: list[int]) -> None:
        self.direction = direction
        self.state = state
        self.cost = cost
        self.spots = spots


class Rules:
    def __init__(self, level: Level, start: Cell | None = None, held: int = 0) -> None:
        """The rules of a playable level, for someone who sets out from `start` with `held`."""
        self.level = level
        self.tiles = level.walled
        self.stride = level.cols + 1
        self.area = len(self.tiles)
        self.offsets = [rows * self.stride + cols for rows, cols in DELTAS]
        self.diagonals = level.moves == 8
        effects = [EFFECTS[tile] for tile in level.kinds if EFFECTS[tile]]
        self.is_simple = all([effect.is_simple for effect in effects if effect])  # noqa: C419  (compiles better)
        self.has_situations = level.has_pickups or not self.is_simple  # whether a state is more than a cell
        self.costs_vary = self.diagonals or not self.is_simple or max(level.kinds.translate(ENTRY_COSTS), default=1) > 1
        self.coins: dict[int, int] = {}  # each one's spot, and its bit
        if COIN in level.kinds:
            self.coins = {self.spot(cell): 1 << bit for bit, cell in enumerate(level.find(COIN), len(KEYS))}
        self.all_coins = sum(self.coins.values())
        self.twins: dict[int, int] = {}
        for portal in PORTALS:
            if portal in level.kinds and level.features.count(portal) == 2:
                one, other = [self.spot(cell) for cell in level.find(portal)]
                self.twins.update({one: other, other: one})
        self._numbers: dict[int, int] = {}  # of the layers of a simple level, or else of the states
        self._holdings: list[int] = []  # by that number
        self._spots: list[int] = []
        self._sources: dict[int, set[int]] = {}
        self._refusal, self._cost = A_WALL, 0  # of the move that was last tried
        self.start = self.state(self.spot(start or level.start), held)

    def starting_at(self, state: int) -> "Rules":
        return Rules(self.level, self.cell(state), self.held(state))

    # Cells, spots and states

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell_at(self, spot: int) -> Cell:
        return (spot - 1) // self.stride - 1, (spot - 1) % self.stride

    def state(self, spot: int, held: int) -> int:
        key = held if self.is_simple else held * self.area + spot
        if key not in self._numbers:
            self._numbers[key] = len(self._holdings)
            self._holdings.append(held)
            self._spots.append(spot)
        number = self._numbers[key]
        return number * self.area + spot if self.is_simple else number

    def spot_of(self, state: int) -> int:
        if not self.is_simple:
            return self._spots[state]
        return state if state < self.area else state % self.area

    def cell(self, state: int) -> Cell:
        return self.cell_at(self.spot_of(state))

    def tile(self, state: int) -> int:
        return self.tiles[self.spot_of(state)]

    def held(self, state: int) -> int:
        return self._holdings[state // self.area if self.is_simple else state]

    def situation(self, state: int) -> frozenset[Hashable]:
        """All of a state but its cell: keys by letter, coins by cell, and a number for anything else."""
        held = self.held(state)
        coins = [self.cell_at(spot) for spot, bit in self.coins.items() if held & bit]
        rest = held & ~(KEY_BITS | COIN_BITS)
        return frozenset([*keys_held(held), *coins, *([rest] if rest else [])])

    def is_exit(self, state: int) -> bool:
        return self.tile(state) == EXIT and self.held(state) & self.all_coins == self.all_coins

    def held_after(self, spot: int, held: int) -> int:
        """What is held once the spot has been entered."""
        effect = EFFECTS[self.tiles[spot]]
        return held if effect is None else effect.held_after(held, self.coins.get(spot, 0))

    def is_dormant(self, spot: int, held: int) -> bool:
        """Whether the tile has nothing to do just now: a thing that is taken, an open door, an exit that waits."""
        if self.tiles[spot] == EXIT:
            return held & self.all_coins != self.all_coins
        effect = EFFECTS[self.tiles[spot]]
        return effect is not None and effect.is_dormant(held, self.coins.get(spot, 0))

    # Moving

    def directions(self, order: Order = STRAIGHT + DIAGONAL) -> Order:
        """The directions that this level has, in the order that a solver tries them."""
        ways = tuple([way for way in order if self.diagonals or way in STRAIGHT])
        return (*ways, JUMP) if self.twins else ways

    def move(self, state: int, direction: int) -> int:
        """The state that one move leads to, or BLOCKED."""
        return self._travel(state, direction, None)

    def neighbour(self, state: int, direction: int) -> int:
        """`move` for solvers: with no jump to a twin that another move reaches, so no neighbour comes twice."""
        if direction < UP_RIGHT and self.is_simple:
            tile = self.tiles[self.spot_of(state) + self.offsets[direction]]
            if tile == WALL:
                return BLOCKED
            if EFFECTS[tile] is None:
                return state + self.offsets[direction]
        target = self.move(state, direction)
        if direction == JUMP and target != BLOCKED and self.direction_to(state, target) != JUMP:
            return BLOCKED
        return target

    def attempt(self, state: int, direction: int) -> Move | Refusal:
        """`move`, with all that there is to know about it."""
        spots: list[int] = []
        target = self._travel(state, direction, spots)
        if target != BLOCKED:
            return Move(direction, target, self._cost, spots)
        if self._refusal is A_WALL:
            (row, col), (down, right) = self.cell(state), DELTAS[direction]
            return A_WALL if (row + down, col + right) in self.level else THE_EDGE
        return self._refusal

    def attempt_toward(self, state: int, cell: Cell) -> Move | Refusal:
        """The move that ends on `cell`, or why there is none."""
        if cell not in self.level:
            return THE_EDGE
        row, col = self.cell(state)
        delta = cell[0] - row, cell[1] - col
        beside = [DELTAS.index(delta)] if delta in DELTAS else []
        for direction in (*beside, *self.directions()):
            move = self.attempt(state, direction)
            if isinstance(move, Move) and self.cell(move.state) == cell:
                return move
        refusal = self.attempt(state, beside[0]) if beside else TOO_FAR
        return refusal if isinstance(refusal, Refusal) else TOO_FAR

    def _travel(self, state: int, direction: int, spots: list[int] | None) -> int:
        """Every move is made here. It leaves its cost or its refusal behind, and adds what it enters to `spots`."""
        source, held = self.spot_of(state), self.held(state)
        spot, after, cost = self.next_spot(source, held, direction), held, 0
        if spot == BLOCKED:
            return BLOCKED
        while True:
            after = self.held_after(spot, after)
            cost += ENTRY_COSTS[self.tiles[spot]]
            if spots is not None:
                spots.append(spot)
            effect = EFFECTS[self.tiles[spot]]
            onward = self.next_spot(spot, after, direction) if effect is not None and effect.slides else BLOCKED
            if onward == BLOCKED:
                break
            spot = onward
        self._cost = cost * (UNIT if direction < UP_RIGHT else DIAGONAL_UNIT)
        if self.tiles[source] == self.tiles[spot] and source in self.twins:
            self._cost = UNIT  # the jump, which also takes the place of any other move to the twin
        return state - source + spot if self.is_simple and after == held else self.state(spot, after)

    def next_spot(self, spot: int, held: int, direction: int) -> int:
        """The spot one cell on, if it can be entered, or else BLOCKED."""
        if direction == JUMP:
            return self.twins[spot] if self.tiles[spot] != FLOOR and spot in self.twins else self._refuse(NO_PORTAL)
        if direction >= UP_RIGHT and not self.diagonals:
            return self._refuse(NO_DIAGONALS)
        target = spot + self.offsets[direction]
        here, there = EFFECTS[self.tiles[spot]], EFFECTS[self.tiles[target]]
        refusal = self._shuts(target, held)
        if refusal is None and here is not None:
            refusal = here.bars_leaving(direction)
        if refusal is None and there is not None:
            refusal = there.bars_entering(direction)
        if refusal is None and direction >= UP_RIGHT:
            above_or_below = spot + self.stride if target > spot else spot - self.stride
            if self._shuts(above_or_below, held) or self._shuts(spot + target - above_or_below, held):
                refusal = TIGHT_CORNER
        return target if refusal is None else self._refuse(refusal)

    def _shuts(self, spot: int, held: int) -> Refusal | None:
        if self.tiles[spot] == WALL:
            return A_WALL
        effect = EFFECTS[self.tiles[spot]]
        return None if effect is None else effect.shuts(held)

    def _refuse(self, refusal: Refusal) -> int:
        self._refusal = refusal
        return BLOCKED

    # Moves that are known to be legal

    def cost(self, state: int, direction: int) -> int:
        """In UNITs."""
        if not self.costs_vary:
            return UNIT
        if direction < UP_RIGHT and self.is_simple:
            return ENTRY_COSTS[self.tiles[self.spot_of(state) + self.offsets[direction]]] * UNIT
        self.move(state, direction)
        return self._cost

    def direction_to(self, state: int, target: int) -> int:
        """The move from one state to another, or NOWHERE if there is none."""
        gap = self.spot_of(target) - self.spot_of(state)
        for direction in range(JUMP):
            may_fit = self.offsets[direction] == gap or not self.is_simple
            if may_fit and self.neighbour(state, direction) == target:
                return direction
        return JUMP if self.move(state, JUMP) == target else NOWHERE

    def spots_entered(self, state: int, direction: int) -> list[int]:
        spots: list[int] = []
        self._travel(state, direction, spots)
        return spots

    def spots_along(self, route: Sequence[int]) -> Sequence[int]:
        """Every spot that a list of states passes over."""
        if not self.has_situations:
            return route
        spots = array("i", [self.spot_of(state) for state in route[:1]])
        for index in range(1, len(route)):
            spots.extend(self.spots_entered(route[index - 1], self.direction_to(route[index - 1], route[index])))
        return spots

    def route_cost(self, route: Sequence[int]) -> int:
        """The cost, in UNITs, of walking a list of states."""
        states, total = route, 0
        if not self.costs_vary:
            return (len(states) - 1) * UNIT
        for index in range(1, len(states)):
            total += self.cost(states[index - 1], self.direction_to(states[index - 1], states[index]))
        return total

    def note_dead_end(self, state: int) -> None:
        """Lets `sources` list this state."""
        if not self.is_simple:
            for direction in self.directions():
                self._sources.setdefault(self.neighbour(state, direction), set()).add(state)

    def sources(self, state: int) -> list[int]:
        """States with a move to this one: at least the noted dead ends that it may have cut off."""
        if not self.is_simple:
            return list(self._sources.get(state, ()))
        return [source for way in self.directions() if (source := self.neighbour(state, way)) != BLOCKED]

    # For simple levels only

    def terrain(self, solid: int, plain: int) -> bytearray:
        """A byte for each spot, which spares a search most of its questions.

        `solid`: no move enters it. `plain`: a move from any side enters it at cost 1, picks up nothing, and is no exit.
        0: ask.
        """
        marks, table = bytearray(self.area), bytearray(256)
        table[WALL], table[FLOOR] = solid, 0 if self.diagonals else plain
        for first in range(0, self.area, PIECE):
            marks[first : first + PIECE] = self.tiles[first : first + PIECE].translate(table)
        return marks

    def layers_along(self, route: Sequence[int]) -> list[int]:
        """The layers that a route passes through, found by bisection: it never returns to one."""
        from bisect import bisect_right

        layers: list[int] = []
        index, area = 0, self.area
        while index < len(route):
            layers.append(route[index] // area)
            index = bisect_right(route, False, index, key=lambda state: state // area != layers[len(layers) - 1])
        return layers

    def before(self, state: int, direction: int, picked_up: bool) -> int:
        """The state from which a move in `direction` led here."""
        if direction == JUMP:
            return self.move(state, JUMP)
        if picked_up:
            spot = self.spot_of(state)
            return self.state(spot - self.offsets[direction], self.held(state) & ~self.held_after(spot, 0))
        return state - self.offsets[direction]
