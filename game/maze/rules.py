"""The rules of movement. The player, the solvers, the editor and the checkers all ask here.

A *state* is a spot (see ground.py) and what is held, as one number. On a simple level (see `Effect.is_simple`)
that number is `layer * area + spot`, with a layer for each set of things held; so with nothing to pick up, states
are spots. Any other level numbers its states as it meets them, and they also hold the Minotaur's spot and a tight
thread. A solid thread is a tight one that is also a wall.
"""

from array import array
from collections.abc import Hashable, Iterable, Sequence

from game.base.memory import zeros
from game.maze import refusals
from game.maze.directions import (
    DELTAS,
    DIAGONAL,
    JUMP,
    MOVE_SETS,
    NOWHERE,
    STRAIGHT,
    UP_RIGHT,
    WAIT,
    Order,
    check_order,
)
from game.maze.ground import EFFECTS, ENTRY_COSTS, Ground
from game.maze.level import Cell, Level
from game.maze.moves import Catch, Move
from game.maze.numbering import Numbering, SpotSets
from game.maze.refusals import A_WALL, CAUGHT, Refusal
from game.maze.states import BLOCKED, COIN_BITS, DIAGONAL_UNIT, KEY_BITS, UNIT, keys_held
from game.maze.tiles import EXIT, MINOTAUR, WALL, held_flags

SPOT, HELD, CHASER, LAID = range(4)  # the parts of a numbered state
REMEMBERED = 8191  # cached moves. On a puzzle, a solver that frees cells tries the same ones millions of times
SHORT_SLIDE = 64  # cells
NO_THREADS = SpotSets(0)  # shared, and always empty


