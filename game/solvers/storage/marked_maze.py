"""The maze as a search sees it: the rules, the order of directions, and a mark on each state."""

from array import array
from collections.abc import Generator

from game.base.jobs import finish
from game.base.memory import resized, zeros
from game.maze.directions import JUMP, NOWHERE, Order
from game.maze.level import PIECE
from game.maze.rules import Rules
from game.maze.states import BLOCKED, UNIT
from game.solvers.storage.marks import (
    DIRECTION,
    ENTRY,
    EXPANDED,
    FREED,
    MARKED,
    NUMBERED_STATE_LIMIT,
    ON_STACK,
    OPEN,
    PICKED_UP,
    PLAIN,
    SHADE,
    SOLID,
    UNSEEN,
    WAITING,
)
from game.solvers.storage.saved import Buffer

SCRATCH_BYTES = bytes(2048)


def plain_mark(rules: Rules) -> int:
    return OPEN if rules.diagonals else PLAIN


def new_layer(rules: Rules) -> Generator[None, None, bytearray]:
    """The marks of a simple level before a search. It is a job, because on a large level it takes most of a frame."""
    layer = bytearray()
    for piece in rules.terrain(SOLID, plain_mark(rules)):
        layer += piece
        yield
    return layer


def prepare_marks(rules: Rules) -> Generator[None, None, None]:
    """Leave a new layer in the level, for the next search to take."""
    if rules.is_simple and "layer" not in rules.level.spares:
        rules.level.spares["new layer"] = yield from new_layer(rules)


