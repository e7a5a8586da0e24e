"""Choosing a level."""

import os
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from time import perf_counter

from pygame import Rect

from game.formats.source import Options
from game.maze.directions import DELTAS
from game.screens.core.choice import SolverChoice
from game.screens.core.commands import move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.opened_level import OpenedLevel, Source, as_saved
from game.screens.core.requests import Ending, Play, Race, Watch
from game.screens.core.screen import HURRY, Host, Position, Screen
from game.screens.dialogs.browser import Browser
from game.screens.dialogs.race_setup import ask_for_racers
from game.screens.parts.frame import draw_screen_frame
from game.screens.parts.onward import has_ending
from game.screens.parts.opening import Then, open_clipboard, open_editor, open_source
from game.screens.picker.cards import Cards
from game.screens.picker.grid import CardGrid
from game.screens.picker.packs import Pack, find_packs, following
from game.screens.picker.sidebar import Sidebar
from game.screens.picker.tallies import Tallies
from game.text import _
from game.view.chrome import draw_title, frame_layout
from game.view.painter import Painter, take
from game.view.panels import shelf
from game.view.panels.dialogs import draw_scrollbar
from game.view.widgets import Action, Hotspot, Ui, named


class PickerScreen(Screen):
    def __init__(self, app: Host, options: Options | None = None, choice: SolverChoice | None = None) -> None:
        super().__init__(app)
        self.options, self.choice = options or Options(), choice
        self.packs: list[Pack] = []
        self.pack_index = self.chosen = 0
        self._opened: list[str] = []
        self._browsed = Path.cwd()
        self.cards = Cards(self.options)
        self.tallies = Tallies(app.progress)
        self._sidebar = Sidebar(self.tallies, self._show_pack)
        self.visible: list[Source] = []
        self._grid: CardGrid | None = None  # until it has been laid out
        self._scroll = 0.0  # in rows of cards
        self._shows_chosen = True
        self._last_seen: object = None
        self._refresh()

    @property
    def pack(self) -> Pack:
        return self.packs[self.pack_index]

    def revealed(self) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Files and records may have changed meanwhile."""
        progress = self.app.progress
        progress.refresh()
        self.packs = find_packs(self.app.home, self._opened, progress)
        self.tallies.recount(self.packs)
        self._has_ending = has_ending(progress)
        self._day = date.today()
        self.cards.forget_changed()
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
        self._refresh()
        self._show_pack(next(index for index, pack in enumerate(self.packs) if pack.folder == path))

    def following(self, source: Source) -> tuple[str, ...]:
        return following([self.pack, *self.packs], source)

    def welcome(self) -> None:
        """Someone who has never played goes straight into the first level."""
        if self.app.progress.is_new:
            self._open_chosen(self.play)

    def play(self, opened: OpenedLevel) -> None:
        self.app.go(Play(opened, self.choice))

    def watch(self, opened: OpenedLevel) -> None:
        self.app.go(Watch(opened, self.choice))

    def race(self, opened: OpenedLevel) -> None:
        ask_for_racers(self.app, (), lambda choices: self.app.go(Race(opened, choices)))

    def edit(self, opened: OpenedLevel | None = None) -> None:
        is_own_folder = self.pack.folder and not self.pack.is_bundled
        open_editor(self.app, opened, Path(self.pack.folder) if is_own_folder else None)

    def _open_chosen(self, then: Then, index: int | None = None) -> None:
        self.chosen = self.chosen if index is None else index
        source = self.pack.sources[self.chosen]
        options = as_saved(self.options, unfinished=True) if then == self.edit else self.options
        open_source(self.app, source, then, options, self.following(source))

    def actions(self) -> list[Action]:
        some = bool(self.pack.sources)
        return [
            Action(
                "play", _("Play"), ("return", "space"), partial(self._open_chosen, self.play), enabled=some, in_bar=True
            ),
            Action("watch", _("Watch"), ("w",), partial(self._open_chosen, self.watch), enabled=some, in_bar=True),
            Action("race", _("Race"), ("r",), partial(self._open_chosen, self.race), enabled=some, in_bar=True),
            Action("edit", _("Edit"), ("e",), partial(self._open_chosen, self.edit), enabled=some, in_bar=True),
            Action(
                "next_pack",
                _("Next pack"),
                ("tab", "page down"),
                partial(self._show_pack, self.pack_index + 1),
                in_bar=True,
            ),
            Action(
                "previous_pack",
                _("Pack before"),
                ("shift+tab", "page up"),
                partial(self._show_pack, self.pack_index - 1),
            ),
            Action("choose_level", _("Choose a level"), key_caption=_("Arrows")),
            Action(
                "open",
                _("Open a file…"),
                ("o", "ctrl+o"),
                lambda: self.app.show(Browser(self.app, self._browsed, self.open_path)),
            ),
            Action("new_level", _("New level"), ("n", "ctrl+n"), self.edit),
            Action("paste", _("Paste a maze"), ("ctrl+v",), partial(open_clipboard, self.app, self.play), in_bar=True),
            *[Action("ending", _("The ending"), ("z",), partial(self.app.go, Ending()), in_bar=True)]
            * self._has_ending,
            *move_commands(self._move),
        ]

    def _show_pack(self, index: int) -> None:
        self.pack_index, self._scroll = index % len(self.packs), 0
        self._choose(self.pack.current)

    def _choose(self, index: int) -> None:
        self.chosen, self._shows_chosen = max(0, min(index, len(self.pack.sources) - 1)), True

    def _move(self, direction: int) -> None:
        down, right = DELTAS[direction]
        self._choose(self.chosen + right + down * (self._grid.columns if self._grid else 1))

    def key_down(self, key: Key) -> bool:
        if key.chord in ARROWS:
            self._move(ARROWS[key.chord])
        elif key.chord in ("home", "ctrl+up"):
            self._choose(0)
        elif key.chord in ("end", "ctrl+down"):
            self._choose(len(self.pack.sources) - 1)
        else:
            return False
        return True

    def wheel(self, position: Position, amount: float) -> None:
        if self._sidebar.rect.collidepoint(position):
            self._sidebar.scroll(amount)
        else:
            self._scroll -= amount / 2

    def update(self, seconds: float, deadline: float) -> bool:
        if self._day != date.today():  # there is a new daily puzzle
            self._refresh()
        return self.tallies.work(deadline) | self.cards.work(self.visible, deadline + HURRY)

    def lay_out(self, painter: Painter) -> None:
        _header, body, _bar = frame_layout(painter)
        self._sidebar.lay_out(painter, _take_sidebar(painter, body), self.packs, self.pack_index)
        self._grid = grid = CardGrid(painter, body, len(self.pack.sources))
        if self._shows_chosen:
            self._scroll, self._shows_chosen = grid.scroll_to_show(self.chosen, self._scroll), False
        self._scroll = grid.limited(self._scroll)
        self.visible = self.pack.sources[grid.in_view(self._scroll)]
        self.cards.set_look(painter.theme, shelf.picture_rect(painter, grid.place(0, 0)).size)
        if painter.patient:
            self.cards.work(self.visible, perf_counter() + 0.1)

    def draw(self, ui: Ui) -> None:
        painter, actions = ui.painter, self.actions()
        header, body = draw_screen_frame(ui, self.app, actions)
        shelf.draw_logo(painter, header)
        play, *others = named(actions, "play", "watch", "race", "edit")
        ui.buttons(header, [replace(play, on=play.enabled), *others], from_right=True)
        draw_title(painter, header, self.pack.name, self._summary())
        open_, new = named(actions, "open", "new_level")
        self._sidebar.draw(ui, self.packs, self.pack_index, [replace(open_, label=_("Open…")), new])
        _take_sidebar(painter, body)
        if self._grid and self.pack.sources:
            self._draw_cards(ui, self._grid)
        else:
            text = _("No levels here yet. Press N to draw one, or put text files in\n{folder}", folder=self.pack.folder)
            painter.paragraph(text, body.inflate(-painter.px(40), 0), painter.type(16), painter.theme.dim, "centre")

    def _summary(self) -> str:
        tally = self.tallies.of(self.pack)
        return _("{count} of {total} finished", count=tally.finished, total=tally.levels) if tally else ""

    def _stars(self, card: shelf.Card | None) -> int | None:
        if not (card and self.app.progress.is_finished(card.key)):
            return None
        record = self.app.progress.record(card.key)
        return record.stars if record else 0

    def _draw_cards(self, ui: Ui, grid: CardGrid) -> None:
        draw_scrollbar(ui.painter, grid.scrollbar, self._scroll, grid.rows_shown, grid.rows)
        ui.hotspot(Hotspot(grid.scrollbar.inflate(grid.gap, 0), drag=partial(self._drag_scrollbar, grid)))
        ui.painter.clip(grid.rect)
        for index, source in enumerate(self.visible, grid.in_view(self._scroll).start):
            rect, card = grid.place(index, self._scroll), self.cards.get(source)
            is_pointed = ui.hotspot(Hotspot(rect.clip(grid.rect), partial(self._open_chosen, self.play, index)))
            shelf.draw_level_card(ui, rect, card, self._stars(card), index == self.chosen, is_pointed)
            if is_pointed:
                shelf.draw_card_buttons(ui, rect, grid.rect, self._card_buttons(index))
        ui.painter.clip(None)

    def _card_buttons(self, index: int) -> list[Action]:
        uses: dict[str, Then] = {"watch": self.watch, "race": self.race, "edit": self.edit}
        return [
            replace(action, run=partial(self._open_chosen, uses[action.name], index), keys=())
            for action in named(self.actions(), *uses)
        ]

    def _drag_scrollbar(self, grid: CardGrid, position: Position) -> None:
        self._scroll = grid.scroll_at(position[1])


def _take_sidebar(painter: Painter, body: Rect) -> Rect:
    return take(body, "left", painter.px(shelf.SIDEBAR), painter.px(shelf.GAP))
