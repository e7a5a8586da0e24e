"""Levels in progress, filed by fingerprint with the most recent last. A move is one digit: its direction.

{"version": 1, "games": {"9f2c...": {"directions": "3310", "moves": 3, "assisted": false}}}
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.play.store import Data, Store

MOST_GAMES = 200
LONGEST_GAME = 100_000  # moves; of a longer one, the beginning is kept
MOST_MOVES = 300_000  # of all games together
TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class SavedGame(NamedTuple):
    directions: bytes = b""
    moves: int = 0  # how many of them stand; the rest can be redone
    assisted: bool = False


def _is_valid(data: Data) -> bool:
    return all(
        not game["directions"].strip("0123456789")
        and isinstance(game["moves"], int)
        and 0 <= game["moves"] <= len(game["directions"])
        and isinstance(game["assisted"], bool)
        for game in data.get("games", {}).values()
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
        if not game:
            return SavedGame()
        return SavedGame(game["directions"].encode().translate(FROM_DIGITS), game["moves"], game["assisted"])

    def keep(self, key: str, game: SavedGame) -> None:
        """Help that was noted for this game stays noted."""
        digits = game.directions[:LONGEST_GAME].translate(TO_DIGITS).decode()

        def put(data: Data) -> None:
            games = data.setdefault("games", {})
            assisted = games.pop(key, {}).get("assisted", False) or game.assisted
            games[key] = {"directions": digits, "moves": min(game.moves, len(digits)), "assisted": assisted}
            while len(games) > MOST_GAMES or sum(len(each["directions"]) for each in games.values()) > MOST_MOVES:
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
        """Each trouble is told once, because a game is saved again and again."""
        while self._store.messages:
            if (message := self._store.messages.pop(0)) not in self._told:
                self._told.add(message)
                self._tell(message)
