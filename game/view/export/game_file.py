"""Gathers levels for a web game, and writes its file. The command, the library and the window use it."""

from collections.abc import Callable, Generator, Sequence
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.base.errors import ClewError
from game.base.files import write_atomic
from game.base.task import in_thread
from game.formats.level_files import short_name, shown_hint, shown_title
from game.maze.level import Level
from game.text import _
from game.view.export.game_page import GamePage
from game.view.export.game_tables import TooManyStates
from game.view.theme import Theme

MOST_LEVELS = 1000

T = TypeVar("T")


def check_game_name(path: str) -> None:
    if not path.lower().endswith(".html"):
        raise ClewError(_("{path}: the name of a web game must end in .html", path=path))


class GameFile:
    def __init__(
        self, title: str, packs: Sequence[tuple[str, Sequence[T]]], read: Callable[[T], tuple[str, Level]]
    ) -> None:
        """Each pack has a name and its sources, and `read` gives the path and the level of a source.

        With no title, the game takes that of its first level.
        """
        level_count = sum(len(sources) for _pack, sources in packs)
        if level_count > MOST_LEVELS:
            raise ClewError(
                _(
                    "{count:,} levels are too many for one game; the most is {most:,}",
                    count=level_count,
                    most=MOST_LEVELS,
                )
            )
        self.title = title
        self.left_out: list[str] = []  # one line for each level, with its name and the cause
        self._packs: dict[str, list[tuple[str, Level]]] = {}
        self._names: set[str] = set()
        for pack, sources in packs:
            for source in sources:
                try:
                    self._add(pack, *read(source))
                except ClewError as error:
                    if level_count == 1:
                        raise  # one level gets the whole message, which may be a question
                    self.left_out.append(str(error).partition("\n")[0])

    def _add(self, pack: str, path: str, level: Level) -> None:
        """A link opens a level by its name, so a second level of the same name gets a number."""
        name = stem = short_name(path)
        numbers = count(2)
        while name in self._names:
            name = f"{stem}-{next(numbers)}"
        self._names.add(name)
        level = level.with_setting("title", shown_title(level, path)).with_setting("hint", shown_hint(level, path))
        self._packs.setdefault(pack, []).append((name, level))
        self.title = self.title or level.title

    def write(self, path: Path, theme: Theme, replace: bool) -> Generator[None, None, int]:
        """Returns the number of levels in the game."""
        page = GamePage(list(self._packs.items()), self.title, theme)
        html = yield from page.html()
        self.left_out += [str(TooManyStates(name)) for name in page.left_out]
        yield from in_thread(lambda: write_atomic(path, html.encode(), replace=replace), wait=0.02)
        return len(self._names) - len(page.left_out)