class MarkedMaze:
    """On a simple level, walls and plain floor have marks from the beginning, so most steps need not ask the rules."""

    def __init__(self, rules: Rules, order: Order, state_limit: int, has_overview: bool) -> None:
        self.rules = rules
        self.order = bytes(rules.directions(order))
        self.directions = len(self.order)
        self.ways = array("B", self.order)  # the same order, in a form that compiled code reads faster
        # The first `walks` directions lead to the state at a fixed offset, if they lead anywhere.
        self.walks = self.directions - (JUMP in self.order) if rules.is_simple else 0
        self.offsets = [0] * NOWHERE  # one for each direction that there can be
        for di in range(self.walks):
            self.offsets[di] = rules.offsets[self.ways[di]]
        self.plain = plain_mark(rules)
        self.marks = self._unmarked_layer()
        self.room = len(self.marks)  # how many states the marks cover
        if self.room <= PIECE:  # a small layer takes little memory, and much of a short search's time to make
            self.keep_layer()
        self.set_ends(UNSEEN)
        self.scratch = self.scratch_view = array("i", SCRATCH_BYTES)
        self.state_limit = state_limit if rules.is_simple else NUMBERED_STATE_LIMIT
        self.came_from = zeros("i", 1 if rules.is_simple else self.room)  # a simple level uses the marks instead
        self.has_overview = has_overview
        self.overview = bytearray(rules.area if has_overview else 1)  # each spot's latest mark, to draw
        # To push a state that has this mark, it is enough to change the mark. No state has the mark -1.
        self.quick = -1 if has_overview else self.plain
        self.sure_walks = self.walks if rules.has_only_walls else 0  # only walls can block these directions

    def set_ends(self, mark: int) -> None:
        """Set the marks of the start and the given exits. UNSEEN keeps a push from treating them as plain floor."""
        for spot in [self.rules.start] + (self.rules.given_exits or []):
            if spot < self.room:
                self.marks[spot] = mark

    def _unmarked_layer(self) -> bytearray:
        if not self.rules.is_simple:
            return bytearray(64)
        spares = self.rules.level.spares
        if kept := spares.get("layer"):
            return bytearray(kept)
        return spares.pop("new layer", None) or finish(new_layer(self.rules))

    def keep_layer(self) -> None:
        """Save the unmarked layer in the level. Later searches copy it, and so can start within one frame.

        Call it before the first step.
        """
        if self.rules.is_simple and "layer" not in self.rules.level.spares:
            self.rules.level.spares["layer"] = bytes(self.marks)

    def unmarked(self, state: int, di: int) -> int:
        """The neighbour in that direction if there is one and it is not marked, or else NONE."""
        neighbour = state + self.offsets[di]
        mark = self.marks[neighbour]
        if mark >= MARKED and di < self.walks:
            return BLOCKED
        if mark == PLAIN:
            return neighbour
        if di < self.sure_walks:
            return BLOCKED if self.rules.is_tight_corner(state, 0, self.ways[di]) else neighbour
        return self._ask_rules(state, di, MARKED)

    def unvisited(self, state: int, di: int) -> int:
        """The same, for a neighbour that may be waiting but has not been popped."""
        neighbour = state + self.offsets[di]
        mark = self.marks[neighbour]
        if mark >= EXPANDED and di < self.walks:
            return BLOCKED
        if mark == PLAIN:
            return neighbour
        if di < self.sure_walks:
            return BLOCKED if self.rules.is_tight_corner(state, 0, self.ways[di]) else neighbour
        return self._ask_rules(state, di, EXPANDED)

    def _ask_rules(self, state: int, di: int, closed: int) -> int:
        neighbour = self.rules.neighbour(state, self.ways[di])
        return neighbour if neighbour != BLOCKED and self.shade(neighbour) < closed else BLOCKED

    def cost(self, state: int, di: int) -> int:
        return self.rules.cost(state, self.ways[di]) if self.rules.costs_vary else UNIT

    def shade(self, state: int) -> int:
        return self.marks[state] & SHADE if state < self.room else UNSEEN

    def enter(self, source: int, state: int, di: int, shade: int) -> bool:
        """Mark a state and note how it was reached. The start has a di of -1. False if there are too many states."""
        if state >= self.room and not self._make_room(state):
            return False
        entry = self.ways[di] if di >= 0 else NOWHERE
        if self.rules.has_situations and self.rules.held(state) != self.rules.held(source):
            entry |= PICKED_UP
        if not self.rules.is_simple:
            if not self.rules.has_room_for(state):
                return False
            self.came_from[state] = source
        self.marks[state] = shade | entry
        if self.has_overview and shade != ON_STACK:  # a stack is drawn from its entries
            self._show(state)
        return True

    def reshade(self, state: int, shade: int) -> None:
        self.marks[state] = shade | self.marks[state] & ENTRY
        if self.has_overview:
            self._show(state)

    def _show(self, state: int) -> None:
        mark = self.marks[state]
        if not self.rules.is_simple and mark & DIRECTION != NOWHERE:
            crossed = EXPANDED | mark & ENTRY if mark & SHADE == WAITING else mark
            for spot in self.rules.spots_entered(self.came_from[state], mark & DIRECTION):
                self.overview[spot] = self.overview[spot] or crossed
        self.overview[self.rules.spot_of(state)] = mark

    def source(self, state: int) -> int:
        """The state from which this one was reached; BLOCKED for the start, and for a state not yet reached."""
        mark = self.marks[state]
        if mark & DIRECTION == NOWHERE or mark & SHADE == UNSEEN:
            return BLOCKED
        if self.rules.is_simple:
            return self.rules.before(state, mark & DIRECTION, mark & PICKED_UP != 0)
        return self.came_from[state]

    def way_back(self, state: int, most: int) -> "array[int]":
        """`state` and those that led to it, as far as the start but no more than `most`."""
        states = array("i")
        while state != BLOCKED and most > 0:
            length, piece = 0, min(most, len(self.scratch))
            while state != BLOCKED and length < piece:
                self.scratch_view[length] = state
                length += 1
                state = self.source(state)
            states += self.scratch[:length]
            most -= length
        return states

    def _make_room(self, state: int) -> bool:
        """A simple level's marks grow by whole layers."""
        unit = self.rules.area if self.rules.is_simple else 1
        needed = (state // unit + 1) * unit
        if needed > self.state_limit:
            return False
        units = max(needed, 2 * self.room) // unit
        if 2 * units * unit > self.state_limit:  # so the last copy is of at most half the limit
            units = self.state_limit // unit
        if self.rules.is_simple:
            more = [self._unmarked_layer()] * (units - self.room // unit)
        else:
            more = [bytearray(units - self.room)]
            self.came_from = resized(self.came_from, units)
        self.marks = bytearray().join([self.marks, *more])
        self.room = len(self.marks)
        return True

    def wipe(self, most_marked: int) -> None:
        """Remove all marks, on a level that has only walls. The time depends only on the number of marks."""
        if len(self.scratch) < most_marked + 2:
            self.scratch = self.scratch_view = array("i", bytes(8 * most_marked + 8))
        todo, marks, plain = self.scratch_view, self.marks, self.plain
        marks[self.rules.start], todo[0], size = plain, self.rules.start, 1
        while size > 0:
            size -= 1
            spot = todo[size]
            for di in range(self.walks):  # with no `if`, which the processor would often guess wrong
                beside = spot + self.offsets[di]
                mark = marks[beside]
                is_marked = (mark >= FREED) & (mark < SOLID)
                marks[beside], todo[size] = mark + is_marked * (plain - mark), beside
                size += is_marked
        self.set_ends(plain)

    def footprint(self) -> int:
        return self.room + len(self.overview) + 4 * len(self.came_from)

    def views(self) -> tuple[memoryview, ...]:
        return memoryview(self.marks), memoryview(self.overview), memoryview(self.came_from).cast("B")

    def restore(self, marks: Buffer, overview: Buffer, came_from: Buffer) -> None:
        if self.room != len(marks):
            self.room = len(marks)
            self.marks, self.came_from = bytearray(self.room), zeros("i", len(came_from) // 4)
        for view, saved in zip(self.views(), (marks, overview, came_from), strict=True):
            view[:] = saved
