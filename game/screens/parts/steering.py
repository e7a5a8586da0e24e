"""Steering with held keys."""

from game.maze.directions import DELTAS
from game.screens.core.keys import ARROWS, KEYPAD, Key

FIRST_REPEAT = 0.19  # seconds
REPEAT = 0.085
CHORD = 0.05  # how long an arrow waits for a second one, on a level with diagonals


class Steering:
    """Turns key presses into moves. Even the shortest tap is one move, and two arrows together make a diagonal."""

    def __init__(self, diagonals: bool, repeats: bool = True) -> None:
        self.diagonals = diagonals
        self._repeats = repeats
        self._held: dict[str, int] = {}  # oldest first
        self._waiting: int | None = None
        self._timer = 0.0
        self.is_repeating = False  # whether the last move came from a key that was held

    def press(self, key: Key) -> list[int]:
        direction = key.direction
        if direction is None or key.is_repeat:
            return []
        self._held.pop(key.name, None)
        self._held[key.name] = direction
        heading, waiting = self._heading(), self._waiting
        self._waiting, self._timer, self.is_repeating = None, FIRST_REPEAT, False
        if heading != direction:
            return [heading]
        if self.diagonals and direction in ARROWS.values() and key.name not in KEYPAD:
            self._waiting, self._timer = direction, CHORD
            return [] if waiting is None else [waiting]
        return [direction] if waiting is None else [waiting, direction]

    def release(self, key: Key) -> list[int]:
        if self._held.pop(key.name, None) is None:
            return []
        self._timer = max(self._timer, REPEAT)  # two keys are never let go at the very same moment
        return self.flush()

    def flush(self) -> list[int]:
        """Returns, as a move, any tap that was still waiting for a second arrow."""
        waiting, self._waiting = self._waiting, None
        return [] if waiting is None else [waiting]

    def update(self, seconds: float) -> list[int]:
        self._timer -= seconds
        if not self._held or self._timer > 0:
            return []
        if self._waiting is not None:
            self._timer = FIRST_REPEAT
            return self.flush()
        self._timer, self.is_repeating = REPEAT, True
        return [self._heading()] if self._repeats else []

    def hold_off(self, seconds: float) -> None:
        """A key that is held does not repeat for that many seconds. A new press still counts at once."""
        if self._waiting is None:
            self._timer = max(self._timer, seconds)

    def let_go(self) -> None:
        self._held.clear()
        self._waiting = None

    def _heading(self) -> int:
        *older, newest = self._held.values()
        if self.diagonals and older and {newest, older[-1]} <= set(ARROWS.values()):
            both = DELTAS[newest][0] + DELTAS[older[-1]][0], DELTAS[newest][1] + DELTAS[older[-1]][1]
            if all(both):
                return DELTAS.index(both)
        return newest
