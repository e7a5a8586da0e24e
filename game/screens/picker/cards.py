"""The cards that have been made. They are made a little at a time, and only for what is in view."""

from collections.abc import Generator, Sequence
from datetime import date

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import Task
from game.formats.level_files import short_name
from game.formats.source import LevelError, Options, unforeseen
from game.play.progress import fingerprint
from game.screens.core.opened_level import Source, load
from game.text import _, language
from game.view.board.board import thumbnail
from game.view.panels.shelf import Card
from game.view.theme import Theme

MOST_CARDS = 150  # kept in memory


class Cards:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._made: dict[Source, tuple[object, Card]] = {}  # with the key that each was made for
        self._making: tuple[Source, object, Task[Card]] | None = None
        self._look: tuple[Theme, tuple[int, int]] | None = None

    def get(self, source: Source) -> Card | None:
        return self._made[source][1] if source in self._made else None

    def set_look(self, theme: Theme, picture_size: tuple[int, int]) -> None:
        if (theme, picture_size) != self._look:
            self._look, self._made, self._making = (theme, picture_size), {}, None

    def forget_changed(self) -> None:
        self._made = {source: kept for source, kept in self._made.items() if kept[0] == card_key(source)}

    def work(self, visible: Sequence[Source], deadline: float) -> bool:
        """True if there is a new card."""
        changed = False
        while self._look and (missing := [source for source in visible if source not in self._made]):
            if not self._making or self._making[0] not in missing:
                self._making = missing[0], card_key(missing[0]), Task(make_card(missing[0], self._options, *self._look))
            source, key, task = self._making
            if not (task.work(deadline) and task.result):
                break
            self._made[source], self._making, changed = (key, task.result), None, True
            if len(self._made) > max(MOST_CARDS, len(visible)):
                del self._made[next(old for old in self._made if old not in visible)]
        return changed


def card_key(source: Source) -> object:
    """A value that changes whenever the card needs to be made again."""
    if isinstance(source, date):
        return source, language(), date.today()
    return source, language(), file_stamp(source) if isinstance(source, str) else None


def make_card(source: Source, options: Options, theme: Theme, size: tuple[int, int]) -> Generator[None, None, Card]:
    """Whatever goes wrong with one file shows on its card, and the rest of the pack stays usable."""
    try:
        return (yield from _card(source, options, theme, size))
    except Exception as error:
        return Card(short_name(str(source)), unforeseen(error).message, is_broken=True)


def _card(source: Source, options: Options, theme: Theme, size: tuple[int, int]) -> Generator[None, None, Card]:
    try:
        opened = yield from load(source, options)
    except ClewError as error:
        name = short_name(str(source))
        if isinstance(error, LevelError) and error.readings:
            level, count = error.readings[0].level, len(error.readings)
            detail = _("choose one of {count}", count=count) if count > 1 else _("choose its ends")
            return Card(name, detail, thumbnail(theme, level, size, theme.panel), has_stars=False)
        message = error.faults[0].message if isinstance(error, LevelError) else str(error)
        return Card(name, message.partition("\n")[0], is_broken=True)
    yield
    level = opened.level
    picture = thumbnail(theme, level, size, theme.panel)
    title, detail = opened.title, f"{level.rows}×{level.cols}"
    if isinstance(source, date):
        title = {0: _("Today"), 1: _("Yesterday")}.get((date.today() - source).days, source.isoformat())
    return Card(title, detail, picture, fingerprint(level), has_stars=not level.expects_no_route)
