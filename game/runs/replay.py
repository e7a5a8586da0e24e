"""A run that somebody else made, played from a tape of one byte a step."""

from array import array
from collections.abc import Iterator

from game.maze.directions import NOWHERE, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.solvers.backtrack import Textbook
from game.solvers.search import Saved, Search, Step
from game.solvers.storage.marks import EXPANDED, GAVE_UP, NO_ROUTE, PICKED_UP, RUNNING, SHADE, SOLVED, WAITING

POP = 0xFF


class Replay(Textbook):
    """Each byte is POP or the direction of a push: NOWHERE for the first, of the start. All are legal.

    A tape that ends before the run does leaves it GAVE_UP. An exit ends the run only at the end of the tape.
    """

    def __init__(self, rules: Rules, order: Order, tape: bytes) -> None:
        super().__init__(rules, order)
        self.tape = tape
        if not tape:
            self.status = GAVE_UP

    def advance(self, count: int) -> None:
        for code in self.tape[self.steps : self.steps + count]:
            self.status = RUNNING
            if code != NOWHERE:  # steer the ordinary loop: as if every direction before this one were tried
                self.tried[self.size - 1] = len(self.order) if code == POP else self.order.index(code)
            super().advance(1)
            if self.status == GAVE_UP:
                return
        if self.steps < len(self.tape):
            self.status = RUNNING
        elif self.status == RUNNING:
            self.status = GAVE_UP

    def upcoming(self) -> Step:
        code = self.tape[self.steps]
        if code == POP:
            return False, self.current
        return True, self.rules.start if code == NOWHERE else self.rules.neighbour(self.current, code)


class FrontierReplay(Search):
    """The same for a run that takes a state out of a stack or a queue, and then pushes its neighbours.

    A state may wait more than once. The entry that is taken out first decides the way to it.
    """

    def __init__(self, rules: Rules, order: Order, tape: bytes, is_queue: bool) -> None:
        super().__init__(rules, order)
        self.tape = tape
        self.is_queue = is_queue
        self.entries = array("i")  # three numbers each: a state, the state that pushed it, and its mark's low bits
        self.first = 0  # where the entries that still wait begin
        self.came_from = array("i", [BLOCKED]) * self.room
        self.overview = bytearray(rules.area)  # each spot's latest mark, in any layer
        if not tape:
            self.status = GAVE_UP

    def advance(self, count: int) -> None:
        for code in self.tape[self.steps : self.steps + count]:
            self.last_was_push, self.last = self.upcoming()
            if code == POP:
                self._take_out()
            elif self.last < self.room or self.make_room(self.last):
                self._push(code)
            else:
                return
        if self.steps == len(self.tape) and self.status == RUNNING:
            if self.rules.is_exit(self.last):
                self.status, self.current = SOLVED, self.last
            else:
                self.status = GAVE_UP if self.size else NO_ROUTE

    def _push(self, direction: int) -> None:
        source = BLOCKED if direction == NOWHERE else self.current
        picked_up = self.rules.held(self.last) != self.rules.held(self.current)
        entry = self.last, source, direction | PICKED_UP * picked_up
        self.entries.extend(entry)
        self._mark(WAITING, *entry)
        self.pushes, self.size = self.pushes + 1, self.size + 1
        self.peak = max(self.peak, self.size)

    def _take_out(self) -> None:
        at = self._places()[0]
        self._mark(EXPANDED, *self.entries[at : at + 3])
        if self.is_queue:
            self.first += 3
        else:
            del self.entries[at:]
        self.current, self.pops, self.size = self.last, self.pops + 1, self.size - 1

    def _mark(self, shade: int, state: int, source: int, low_bits: int) -> None:
        if self.marks[state] & SHADE < shade:
            self.marks[state] = self.overview[state % self.rules.area] = shade | low_bits
            self.came_from.extend([BLOCKED] * (self.room - len(self.came_from)))
            self.came_from[state] = source

    def _places(self) -> range:
        places = range(self.first, len(self.entries), 3)
        return places if self.is_queue else places[::-1]

    def waiting(self) -> Iterator[tuple[int, int, int]]:
        """As `Explorer.waiting`."""
        return ((self.entries[at], 0, 0) for at in self._places())

    def upcoming(self) -> Step:
        code = self.tape[self.steps]
        if code == POP:
            return False, self.entries[self._places()[0]]
        return True, self.rules.start if code == NOWHERE else self.rules.neighbour(self.current, code)

    def way_back(self, state: int, most: int) -> "array[int]":
        states = array("i")
        while state != BLOCKED and len(states) < most:
            states.append(state)
            state = self.came_from[state]
        return states

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        state = self.current
        while state != BLOCKED:
            route.extend(self.way_back(state, piece))
            state = self.came_from[route[-1]]
            yield
        route.reverse()

    def footprint(self) -> int:
        return 6 * self.room + 4 * len(self.entries)

    def views(self) -> Saved:
        numbers, buffers = super().views()
        waiting, came_from = self.entries[self.first :].tobytes(), self.came_from.tobytes()
        return numbers, (*buffers, self.overview, waiting, came_from)

    def restore(self, saved: Saved) -> None:
        super().restore(saved)
        overview, waiting, came_from = map(bytes, saved[1][1:])
        self.overview, self.came_from = bytearray(overview), array("i", came_from)
        self.entries, self.first = array("i", waiting), 0
