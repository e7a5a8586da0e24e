"""A solver to race against, at a walking pace."""

from game.base.task import Task
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.runs.answer import solve
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import RUNNING, SOLVED

PACE = 4.0  # moves a second


class Ghost:
    """A backtracking solver walks each push and pop.

    Other solvers jump between cells, so they walk only their route.
    """

    def __init__(self, level: Level, solver: str) -> None:
        self.solver = solver
        self.rules = Rules(level)
        self.cell: Cell = level.start
        self.minotaur = self.rules.minotaur(self.rules.start)  # a ghost is chased by its own Minotaur
        self.has_jumped = False
        self.moves = 0
        self.finished = False
        self.won = False
        search = SOLVERS[solver].search(self.rules)
        self._search = search if search.is_path else None
        self._answer = Task(solve(self.rules, solver))
        self._due = 0.0
        search.advance(1)

    def update(self, seconds: float, deadline: float) -> None:
        if self.finished or not (self._search or self._answer.work(deadline)):
            return
        self._due += seconds * PACE
        while self._due >= 1 and not self.finished:
            self._due -= 1
            self._step()

    def _step(self) -> None:
        if self._search:
            self._search.advance(1)
            state, self.won = self._search.current, self._search.status == SOLVED
            self.finished = self._search.status != RUNNING
        elif route := self._answer.result and self._answer.result.route:
            state = route[self.moves + 1]
            self.won = self.finished = self.moves + 2 == len(route)
        else:
            self.finished = True
            return
        self.moves += 1
        self.has_jumped = self.rules.twins.get(self.rules.spot(self.cell)) == self.rules.spot_of(state)
        self.cell, self.minotaur = self.rules.cell(state), self.rules.minotaur(state)
