"""A player's way through a level."""

from array import array
from collections.abc import Generator

from game.maze.directions import JUMP
from game.maze.level import Cell, Level
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.maze.thread import Thread
from game.runs.answer import best_route, solve
from game.solvers.storage.marks import GAVE_UP


class Walk:
    """Every state that the player has been in, and a cursor: undo and redo move the cursor."""

    def __init__(self, level: Level) -> None:
        self.rules = Rules(level)
        self.thread = Thread(self.rules, self.rules.start)
        self.moves = 0
        self.assisted = False  # by a hint or the auto-solver
        self.changes = 0
        self._states = array("i", [self.rules.start])
        self._directions = bytearray()
        self._units = 0

    @property
    def state(self) -> int:
        return self._states[self.moves]

    @property
    def cell(self) -> Cell:
        return self.rules.cell(self.state)

    @property
    def held(self) -> int:
        return self.rules.held(self.state)

    @property
    def cost(self) -> float:
        return plain_cost(self._units)

    @property
    def won(self) -> bool:
        return self.rules.is_exit(self.state)

    @property
    def can_redo(self) -> bool:
        return self.moves < len(self._directions)

    def move(self, direction: int) -> Refusal | None:
        """None if the move was made, or else what was in the way."""
        move = self.rules.attempt(self.state, direction)
        if isinstance(move, Refusal):
            return move
        del self._states[self.moves + 1 :], self._directions[self.moves :]
        self._states.append(move.state)
        self._directions.append(direction)
        self.redo()
        return None

    def is_jump_to(self, cell: Cell) -> bool:
        move = self.rules.attempt_toward(self.state, cell)
        return not isinstance(move, Refusal) and move.direction == JUMP

    def undo(self) -> None:
        if self.moves:
            self._step_to(self.moves - 1)
            self._units -= self.rules.cost(self.state, self._directions[self.moves])

    def redo(self) -> None:
        if self.can_redo:
            self._units += self.rules.cost(self.state, self._directions[self.moves])
            self._step_to(self.moves + 1)

    def _step_to(self, moves: int) -> None:
        self.moves = moves
        self.thread.follow(self.state)
        self.changes += 1

    def rules_from_here(self) -> Rules:
        return self.rules.starting_at(self.state)

    def take_over(self, rules: Rules, route: "array[int]") -> Generator[None, None, None]:
        """Walk a route that a solver found under `rules_from_here()`."""
        for index in range(1, len(route)):
            if self.won:
                return
            self.move(rules.direction_to(route[index - 1], route[index]))
            if index % 200 == 0:
                yield

    def hint(self) -> Generator[None, None, int | None]:
        """The first move of the best route from here; None if there is no route."""
        rules = self.rules_from_here()
        answer = yield from best_route(rules)
        if answer.status == GAVE_UP:
            rules = self.rules_from_here()
            answer = yield from solve(rules)
        route = answer.route
        return rules.direction_to(route[0], route[1]) if route and len(route) > 1 else None
