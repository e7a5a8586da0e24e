"""Levels in progress, filed by fingerprint with the most recent last. A move is one digit: its direction.

{"version": 1, "games": {"9f2c...": {"directions": "3310", "moves": 3, "assisted": false}}}

A game that was restarted also has the lists "earlier" and "later", of attempts in the same form.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.stored import is_whole
from game.play.store import Data, Store

MOST_GAMES = 200
LONGEST_GAME = 100_000  # moves; of a longer one, the beginning is kept
MOST_MOVES = 300_000  # of all games together
MOST_ATTEMPTS = 20  # attempts that are kept on each side of the current one
TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class SavedGame(NamedTuple):
    directions: bytes = b""
    moves: int = 0  # how many of the directions are in effect; the rest were undone, and can be redone
    assisted: bool = False
    earlier: tuple["SavedGame", ...] = ()  # the attempts that a restart ended, the nearest first
    later: tuple["SavedGame", ...] = ()  # the attempts whose restart was undone, the nearest first

    @property
    def attempt(self) -> "SavedGame":
        return self._replace(earlier=(), later=())

    def restarted(self) -> "SavedGame":
        """The game after a restart.

        The new attempt has had no help. The old attempt is kept for undo only if it had a move.
        """
        return SavedGame(earlier=(self.attempt, *self.earlier) if self.directions else self.earlier)

    def restart_undone(self) -> "SavedGame":
        """The game after a restart is undone. Any help since the restart also counts for the earlier attempt."""
        previous, later = self.earlier[0], (self.attempt, *self.later)
        return previous._replace(assisted=previous.assisted or self.assisted, earlier=self.earlier[1:], later=later)

    def restart_redone(self) -> "SavedGame":
        return self.later[0]._replace(earlier=(self.attempt, *self.earlier), later=self.later[1:])


def _stored(game: SavedGame) -> Data:
    """The game as JSON data. Its other attempts share a limit of LONGEST_GAME moves, and the nearest are kept first."""
    digits = game.directions[:LONGEST_GAME].translate(TO_DIGITS).decode()
    stored: Data = {"directions": digits, "moves": min(game.moves, len(digits)), "assisted": game.assisted}
    room = LONGEST_GAME
    for side, attempts in (("earlier", game.earlier), ("later", game.later)):
        for attempt in map(_stored, attempts[:MOST_ATTEMPTS]):
            if (room := room - len(attempt["directions"])) >= 0:
                stored.setdefault(side, []).append(attempt)
    return stored


def _loaded(stored: Data) -> SavedGame:
    earlier, later = (tuple(map(_loaded_attempt, stored.get(side, []))) for side in ("earlier", "later"))
    return _loaded_attempt(stored)._replace(earlier=earlier, later=later)


def _loaded_attempt(stored: Data) -> SavedGame:
    return SavedGame(stored["directions"].encode().translate(FROM_DIGITS), stored["moves"], stored["assisted"])


def _attempts(games: Data) -> list[Data]:
    return [each for game in games.values() for each in (game, *game.get("earlier", []), *game.get("later", []))]


def _is_valid(data: Data) -> bool:
    return all(
        not attempt["directions"].strip("0123456789")
        and is_whole(attempt["moves"], 0, len(attempt["directions"]))
        and isinstance(attempt["assisted"], bool)
        for attempt in _attempts(data.get("games", {}))
    )


class SavedGames:
    def __init__(self, home: Path, tell: Callable[[str], object]) -> None:
        self._store = Store(home / "games.json", _is_valid)
        self._tell = tell
        self._told: set[str] = set()

    def get(self, key: str) -> SavedGame:
        """An empty game if none is kept."""
        self._store.refresh()
        self._report()
        game = self._store.data.get("games", {}).get(key)
        return _loaded(game) if game else SavedGame()

    def in_progress(self) -> set[str]:
        """The keys of the games in which a move has been made."""
        self._store.refresh()
        return {key for key, game in self._store.data.get("games", {}).items() if game["moves"]}

    def keep(self, key: str, game: SavedGame, is_other_attempt: bool = False) -> None:
        """Saves the game. If this attempt was already saved as helped, it stays so."""
        stored = _stored(game)

        def put(data: Data) -> None:
            games = data.setdefault("games", {})
            was_helped = games.pop(key, {}).get("assisted", False) and not is_other_attempt
            games[key] = stored | {"assisted": game.assisted or was_helped}
            while len(games) > MOST_GAMES or sum(len(each["directions"]) for each in _attempts(games)) > MOST_MOVES:
                del games[next(iter(games))]

        self._store.update(put)
        self._report()

    def mark_helped(self, key: str) -> None:
        """The route has been shown, so the game in progress, or else the next one, earns no stars."""
        if not (game := self.get(key)).assisted:
            self.keep(key, game._replace(assisted=True))

    def forget(self, key: str) -> None:
        if key in self._store.data.get("games", {}):
            self._store.update(lambda data: data.get("games", {}).pop(key, None))
            self._report()

    def _report(self) -> None:
        """Shows each error message only once, because a game is saved again and again."""
        while self._store.messages:
            if (message := self._store.messages.pop(0)) not in self._told:
                self._told.add(message)
                self._tell(message)
