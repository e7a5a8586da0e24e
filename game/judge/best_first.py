"""The form of A* and Dijkstra's search.

With keys, coins or puzzle rules, one cell may wait in several states, and a pop names only the cell. The next pushes
rule some states out, but which one left may show only much later, at a door. So the form keeps every state that may be
waiting, and a step is wrong only if it fits none of them. The replay shows the likeliest, and is corrected if need be.
"""

from array import array
from bisect import insort
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from game.judge.forms import FALSE_NO_ROUTE, Choices, FrontierForm
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.maze.states import BLOCKED
from game.runs.plan import Plan
from game.text import _

MOST_CHOICES = 4  # a message lists at most this many cells


class Way(NamedTuple):
    """A route from the start, as its last move and the way to the state before it."""

    cost: int
    state: int
    direction: int
    source: "Way | None"

    def directions(self) -> bytes:
        directions, way = bytearray(), self
        while way.source:
            directions.append(way.direction)
            way = way.source
        return bytes(reversed(directions))


class WaitingState(NamedTuple):
    cost: int  # the cost from the start
    number: int  # which push made this entry
    state: int


class BestFirstForm(FrontierForm):
    """Each push is a neighbour of the state last taken out, and any entry may leave."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "best-first")
        self._waiting: dict[Cell, list[WaitingState]] = {}  # the entries as the replay has them, the cheapest first
        self._possible: dict[Cell, Counter[int]] = defaultdict(Counter)  # at most how often each state waits there
        self._ways: dict[int, Way] = {}  # the cheapest way to each state that may have been pushed
        self._leaving: list[int] = []  # the states that the next pop may take out, the likeliest first
        self._taken_ways: list[Way] = []  # those of the states that the last pop may have taken out
        self._named: int | None = None  # the number of the entry that leaves next, if the program said so
        self._picks = array("i")
        self._corrections: dict[int, Way] = {}  # by pop
        self._exit_way: tuple[int, Way] | None = None  # the pop before the cheapest push of an exit, and its way
        self._has_guessed = False
        self._moves = cache(self._find_moves) if self.rules.has_situations else self._find_moves

    def _find_moves(self, state: int) -> dict[Cell, tuple[int, int, int]]:
        """The state, the direction and the cost of the move to each cell."""
        rules = self.rules
        moves = ((rules.neighbour(state, way), way) for way in self._directions)
        return {rules.cell(to): (to, way, rules.cost(state, way)) for to, way in moves if to != BLOCKED}

    def add(self, state: int, direction: int) -> None:
        cell, taken = self.rules.cell(state), self._taken_ways
        if direction == NOWHERE:
            ways = [Way(0, state, direction, None)]
        else:
            ways = [Way(taken[0].cost + self.rules.cost(self.taken, direction), state, direction, taken[0])]
        for source in taken[1:]:
            if move := self._moves(source.state).get(cell):
                ways.append(Way(source.cost + move[2], move[0], move[1], source))
        insort(self._waiting.setdefault(cell, []), WaitingState(ways[0].cost, self.steps - len(self._picks), state))
        for way in ways:
            self._possible[cell][way.state] += 1
            if way.state not in self._ways or way.cost < self._ways[way.state].cost:
                self._note_way(way)
        self.tape.append(direction)

    def _note_way(self, way: Way) -> None:
        self._ways[way.state] = way
        self.pushed.add(way.state)
        if self.rules.is_exit(way.state) and (not self._exit_way or way.cost < self._exit_way[1].cost):
            self.exit_push, self._exit_way = (way.state, self.steps + 1), (len(self._picks) - 1, way)

    def cell_of(self, pop: Statement) -> Cell | None:
        """A pop need not name its cell if no other is waiting."""
        return pop.cell or (next(iter(self._waiting)) if len(self._waiting) == 1 else None)

    def is_in_several_states(self, pop: Statement) -> bool:
        cell = self.cell_of(pop)
        return cell is not None and len(self._possible.get(cell, ())) > 1

    def name_entry(self, cell: Cell, number: int) -> None:
        """Makes the entry from push `number` the next to leave. Some programs say which entry they take out."""
        self._named = number
        self._leaving = [entry.state for entry in self._waiting.get(cell, ()) if entry.number == number]

    def expect_turn(self, cell: Cell, pushes: set[Cell | None], is_last: bool) -> None:
        """Finds the states in which the cell may leave next, given the pushes that follow."""
        is_exit, shown = self.rules.is_exit, {entry.state for entry in self._waiting[cell]}
        faults = {state: self._fault(state, pushes) for state in self._possible[cell]}
        least = min(faults.values())
        # A run may stop in mid-turn when it has pushed an exit.
        self._leaving = [
            state for state, fault in faults.items() if fault == least or (fault == 1 and self._wins(state, pushes))
        ]
        choices = [state for state in self._leaving if faults[state] == least]
        # If an exit leaves before the last turn, the run ends at its push all the same.
        choices = [state for state in choices if is_exit(state) == is_last] or choices
        if not is_exit(choices[0]):
            choices = [state for state in choices if state in shown] or choices

        def unlikeliness(state: int) -> tuple[int, int]:
            new = {to_cell for to_cell, move in self._moves(state).items() if move[0] not in self.pushed}
            return len(pushes - new), self._ways[state].cost

        likeliest = min(choices, key=unlikeliness)
        self._leaving.sort(key=lambda state: state != likeliest)
        self._has_guessed = True

    def _fault(self, state: int, pushes: set[Cell | None]) -> int:
        """0 if the state explains the pushes, 1 if they leave out a neighbour, and 2 if it cannot make them."""
        if self.rules.is_exit(state):
            return 2 * bool(pushes)
        moves = self._moves(state)
        if not moves.keys() >= pushes:
            return 2
        return any(move[0] not in self.pushed and cell not in pushes for cell, move in moves.items())

    def _wins(self, state: int, pushes: set[Cell | None]) -> bool:
        return any(cell in pushes and self.rules.is_exit(move[0]) for cell, move in self._moves(state).items())

    def take_out(self, statement: Statement) -> int:
        cell = self.cell_of(statement)
        assert cell
        entries, possible = self._waiting[cell], self._possible[cell]
        leaving, self._leaving = self._leaving or [*possible], []
        self._taken_ways = [self._ways[state] for state in leaving]
        state = leaving[0]
        entry = min(entries, key=lambda entry: (entry.state != state, entry.number != self._named))
        if entry.state != state or (self._has_guessed and self.rules.is_exit(state)):
            self._corrections[len(self._picks)] = self._ways[state]
        self._picks.append(entry.number)
        entries.remove(entry)
        if not entries:
            del self._waiting[cell], self._possible[cell]
        elif len(leaving) == 1:
            possible -= Counter(leaving)
        return state

    def check_turn(self, statement: Statement) -> None:
        if not (cell := self.cell_of(statement)):
            raise self.wrong(statement, _("any entry may leave a priority queue, so name the cell that does"))
        if cell not in self._waiting:
            raise self.unexpected(statement, _("{cell} is not in the queue", cell=cell))

    def end_at_push(self) -> None:
        super().end_at_push()
        assert self._exit_way
        pop, way = self._exit_way
        if self._has_guessed and way.source:
            self._corrections[pop], self.tape[self.steps - 1] = way.source, way.direction

    def finish(self, no_route: Statement | None) -> None:
        """Each pop may fit some state, and yet no state has left with the key that leads on."""
        super().finish(no_route)
        for state in self._ways if self._has_guessed and self.exit is None else ():
            if untried := self.untried(state):
                raise Mistake(self.never_pushed(FALSE_NO_ROUTE, untried[0]), no_route.line if no_route else self.line)

    def states(self) -> list[int]:
        return [entry.state for entries in self._waiting.values() for entry in entries]

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def next_out(self) -> list[int]:
        return [entries[0].state for entries in self._waiting.values()]

    def choices(self) -> Choices:
        kind, states = super().choices()
        return kind, states[:MOST_CHOICES] if kind == "pop" else states

    def replay(self, steps: int) -> Plan:
        corrections = tuple((pop, way.directions()) for pop, way in self._corrections.items())
        return super().replay(steps)._replace(picks=self._picks.tobytes(), corrections=corrections)
