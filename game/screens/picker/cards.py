"""The cards that have been made. They are made a little at a time, and only for what is in view."""

from collections.abc import Sequence

from game.base.task import Task
from game.formats.source import Options
from game.screens.core.opened_level import Source
from game.screens.picker.packs import card_key, make_card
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
