"""Saves the game in progress when the player pauses, and at least every ten seconds."""

from game.play.saved_games import SavedGames
from game.play.walk import Walk

PAUSE = 0.7  # seconds without a move before saving. Animations have ended by then, so the write causes no stutter
LONGEST_UNSAVED = 10.0


class Autosave:
    def __init__(self, games: SavedGames, key: str, walk: Walk) -> None:
        self._games, self._key, self._walk = games, key, walk
        self._saved = self._latest = self._version
        self._still = self._unsaved = 0.0

    @property
    def _version(self) -> tuple[int, bool]:
        return self._walk.changes, self._walk.assisted

    def update(self, seconds: float) -> None:
        if self._version == self._saved:
            return
        self._still = self._still + seconds if self._version == self._latest else 0
        self._latest = self._version
        self._unsaved += seconds
        if self._still >= PAUSE or self._unsaved >= LONGEST_UNSAVED:
            self.save()

    def save(self) -> None:
        if self._version == self._saved:
            return
        self._saved, self._unsaved = self._version, 0
        if self._walk.won:
            self._games.forget(self._key)
        else:
            self._games.keep(self._key, self._walk.saved())
