"""A player's way through a level."""

from array import array
from collections.abc import Generator

from game.maze.directions import JUMP, OPPOSITE, WAIT
from game.maze.level import Cell, Level
from game.maze.moves import Catch, Move
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.maze.thread import Thread
from game.play.saved_games import SavedGame
from game.play.sight import Sight

SLICE = 100  # moves that a job makes before it yields


def steps_back_by_undo(rules: Rules) -> bool:
    """Whether the rules forbid a step back along the thread, so that the player gets an undo for it."""
    return rules.is_tight or rules.has_two_moves


class Walk:
    """Every state that the player has been in, and a cursor: undo and redo move the cursor."""

    def __init__(self, level: Level) -> None:
        self.rules = Rules(level)
        self.thread = Thread(self.rules, self.rules.start)
        self.moves = 0
        self.assisted = False  # whether the player had help from a hint, the auto-solver or the editor's route
        # Set while the Minotaur has caught the player; it is not counted as a move, but must be undone.
        self.catch: Catch | None = None
        self.sight = Sight(self.rules)
        self.changes = 0
        self.earlier: tuple[SavedGame, ...] = ()  # attempts that undo reaches, across a restart
        self.later: tuple[SavedGame, ...] = ()  # attempts that redo reaches, across a restart
        self._replaying: SavedGame | None = None
        self._states = array("i", [self.rules.start])
        self._directions = bytearray()
        self._lengths = array("q", [0])  # the thread's length at each of its states, in UNITs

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
        """The thread's length: the cost of the moves that it still lies along. Retracing takes some off."""
        return plain_cost(self._lengths[-1])

    @property
    def won(self) -> bool:
        return self.rules.is_exit(self.state)

    @property
    def can_redo(self) -> bool:
        return self.moves < len(self._directions) and not self.catch

    @property
    def can_undo(self) -> bool:
        return bool(self.moves or self.catch)

    @property
    def is_on_portal(self) -> bool:
        return self.rules.spot_of(self.state) in self.rules.twins

    @property
    def last_move(self) -> Move | Catch | None:
        if self.catch or not self.moves:
            return self.catch
        move = self.rules.attempt(self._states[self.moves - 1], self._directions[self.moves - 1])
        return move if isinstance(move, Move) else None

    def state_after(self, moves: int) -> int:
        return self._states[moves]

    def move(self, direction: int) -> Refusal | None:
        """None if the move was made, or else what was in the way.

        With a tight or solid thread, or two moves, a step back is no move, so it is an undo.
        """
        if self.catch:
            return self.catch
        move = self.rules.attempt(self.state, direction)
        if isinstance(move, Move):
            self._make(move)
        elif isinstance(move, Catch):
            self.catch = move
            self.changes += 1
            return move
        elif not self._step_back(direction):
            return move
        return None

    def _make(self, move: Move) -> None:
        del self._states[self.moves + 1 :], self._directions[self.moves :]
        self._states.append(move.state)
        self._directions.append(move.direction)
        self.later = ()
        self.redo()

    def _step_back(self, direction: int) -> bool:
        """Undo the move that entered this cell, and any waits since, if `direction` leads back along it."""
        if not steps_back_by_undo(self.rules):
            return False
        entries = self._directions[: self.moves].rstrip(bytes([WAIT]))
        if not entries or direction != OPPOSITE[entries[-1]]:
            return False
        while self.moves >= len(entries):
            self.undo()
        return True

    def is_jump_to(self, cell: Cell) -> bool:
        move = self.rules.attempt_toward(self.state, cell)
        return not isinstance(move, Refusal) and move.direction == JUMP

    def undo(self) -> None:
        if self.catch:
            self.catch = None
            self.changes += 1
        elif self.moves:
            self._step_to(self.moves - 1)

    def redo(self) -> None:
        if self.can_redo:
            self._step_to(self.moves + 1)

    def _step_to(self, moves: int) -> None:
        self.moves, laid = moves, len(self.thread.spots)
        self.thread.follow(self.state)
        states, rules = self.thread.states, self.rules
        del self._lengths[len(states) :]
        if len(self._lengths) < len(states):
            self._lengths.append(self._lengths[-1] + rules.cost(states[-2], rules.direction_to(states[-2], states[-1])))
        self.sight.look_from(self.thread.spots[laid:])
        self.changes += 1

    def rules_from_here(self) -> Rules:
        return self.rules.starting_at(self.state)

    def take_over(self, rules: Rules, route: "array[int]") -> Generator[None, None, None]:
        """Walk a route that a solver found under `rules_from_here()`."""
        for index in range(1, len(route)):
            if self.won:
                return
            self.move(rules.direction_to(route[index - 1], route[index]))
            if index % SLICE == 0:
                yield

    def replay(self, game: SavedGame) -> Generator[None, None, None]:
        """Make the moves of a saved game, and undo those that were undone. It stops at any that is not legal."""
        self.assisted |= game.assisted
        self._replaying = game
        for index, direction in enumerate(game.directions, 1):
            if self.won or not isinstance(move := self.rules.attempt(self.state, direction), Move):
                break
            self._make(move)
            if index % SLICE == 0:
                yield
        while self.moves > game.moves:
            self.undo()
            if self.moves % SLICE == 0:
                yield
        self.earlier, self.later, self._replaying = game.earlier, game.later, None

    def saved(self) -> SavedGame:
        """The game to save. During a replay, this is the whole game that is being replayed."""
        return self._replaying or SavedGame(
            bytes(self._directions), self.moves, self.assisted, self.earlier, self.later
        )
