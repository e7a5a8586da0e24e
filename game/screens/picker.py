"""Choosing a level."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from pygame import Rect

from game.base.task import Task
from game.formats.source import Options
from game.screens.browser import Browser
from game.screens.keys import Key
from game.screens.opening import Then, open_clipboard, open_editor, open_source
from game.screens.packs import Pack, card_key, find_packs, make_card
from game.screens.screen import HURRY, Position, Screen
from game.screens.subject import Source, Subject, as_saved
from game.view.chrome import draw_frame, draw_title
from game.view.painter import take
from game.view.panels import shelf
from game.view.panels.dialogs import draw_scrollbar
from game.view.panels.shelf import Card
from game.view.theme import Theme
from game.view.widgets import Action, Hotspot, Ui

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.entrant import Choice

MOST_CARDS = 150  # kept in memory


class PickerScreen(Screen):
    def __init__(self, app: App, options: Options | None = None, choice: Choice | None = None) -> None:
        super().__init__(app)
        self.options, self.choice = options or Options(), choice
        self.packs: list[Pack] = []
        self.pack_index = self.chosen = 0
        self._opened: list[str] = []
        self._browsed = Path.cwd()
        self._cards: dict[Source, tuple[object, Card]] = {}  # with the key that each was made for
        self._making: tuple[Source, object, Task[Card]] | None = None
        self._look: tuple[Theme, tuple[int, int]] | None = None
        self._visible: list[Source] = []
        self._columns = 1
        self._scroll = 0.0  # in rows of cards
        self._shows_chosen = True
        self._last_seen: object = None
        self.revealed()

    @property
    def pack(self) -> Pack:
        return self.packs[self.pack_index]

    def revealed(self) -> None:
        """Files and records may have changed meanwhile."""
        progress = self.app.progress
        progress.refresh()
        self.packs = find_packs(self.app.home, self._opened, progress.endless_stage)
        self._cards = {source: kept for source, kept in self._cards.items() if kept[0] == card_key(source)}
        if progress.last != self._last_seen:
            self._last_seen = progress.last
            for index, pack in enumerate(self.packs):
                if progress.last in pack.sources:
                    self.pack_index, self.chosen = index, pack.sources.index(progress.last)
        self._choose(self.chosen)

    def open_path(self, path: str | Path, then: Then | None = None) -> None:
        """A folder becomes a pack; a file is played."""
        path = os.path.abspath(path)
        if not os.path.isdir(path):
            self._browsed = Path(path).parent
            open_source(self.app, path, then or self.play, following=self.following(path))
            return
        self._opened += [path] * (path not in self._opened)
        self.revealed()
        self._show_pack(next(index for index, pack in enumerate(self.packs) if pack.folder == path))

    def following(self, source: Source) -> tuple[str, ...]:
        """The rest of its pack; and after a bundled pack, the packs that follow."""
        pack = next((pack for pack in [self.pack, *self.packs] if source in pack.sources), None)
        if pack is None:
            return ()
        sources = (
            [each for other in self.packs if other.is_bundled for each in other.sources]
            if pack.is_bundled
            else pack.sources
        )
        return tuple(each for each in sources[sources.index(source) + 1 :] if isinstance(each, str))

    def play(self, subject: Subject) -> None:
        from game.screens.play import PlayScreen

        self.app.push(PlayScreen(self.app, subject, self.choice))

    def watch(self, subject: Subject) -> None:
        from game.screens.watch import WatchScreen

        self.app.push(WatchScreen(self.app, subject, self.choice))

    def race(self, subject: Subject) -> None:
        from game.screens.race import set_up_race

        set_up_race(self.app, subject)

    def edit(self, subject: Subject | None = None) -> None:
        is_own_folder = self.pack.folder and not self.pack.is_bundled
        open_editor(self.app, subject, Path(self.pack.folder) if is_own_folder else None)

    def _open_chosen(self, then: Then, index: int | None = None) -> None:
        self.chosen = self.chosen if index is None else index
        source = self.pack.sources[self.chosen]
        options = as_saved(self.options, unfinished=True) if then == self.edit else self.options
        open_source(self.app, source, then, options, self.following(source))

    def actions(self) -> list[Action]:
        some = bool(self.pack.sources)
        return [
            Action("Play", ("return", "space"), partial(self._open_chosen, self.play), enabled=some, in_bar=True),
            Action("Watch", ("w",), partial(self._open_chosen, self.watch), enabled=some, in_bar=True),
            Action("Race", ("r",), partial(self._open_chosen, self.race), enabled=some, in_bar=True),
            Action("Edit", ("e",), partial(self._open_chosen, self.edit), enabled=some, in_bar=True),
            Action("Next pack", ("tab", "page down"), partial(self._show_pack, self.pack_index + 1), in_bar=True),
            Action("Pack before", ("shift+tab", "page up"), partial(self._show_pack, self.pack_index - 1)),
            Action("Choose a level", ("Arrows",)),
            Action(
                "Open a file…", ("o", "ctrl+o"), lambda: self.app.show(Browser(self.app, self._browsed, self.open_path))
            ),
            Action("New level", ("n", "ctrl+n"), self.edit),
            Action("Paste a maze", ("ctrl+v",), partial(open_clipboard, self.app, self.play), in_bar=True),
        ]

    def _show_pack(self, index: int) -> None:
        self.pack_index, self._scroll = index % len(self.packs), 0
        self._choose(0 if self.pack.folder else self.app.progress.endless_stage - 1)

    def _choose(self, index: int) -> None:
        self.chosen, self._shows_chosen = max(0, min(index, len(self.pack.sources) - 1)), True

    def key_down(self, key: Key) -> bool:
        far = len(self.pack.sources)
        steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns, "home": -far, "end": far}
        steps |= {"ctrl+up": -far, "ctrl+down": far}
        if key.chord in steps:
            self._choose(self.chosen + steps[key.chord])
        return key.chord in steps

    def wheel(self, position: Position, amount: float) -> None:
        self._scroll -= amount / 2

    def update(self, seconds: float, deadline: float) -> bool:
        """Cards are made only for what is in view."""
        changed = False
        while self._look and (missing := [source for source in self._visible if source not in self._cards]):
            if not self._making or self._making[0] not in missing:
                self._making = missing[0], card_key(missing[0]), Task(make_card(missing[0], self.options, *self._look))
            source, key, task = self._making
            if not (task.work(deadline + HURRY) and task.result):
                break
            self._cards[source], self._making, changed = (key, task.result), None, True
            if len(self._cards) > max(MOST_CARDS, len(self._visible)):
                del self._cards[next(old for old in self._cards if old not in self._visible)]
        return changed

    def draw(self, ui: Ui) -> None:
        painter, actions = ui.painter, self.actions()
        header, body = draw_frame(ui, actions, *self.app.shared_actions()[:2])
        shelf.draw_logo(painter, header)
        ui.buttons(header, [replace(actions[0], on=actions[0].enabled), *actions[1:4]], from_right=True)
        draw_title(painter, header, self.pack.name)
        packs = [
            (
                Action(pack.name, run=partial(self._show_pack, index), on=pack is self.pack),
                f"{len(pack.sources):,}" if pack.folder else "∞",
            )
            for index, pack in enumerate(self.packs)
        ]
        shelf.draw_sidebar(
            ui, take(body, "left", painter.px(shelf.SIDEBAR), painter.px(shelf.GAP)), packs, actions[7:9]
        )
        if self.pack.sources:
            self._draw_cards(ui, body)
        else:
            self._visible = []
            text = f"No levels here yet. Press N to draw one, or put text files in\n{self.pack.folder}"
            painter.paragraph(text, body.inflate(-painter.px(40), 0), painter.type(16), painter.theme.dim, "centre")

    def _draw_cards(self, ui: Ui, body: Rect) -> None:
        painter, sources, gap = ui.painter, self.pack.sources, ui.painter.px(shelf.GAP)
        bar = take(body, "right", painter.px(6), painter.px(5))
        self._columns, across, down = shelf.card_layout(painter, body.w)
        rows, rows_shown = -(-len(sources) // self._columns), (body.h + gap) / down
        if self._shows_chosen:
            row, self._shows_chosen = self.chosen // self._columns, False
            self._scroll = max(min(self._scroll, row), row + 1 - rows_shown)
        self._scroll = max(0, min(self._scroll, rows - rows_shown))
        draw_scrollbar(painter, bar, self._scroll, rows_shown, rows)
        ui.hotspot(
            Hotspot(
                bar.inflate(gap, 0),
                drag=lambda at: setattr(self, "_scroll", (at[1] - bar.y) / bar.h * rows - rows_shown / 2),
            )
        )
        look = painter.theme, shelf.picture_rect(painter, Rect(0, 0, across - gap, down - gap)).size
        if look != self._look:
            self._look, self._cards, self._making = look, {}, None
        first = int(self._scroll) * self._columns
        self._visible = sources[first : (int(self._scroll + rows_shown) + 1) * self._columns]
        if painter.patient:
            self.update(0, perf_counter() + 0.1)
        painter.clip(body)
        for index, source in enumerate(self._visible, first):
            row, column = divmod(index, self._columns)
            rect = Rect(body.x + column * across, body.y + round((row - self._scroll) * down), across - gap, down - gap)
            card = self._cards[source][1] if source in self._cards else None
            record = self.app.progress.record(card.key) if card else None
            is_pointed = ui.hotspot(Hotspot(rect.clip(body), partial(self._open_chosen, self.play, index)))
            shelf.draw_level_card(ui, rect, card, record.stars if record else 0, index == self.chosen, is_pointed)
            if is_pointed:
                others = zip(self.actions()[1:4], (self.watch, self.race, self.edit), strict=True)
                buttons = [
                    replace(action, run=partial(self._open_chosen, then, index), keys=()) for action, then in others
                ]
                shelf.draw_card_buttons(ui, rect, body, buttons)
        painter.clip(None)
