"""The form of A* and Dijkstra's search."""

from array import array
from bisect import insort
from dataclasses import replace
from typing import NamedTuple

from game.judge.forms import Choices, FrontierForm, neighbour_cells
from game.judge.traces import Statement
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.runs.plan import Plan
from game.text import _

MOST_CHOICES = 4  # a message lists at most this many cells


class WaitingState(NamedTuple):
    cost: int  # the cost from the start
    number: int  # which push made this entry
    state: int


class BestFirstForm(FrontierForm):
    """Each push is a neighbour of the state last taken out, and any entry may leave.

    A pop names only a cell. Of the entries for one state, the cheapest leaves first, whatever the heuristic is.
    """

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "best-first")
        self._waiting: dict[Cell, list[WaitingState]] = {}
        self._costs: dict[int, int] = {}  # the lowest cost with which each state was taken out
        self._picks = array("i")
        self._credited: set[int] = set()  # states that may have been pushed: see `put_first`

    def store(self, state: int, direction: int) -> None:
        cost = 0 if direction == NOWHERE else self._costs[self.taken] + self.rules.cost(self.taken, direction)
        entry = WaitingState(cost, self.steps - len(self._picks), state)
        insort(self._waiting.setdefault(self.rules.cell(state), []), entry)

    def is_in_several_states(self, cell: Cell | None) -> bool:
        entries = self._waiting.get(cell, []) if cell and self.rules.has_situations else []
        return any(entry.state != entries[0].state for entry in entries)

    def put_first(self, cell: Cell, pushes: set[Cell | None], is_last: bool) -> None:
        """Makes the cell's entry that best explains these pushes the next to leave.

        If another entry explains them equally well, its neighbours in those cells also count as pushed.
        """
        rules, entries = self.rules, self._waiting[cell]

        def misfit(entry: WaitingState) -> tuple[bool, bool, int]:
            if rules.is_exit(entry.state):
                return bool(pushes) or not is_last, False, entry.cost
            due = set(map(rules.cell, self.untried(entry.state)))
            return not due <= pushes <= neighbour_cells(rules, entry.state), is_last and not pushes, entry.cost

        entries.sort(key=lambda entry: (misfit(entry), len(pushes - set(map(rules.cell, self._unpushed(entry.state))))))
        for twin in entries[1:]:
            if misfit(twin) == misfit(entries[0]):
                self._credited.update(state for state in self.untried(twin.state) if rules.cell(state) in pushes)

    def name_entry(self, cell: Cell, number: int) -> None:
        """Makes the entry from push `number` the next to leave. Some programs say which entry they take out."""
        self._waiting.get(cell, []).sort(key=lambda entry: entry.number != number)

    def untried(self, state: int) -> list[int]:
        return [to for to in self._unpushed(state) if to not in self._credited]

    def _unpushed(self, state: int) -> list[int]:
        return super().untried(state)

    def take_out(self, statement: Statement) -> int:
        cell = statement.cell or next(iter(self._waiting))
        cost, number, state = self._waiting[cell].pop(0)
        self._waiting[cell].sort()
        if not self._waiting[cell]:
            del self._waiting[cell]
        self._costs[state] = min(cost, self._costs.get(state, cost))
        self._picks.append(number)
        return state

    def check_turn(self, statement: Statement) -> None:
        if statement.cell is None and len(self._waiting) > 1:
            raise self.wrong(statement, _("any entry may leave a priority queue, so name the cell that does"))
        if statement.cell and statement.cell not in self._waiting:
            raise self.unexpected(statement, _("{cell} is not in the queue", cell=statement.cell))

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
        return replace(super().replay(steps), picks=self._picks.tobytes())