class Rules(Ground):
    def __init__(
        self,
        level: Level,
        start: Cell | None = None,
        held: int = 0,
        minotaur: Cell | None = None,
        laid: Iterable[int] = (),
        numbers_states: bool = False,
    ) -> None:
        """The rules of a playable level, for someone who sets out from `start` with `held`.

        In a game that is under way, the Minotaur may have moved, and a tight thread may lie on the spots `laid`.
        With `numbers_states`, even a simple level numbers its states as it meets them.
        """
        Ground.__init__(self, level)
        effects = [EFFECTS[tile] for tile in level.kinds if EFFECTS[tile]]
        self.is_tight = level.has_tight_thread
        self.is_solid = level.has_solid_thread
        self.has_minotaur = MINOTAUR in level.kinds
        # With only down and right, taking one item may put another out of reach, so a flood fill is not enough.
        is_puzzle = numbers_states or self.is_tight or (self.has_two_moves and level.has_pickups)
        self.is_simple = not is_puzzle and False not in [effect.is_simple for effect in effects if effect]
        self.is_reversible = self.is_simple and not self.has_two_moves  # whether every move can be walked back
        self.has_situations = level.has_pickups or not self.is_simple  # whether a state is more than a cell
        self.has_only_walls = self.is_simple and not self.has_effects and not self.twins  # ground is allowed
        self._has_ground = max(level.kinds.translate(ENTRY_COSTS), default=1) > 1
        self.costs_vary = self.diagonals or not self.is_simple or self._has_ground
        self.given_exits: list[int] | None = None
        self._numbers = Numbering()  # of the layers of a simple level, or else of the states
        # A cache for `neighbour`, in pairs: a question, then its answer.
        self._answers = zeros("q", 2 if self.is_simple else 2 * REMEMBERED)
        self._entered: dict[int, list[int]] = {}
        self._threads = SpotSets(self.area) if self.is_tight else NO_THREADS
        self._sources: dict[int, tuple[int, ...]] = {}
        self._first_unfit = BLOCKED  # the first state that was met after the threads had filled their memory
        self._cost = self._held = self._length = 0  # of the move that was last tried
        self._halfway = self._chased = 0  # and the Minotaur's spot after each of his steps
        spot, thread = self.spot(start or level.start), 0
        for covered in (*laid, spot) if self.is_tight else ():
            thread = self._threads.adding(thread, covered)
        chaser = self.spot(minotaur or next(level.find(MINOTAUR))) if self.has_minotaur else 0
        self.start = self._state(spot, held, chaser, thread)

    def move_ends(self, start: Cell, exits: Iterable[Cell]) -> None:
        """Use another start and other exits. The level must have only walls, and these cells must cost 1."""
        self.start, self.given_exits = self.spot(start), [self.spot(cell) for cell in exits]

    def starting_at(self, state: int) -> "Rules":
        laid = self._threads.spots(self._part(state, LAID))
        return Rules(self.level, self.cell(state), self.held(state), self.minotaur(state), laid)

    # States

    def state(self, spot: int, held: int) -> int:
        """The state for a spot and what is held, on a level with no Minotaur and no tight thread."""
        return self._state(spot, held, 0, 0)

    def known_state(self, spot: int, held: int) -> int:
        """The same, but BLOCKED for one that has not been met. It numbers nothing."""
        if not self.is_simple:
            return self._numbers.find(spot, held, 0, 0)
        layer = self._numbers.find(0, held, 0, 0)
        return BLOCKED if layer < 0 else layer * self.area + spot

    def _state(self, spot: int, held: int, chaser: int, thread: int) -> int:
        if self.is_simple:
            return self._numbers.number(0, held, 0, 0) * self.area + spot
        return self._numbers.number(spot, held, chaser, thread)

    def _part(self, state: int, part: int) -> int:
        return 0 if self.is_simple else self._numbers.field(state, part)

    def is_full(self) -> bool:
        """Whether the tight threads met so far have used all the memory that they may."""
        return self._threads.is_full()

    def has_room_for(self, state: int) -> bool:
        """Whether the state was met before memory was full. So a repeated search stops at the same step."""
        return self._first_unfit == BLOCKED or state < self._first_unfit

    def spot_of(self, state: int) -> int:
        if not self.is_simple:
            return self._numbers.field(state, SPOT)
        return state if state < self.area else state % self.area

    def cell(self, state: int) -> Cell:
        return self.cell_at(self.spot_of(state))

    def tile(self, state: int) -> int:
        return self.tiles[self.spot_of(state)]

    def held(self, state: int) -> int:
        return self._numbers.field(state // self.area if self.is_simple else state, HELD)

    def minotaur(self, state: int) -> Cell | None:
        return self.cell_at(self._part(state, CHASER)) if self.has_minotaur else None

    def is_laid(self, state: int, spot: int) -> bool:
        """Whether a tight thread lies on that spot."""
        return self._threads.has(self._part(state, LAID), spot)

    def situation(self, state: int) -> frozenset[Hashable]:
        """All of a state but its cell: keys by letter, coins by cell, and a named pair for anything else."""
        held = self.held(state)
        coins = [self.cell_at(spot) for spot, bit in self.coins.items() if held & bit]
        flags = held_flags(held & ~(KEY_BITS | COIN_BITS))
        rest = {"minotaur": self.minotaur(state), "thread": self._part(state, LAID)}
        return frozenset([*keys_held(held), *coins, *flags, *[pair for pair in rest.items() if pair[1]]])

    def is_exit(self, state: int) -> bool:
        if self.given_exits is not None:
            return state in self.given_exits
        return self.tile(state) == EXIT and self._has_all_coins(self.held(state))

    # Moving

    def directions(self, order: Order = STRAIGHT + DIAGONAL) -> Order:
        """The directions that this level has, in the order that a solver tries them."""
        moves = self.level.moves
        check_order(order, moves)
        ways = tuple([way for way in order if way in MOVE_SETS[moves]])
        return ways + (JUMP,) * bool(self.twins) + (WAIT,) * self.has_minotaur

    def move(self, state: int, direction: int) -> int:
        """The state that one move leads to, or BLOCKED."""
        return self.travel(state, direction, None)

    def neighbour(self, state: int, direction: int) -> int:
        """`move` for solvers. It blocks a jump to a portal that another move reaches, so no neighbour comes twice."""
        if direction < UP_RIGHT and self.is_reversible:
            tile = self.tiles[self.spot_of(state) + self.offsets[direction]]
            if tile == WALL:
                return BLOCKED
            if EFFECTS[tile] is None:
                return state + self.offsets[direction]
        question = 16 * state + direction + 1  # never 0, which is a free slot
        slot = 2 * (question % REMEMBERED)
        if not self.is_simple and self._answers[slot] == question:
            return self._answers[slot + 1]
        target = self.move(state, direction)
        if direction == JUMP and target != BLOCKED and self.direction_to(state, target) != JUMP:
            target = BLOCKED
        if not self.is_simple:
            self._answers[slot], self._answers[slot + 1] = question, target
        return target

    def attempt(self, state: int, direction: int) -> Move | Refusal:
        """Like `move`, but it returns the move's details, or the reason why it is refused."""
        spots: list[int] = []
        target = self.travel(state, direction, spots)
        chase = [self._halfway, self._chased] if self._chased else []
        if target != BLOCKED:
            return Move(direction, target, self._cost, spots, chase)
        if self._refusal is CAUGHT:
            return Catch(direction, self._held, spots, chase)
        if self._refusal is A_WALL:
            (row, col), (down, right) = self.cell(state), DELTAS[direction]
            return A_WALL if (row + down, col + right) in self.level else refusals.THE_EDGE
        return self._refusal

    def attempt_toward(self, state: int, cell: Cell) -> Move | Refusal:
        """The move that ends on `cell`, or why there is none."""
        if cell not in self.level:
            return refusals.THE_EDGE
        (row, col), source, goal = self.cell(state), self.spot_of(state), self.spot(cell)
        delta = cell[0] - row, cell[1] - col
        why = refusals.TOO_FAR
        for direction in (*([DELTAS.index(delta)] if delta in DELTAS else []), *self.directions()):
            spots: list[int] = []
            target = self.travel(state, direction, spots)
            if target != BLOCKED and self.spot_of(target) == goal:
                return self.attempt(state, direction)
            is_aimed = goal == source if direction == WAIT else direction < JUMP and delta == DELTAS[direction]
            if why is refusals.TOO_FAR and (is_aimed or goal in spots):
                tried = self.attempt(state, direction)
                why = tried if isinstance(tried, Refusal) else refusals.SLIDES_PAST
        return why

    def travel(self, state: int, direction: int, spots: list[int] | None) -> int:
        """Every move is made here. It sets `_cost` or `_refusal`, and adds the spots that it enters to `spots`."""
        source, self._held, self._chased = self.spot_of(state), self.held(state), 0
        if direction == WAIT:
            self._cost = UNIT
            return self._after_chase(state, source, self._held, self._part(state, LAID))
        end = self._go(source, direction, self._part(state, LAID) if self.is_solid else 0, spots)
        if end == BLOCKED or (not self.is_simple and self._is_cut_short(state, end, direction, spots)):
            return BLOCKED
        if self.tiles[source] == self.tiles[end] and source in self.twins:
            self._cost, self._length = UNIT, 1  # the jump, which also takes the place of any other move to the twin
            if spots is not None:
                spots[:] = [end]
        if self.is_simple:
            return state - source + end if self._held == self.held(state) else self._state(end, self._held, 0, 0)
        return self._after_chase(state, end, self._held, self._thread_after(state, end, direction))

    def _go(self, source: int, direction: int, wall: int, spots: list[int] | None) -> int:
        """Where a step and any slide end, or BLOCKED. It notes their cost and length, and what is then held.

        `wall` is the thread if that is solid, and otherwise 0, the empty thread.
        """
        end, onward = BLOCKED, self._step_on(source, direction, wall)
        self._cost = self._length = 0
        while onward != BLOCKED:
            end = onward
            self._held = self.held_after(end, self._held)
            self._cost += ENTRY_COSTS[self.tiles[end]] * (UNIT if direction < UP_RIGHT else DIAGONAL_UNIT)
            self._length += 1
            if spots is not None:
                spots.append(end)
            effect = EFFECTS[self.tiles[end]]
            onward = self._step_on(end, direction, wall) if effect is not None and effect.slides else BLOCKED
        return end

    def _step_on(self, spot: int, direction: int, wall: int) -> int:
        target = self.next_spot(spot, self._held, direction)
        return BLOCKED if wall and target != BLOCKED and self._meets_thread(spot, target, direction, wall) else target

    def _meets_thread(self, spot: int, target: int, direction: int, wall: int) -> bool:
        """Whether a solid thread stops the step. Like any wall, it does so beside a diagonal unless corners are cut."""
        if self._threads.has(wall, target):
            self._refuse(refusals.SOLID_THREAD)
            return True
        if UP_RIGHT <= direction < JUMP and not self.cuts_corners:
            one, other = spot + self.sides[2 * direction], spot + self.sides[2 * direction + 1]
            if self._threads.has(wall, one) or self._threads.has(wall, other):
                self._refuse(refusals.THREAD_CORNER)
                return True
        return False

    def _spot_before(self, end: int, direction: int, back: int) -> int:
        return end - back * self.offsets[direction] if back else end

    def _is_cut_short(self, state: int, end: int, direction: int, spots: list[int] | None) -> bool:
        """Whether the move crosses a tight thread, or else runs into the Minotaur."""
        for back in range(self._length if self.is_tight else 0):
            if self._threads.has(self._part(state, LAID), self._spot_before(end, direction, back)):
                self._refuse(refusals.ON_THREAD)
                return True
        for back in range(self._length if self.has_minotaur else 0):
            if self._spot_before(end, direction, back) == self._part(state, CHASER):
                if spots is not None:
                    del spots[len(spots) - back :]
                self._held = self.held(state)
                self._refuse(CAUGHT)
                return True
        return False

    def _thread_after(self, state: int, end: int, direction: int) -> int:
        thread = self._part(state, LAID)
        for back in range(self._length if self.is_tight else 0):
            thread = self._threads.adding(thread, self._spot_before(end, direction, back))
        if self._first_unfit == BLOCKED and self.is_full():
            self._first_unfit = self._numbers.count
        return thread

    def _after_chase(self, state: int, spot: int, held: int, thread: int) -> int:
        """The state once the Minotaur, if there is one, has answered a move to `spot`."""
        chaser = self._part(state, CHASER)
        if chaser and not (self.tiles[spot] == EXIT and self._has_all_coins(held)):
            self._halfway = self._chase(chaser, spot, held, thread)
            self._chased = chaser = self._chase(self._halfway, spot, held, thread)
            if chaser == spot:
                return self._refuse(CAUGHT)
        target = self._state(spot, held, chaser, thread) if not self.is_simple else state
        return target if target != state else self._refuse(refusals.IDLE_WAIT)

    # Moves that are known to be legal

    def _chase(self, chaser: int, prey: int, held: int, thread: int) -> int:
        """One step of the Minotaur, by the rule of Robert Abbott's logic mazes: a column nearer, or else a row."""
        cols = (prey - 1) % self.stride - (chaser - 1) % self.stride
        rows = (prey - 1) // self.stride - (chaser - 1) // self.stride
        across, along = chaser + (1 if cols > 0 else -1), chaser + (self.stride if rows > 0 else -self.stride)
        if cols and self._lets_minotaur_in(across, prey, held, thread):
            return across
        return along if rows and self._lets_minotaur_in(along, prey, held, thread) else chaser

    def _lets_minotaur_in(self, spot: int, prey: int, held: int, thread: int) -> bool:
        """A solid thread fences him out, except from the cell where the player stands."""
        if self.is_solid and spot != prey and self._threads.has(thread, spot):
            return False
        return self._shuts(spot, held) is None

    def cost(self, state: int, direction: int) -> int:
        """The cost of a move, in UNITs."""
        if self.has_only_walls:
            unit = UNIT if direction < UP_RIGHT else DIAGONAL_UNIT
            return ENTRY_COSTS[self.tiles[state + self.offsets[direction]]] * unit if self._has_ground else unit
        return self._cost_of_any(state, direction)

    def _cost_of_any(self, state: int, direction: int) -> int:
        if direction < UP_RIGHT and self.is_simple:
            return ENTRY_COSTS[self.tiles[self.spot_of(state) + self.offsets[direction]]] * UNIT
        self.move(state, direction)
        return self._cost

    def direction_to(self, state: int, target: int) -> int:
        """The move from one state to another, or NOWHERE if there is none."""
        gap = self.spot_of(target) - self.spot_of(state)
        if gap == 0:
            return WAIT if self.move(state, WAIT) == target else NOWHERE
        for direction in range(JUMP):
            may_fit = self.offsets[direction] == gap or (not self.is_simple and self.offsets[direction] * gap > 0)
            if may_fit and self.neighbour(state, direction) == target:
                return direction
        return JUMP if self.move(state, JUMP) == target else NOWHERE

    def spots_entered(self, state: int, direction: int) -> list[int]:
        question = 16 * state + direction
        spots = self._entered.get(question)  # shared, so not to be changed
        if spots is None:
            spots = []
            self.travel(state, direction, spots)
            if not self.is_simple and len(self._entered) < REMEMBERED and len(spots) <= SHORT_SLIDE:
                self._entered[question] = spots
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
        """Record the moves from a dead end, so that `sources` can find it later."""
        if not self.is_simple:
            for direction in self.directions():
                target = self.neighbour(state, direction)
                if target != BLOCKED and state not in self._sources.get(target, ()):
                    self._sources[target] = (*self._sources.get(target, ()), state)  # a set takes four times the memory

    def sources(self, state: int) -> list[int]:
        """States that have a move to this one. The list includes at least every noted dead end that has one."""
        if not self.is_simple:
            return list(self._sources.get(state, ()))
        if self.has_two_moves:
            befores = [(self.before(state, way, False), way) for way in self.directions()]
            return [
                source
                for source, way in befores
                if source != BLOCKED and self.tiles[source] != WALL and self.move(source, way) == state
            ]
        return [source for way in self.directions() if (source := self.neighbour(state, way)) != BLOCKED]

    # For simple levels only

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
            return self._state(spot - self.offsets[direction], self.held(state) & ~self.held_after(spot, 0), 0, 0)
        return state - self.offsets[direction]
