"""One go at a level: its walk, how it is stored, and the replay that brings it up to date."""

from collections.abc import Generator
from time import perf_counter

from game.base.task import Task
from game.maze.level import Level
from game.play.saved_games import SavedGame, SavedGames
from game.play.walk import Walk
from game.runs.answer import route_of
from game.screens.play.autosave import Autosave
from game.solvers.search import Search


class PlayAttempt:
    def __init__(self, level: Level, key: str, games: SavedGames | None) -> None:
        """A trial from the editor has no `games`, because it is not stored."""
        self.walk = Walk(level)
        self._key, self._games = key, games
        self._autosave = Autosave(games, key, self.walk) if games else None
        self._catching_up: Task[None] | None = None

    @property
    def stored(self) -> SavedGame:
        return self._games.get(self._key) if self._games else SavedGame()

    @property
    def game(self) -> SavedGame:
        """It includes any help that the editor has stored meanwhile."""
        game = self.walk.saved()
        return game._replace(assisted=True) if self.stored.assisted else game

    def give_way_to(self, game: SavedGame) -> None:
        """Stores another attempt in place of this one."""
        if self._games and any(game):
            self._games.keep(self._key, game, is_other_attempt=True)
        elif self._games:
            self._games.forget(self._key)

    @property
    def is_catching_up(self) -> bool:
        return self._catching_up is not None

    def replay(self, game: SavedGame) -> None:
        self._begin(self.walk.replay(game))

    def take_over(self, search: Search) -> None:
        """Walks to where the solver had got to, which is help."""

        def walk_there() -> Generator[None, None, None]:
            yield from self.walk.take_over(search.rules, (yield from route_of(search)))

        self.walk.assisted = True
        self._begin(walk_there())

    def _begin(self, job: Generator[None, None, None]) -> None:
        self._catching_up = Task(job)
        self.catch_up(perf_counter() + 0.005)

    def catch_up(self, deadline: float) -> None:
        if self._catching_up and self._catching_up.work(deadline):
            self._catching_up = None

    def save_when_due(self, seconds: float) -> None:
        if self._autosave and not self._catching_up:
            self._autosave.update(seconds)

    def save(self) -> None:
        if self._autosave and not self._catching_up:  # half a replay must not replace the whole game
            self._autosave.save()
