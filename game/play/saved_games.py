"""Levels in progress, filed by fingerprint with the most recent last. A move is one digit: its direction.

{"version": 1, "games": {"9f2c...": {"directions": "3310", "moves": 3, "assisted": false}}}

A game that was restarted also has the lists "earlier" and "later", of attempts in the same form.

Each save writes the whole of games.json, so it holds only the recent games. The rest move to older-games.json.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.stored import is_whole
from game.play.store import Data, Store

RECENT_GAMES = 200
RECENT_MOVES = 300_000  # of all recent games together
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
    digits = game.directions.translate(TO_DIGITS).decode()
    stored: Data = {"directions": digits, "moves": game.moves, "assisted": game.assisted}
    for side, attempts in (("earlier", game.earlier), ("later", game.later)):
        if attempts:
            stored[side] = [_stored(attempt) for attempt in attempts[:MOST_ATTEMPTS]]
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


def _oldest(games: Data) -> Data:
    """The games that are too many to be recent. The last one played is never among them."""
    keys, moves = list(games), sum(len(each["directions"]) for each in _attempts(games))
    oldest: Data = {}
    for key in keys[:-1]:
        if len(keys) - len(oldest) <= RECENT_GAMES and moves <= RECENT_MOVES:
            break
        oldest[key] = games[key]
        moves -= sum(len(each["directions"]) for each in _attempts({key: games[key]}))
    return oldest


class SavedGames:
    """A game may be in both files. The recent one then counts."""

    def __init__(self, home: Path, tell: Callable[[str], object]) -> None:
        self._recent = Store(home / "games.json", _is_valid)
        self._older = Store(home / "older-games.json", _is_valid)
        self._tell = tell
        self._told: set[str] = set()

    def _all(self) -> Data:
        self._recent.refresh()
        self._older.refresh()
        self._report()
        return {**self._older.data.get("games", {}), **self._recent.data.get("games", {})}

    def get(self, key: str) -> SavedGame:
        """An empty game if none is kept."""
        game = self._all().get(key)
        return _loaded(game) if game else SavedGame()

    def in_progress(self) -> set[str]:
        """The keys of the games in which a move has been made."""
        return {key for key, game in self._all().items() if game["moves"]}

    def keep(self, key: str, game: SavedGame, is_other_attempt: bool = False) -> None:
        """Saves the game. If this attempt was already saved as helped, it stays so."""
        stored = _stored(game)

        def put(data: Data) -> None:
            games = data.setdefault("games", {})
            was_helped = games.pop(key, {}).get("assisted", False) and not is_other_attempt
            games[key] = stored | {"assisted": game.assisted or was_helped}

        self._recent.update(put)
        self._move_oldest()
        self._report()

    def _move_oldest(self) -> None:
        """They leave one file only once they are in the other, and only if no other window has played them since."""

        def remove(data: Data) -> None:
            data["games"] = {key: game for key, game in data.get("games", {}).items() if oldest.get(key) != game}

        if oldest := _oldest(self._recent.data["games"]):
            self._older.update(lambda data: data.setdefault("games", {}).update(oldest))
            if self._older.is_saved:
                self._recent.update(remove)

    def mark_helped(self, key: str) -> None:
        """The route has been shown, so the game in progress, or else the next one, earns no stars."""
        if not (game := self.get(key)).assisted:
            self.keep(key, game._replace(assisted=True))

    def forget(self, key: str) -> None:
        for store in self._older, self._recent:
            store.refresh()
            if key in store.data.get("games", {}):
                store.update(lambda data: data.get("games", {}).pop(key, None))
        self._report()

    def _report(self) -> None:
        """Shows each error message only once, because a game is saved again and again."""
        for store in self._recent, self._older:
            while store.messages:
                if (message := store.messages.pop(0)) not in self._told:
                    self._told.add(message)
                    self._tell(message)
