"""Choosing a level."""

import os
from collections.abc import Callable, Generator
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from time import perf_counter

from pygame import Rect

from game.base.errors import ClewError
from game.formats.level_files import is_level_name, is_zip
from game.formats.source import Options
from game.maze.directions import DELTAS
from game.packs.editing import LevelInPack, is_read_only, list_last
from game.screens.core.choice import SolverChoice
from game.screens.core.commands import move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.opened_level import OpenedLevel, Source, as_saved
from game.screens.core.requests import Finale, Follow, Learn, Play, Race, Watch
from game.screens.core.screen import HURRY, Host, Position, Screen
from game.screens.dialogs.panels import Menu, wait_for
from game.screens.parts.frame import draw_screen_frame
from game.screens.parts.offer_to_follow import is_program, offer_to_follow
from game.screens.parts.onward import has_ending
from game.screens.parts.opening import OnOpened, open_clipboard, open_editor, open_source
from game.screens.picker.arranger import Arranger
from game.screens.picker.cards import Cards
from game.screens.picker.grid import CardGrid
from game.screens.picker.pack_actions import PackActions
from game.screens.picker.packs import Pack, find_packs, following
from game.screens.picker.pointer import PickerPointer
from game.screens.picker.sidebar import Sidebar
from game.screens.picker.tallies import Tallies
from game.text import _, pgettext
from game.view.chrome import draw_title, frame_layout
from game.view.painter import Painter, take
from game.view.panels import shelf
from game.view.panels.dialogs import draw_scrollbar
from game.view.widgets import Action, Hotspot, Ui, named

LEVEL_MENU = ("rename", "duplicate", "earlier", "later", "move_to_pack", "copy_to_pack", "print", "delete")
PACK_MENU = ("new_level", "new_pack", "pack_details", "share", "print_pack", "forget", "deleted", "undo_change")


class PickerScreen(Screen):
    def __init__(self, app: Host, options: Options | None = None, choice: SolverChoice | None = None) -> None:
        super().__init__(app)
        self.options, self.choice = options or Options(), choice
        self.packs: list[Pack] = []
        self.pack_index = self.chosen = 0
        self._visited: list[str] = []  # folders that are shown, but not remembered
        self._browsed = Path.cwd()
        self.cards = Cards(self.options)
        self.tallies = Tallies(app.progress)
        self.arranger = Arranger(self)
        self._pack_actions = PackActions(self, self._visited)
        self.sidebar = Sidebar(self.tallies, self._show_pack, self.actions)
        self._mouse = self._pointer = PickerPointer(self, self.arranger)
        self.visible: list[Source] = []
        self.grid: CardGrid | None = None  # None until the screen has been laid out
        self.scroll = 0.0  # in rows of cards
        self._shows_chosen = True
        self._last_seen: object = None
        self.revealed()

    @property
    def pack(self) -> Pack:
        return self.packs[self.pack_index]

    @property
    def columns(self) -> int:
        return self.grid.columns if self.grid else 1

    def revealed(self) -> None:
        saved, self.app.packs.just_saved = self.app.packs.just_saved, ""
        self.refresh()
        if self.app.progress.last != self._last_seen:
            self._last_seen = self.app.progress.last
            self._select(self.app.progress.last)
        if saved:
            self._select_saved(saved)

    def reword(self) -> None:
        self.refresh()

    def refresh(self, folder: str = "", path: str = "") -> None:
        """Reads packs and records again, since they may have changed.

        Then shows the pack `folder`, or its level `path`.
        """
        progress, shown = self.app.progress, self.pack.folder if self.packs else ""
        progress.refresh()
        self.app.packs.refresh()
        self._pointer.let_go()
        self.packs = find_packs(self.app.packs, self._visited, progress)
        if folder and self._index_of(folder) is None:
            self._visited.append(folder)
            self.packs = find_packs(self.app.packs, self._visited, progress)
        self.tallies.recount(self.packs)
        self._day = date.today()
        self.cards.forget_changed()
        self._in_progress = progress.games.in_progress()
        if shown:
            self.pack_index = min(self.pack_index, len(self.packs) - 1) if (at := self._index_of(shown)) is None else at
        if folder and folder != shown:
            self._show_pack(self._index_of(folder) or 0)
        self._choose(self.pack.sources.index(path) if path in self.pack.sources else self.chosen)

    def _index_of(self, folder: str) -> int | None:
        return next((index for index, pack in enumerate(self.packs) if pack.folder == folder), None)

    def _select(self, path: str) -> bool:
        """Selects the level, preferring the pack that is showing. Returns False if no pack has it."""
        for index in (self.pack_index, *reversed(range(len(self.packs)))):
            if self.packs[index].has(path):
                if index != self.pack_index:
                    self._show_pack(index)
                self._choose(self.pack.sources.index(path))
                return True
        return False

    def _select_saved(self, path: str) -> None:
        if self._select(path):
            with suppress(ClewError):  # if this fails, the level is sorted by its name
                list_last(LevelInPack(self.pack.folder, path))
            self.refresh(self.pack.folder, path)
        elif os.path.isfile(path) and is_level_name(os.path.basename(path)):
            self.refresh(os.path.dirname(path), path)

    def open_path(
        self, path: str | Path, then: OnOpened | None = None, follow: Callable[[Follow], object] | None = None
    ) -> None:
        """A folder or a zip becomes a pack, and a file is played. For a program, the user is asked."""
        path = os.path.abspath(path)
        if os.path.isdir(path):
            self.refresh(path if is_read_only(path) else self.app.packs.remember(path))
            return
        self._browsed = Path(path).parent
        read_maze = partial(open_source, self.app, path, then or self.play, following=self.following(path))
        if is_zip(path):
            wait_for(self.app, _("Unpacking…"), self._unzip(path), self.refresh)
        elif is_program(path):
            offer_to_follow(self.app, path, follow or self.app.go, read_maze)
        else:
            read_maze()

    def _unzip(self, path: str) -> Generator[None, None, str]:
        from game.packs.unzipping import ZippedPack

        with ZippedPack(path) as pack:
            doubt = pack.doubt
        folder = yield from self.app.packs.unzip(path)
        if doubt:
            self.app.tell(doubt)
        return folder

    def _browse(self) -> None:
        from game.screens.dialogs.browser import Browser

        self.app.show(Browser(self.app, self._browsed, self.open_path))

    def following(self, source: Source) -> tuple[str, ...]:
        return following([self.pack, *self.packs], source)

    def play(self, opened: OpenedLevel) -> None:
        self.app.go(Play(opened, self.choice))

    def play_chosen(self) -> None:
        self._open_chosen(self.play)

    @property
    def _usual_use(self) -> str:
        """The name of the action that a click on a card performs."""
        return "watch" if self.pack.section == "lessons" else "play"

    def use_chosen(self) -> None:
        named(self.actions(), self._usual_use)[0].perform(is_repeat=False)

    def watch(self, opened: OpenedLevel) -> None:
        self.app.go(Watch(opened, self.choice))

    def race(self, opened: OpenedLevel) -> None:
        from game.screens.dialogs.race_setup import ask_for_racers

        ask_for_racers(self.app, (), lambda choices: self.app.go(Race(opened, choices)), opened.level.moves)

    def edit(self, opened: OpenedLevel | None = None) -> None:
        takes_levels = self.pack.is_editable and self.pack.folder != self.app.packs.trash
        open_editor(self.app, opened, Path(self.pack.folder) if takes_levels else None)

    def _open_chosen(self, then: OnOpened, index: int | None = None) -> None:
        self.chosen = self.chosen if index is None else index
        source = self.pack.sources[self.chosen]
        options = as_saved(self.options, unfinished=True) if then == self.edit else self.options
        open_source(self.app, source, then, options, self.following(source))

    def actions(self) -> list[Action]:
        some = bool(self.pack.sources)
        return [
            Action(
                "play", pgettext("a level", "Play"), ("return", "space"), self.play_chosen, enabled=some, in_bar=True
            ),
            Action("watch", _("Watch"), ("w",), partial(self._open_chosen, self.watch), enabled=some, in_bar=True),
            Action("race", _("Race"), ("r",), partial(self._open_chosen, self.race), enabled=some, in_bar=True),
            Action("edit", _("Edit"), ("e",), partial(self._open_chosen, self.edit), enabled=some, in_bar=True),
            Action(
                "learn", _("Learn the stack"), ("a", "f3"), partial(self.app.go, Learn()), in_bar=self.app.uses_gamepad
            ),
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
            *self.sidebar.job_actions(self.packs),
            Action("choose_level", _("Choose a level"), key_caption=pgettext("key", "Arrows")),
            Action("open", _("Open a file…"), ("o", "ctrl+o"), self._browse),
            Action("new_level", _("New level"), ("n", "ctrl+n"), self.edit),
            Action("paste", _("Paste a maze"), ("ctrl+v",), partial(open_clipboard, self.app, self.play), in_bar=True),
            *[Action("ending", _("The ending"), ("z",), partial(self.app.go, Finale()), in_bar=True)]
            * has_ending(self.app.progress),
            Action("menu", _("Level and pack"), ("l", "ctrl+l", "f10"), self.show_menu, "more", in_bar=True),
            *self.arranger.actions(),
            *self._pack_actions.actions(),
            *move_commands(self._move),
        ]

    def show_menu(self, index: int | None = None, corner: Position | None = None) -> None:
        """With an `index`, it is the menu of that level alone."""
        actions = self.actions()
        items = named(actions, *LEVEL_MENU)
        if index is None:
            items += named(actions, *PACK_MENU)
        else:
            self.chosen = index
        self.app.show(Menu(self.app, corner or self.app.layout.place("menu").topleft, items, len(LEVEL_MENU)))

    def _show_pack(self, index: int) -> None:
        self.pack_index, self.scroll = index % len(self.packs), 0
        self._pointer.let_go()
        self._choose(self.pack.current)
        if self.pack.is_editable:
            self.app.packs.current = self.pack.folder

    def _choose(self, index: int) -> None:
        self.chosen, self._shows_chosen = max(0, min(index, len(self.pack.sources) - 1)), True

    def _move(self, direction: int) -> None:
        down, right = DELTAS[direction]
        self._choose(self.chosen + right + down * self.columns)

    def key_down(self, key: Key) -> bool:
        if key.chord == "escape":
            self._pointer.let_go()
        elif key.chord in ARROWS:
            self._move(ARROWS[key.chord])
        elif key.chord in ("home", "ctrl+up"):
            self._choose(0)
        elif key.chord in ("end", "ctrl+down"):
            self._choose(len(self.pack.sources) - 1)
        else:
            return False
        return True

    def update(self, seconds: float, deadline: float) -> bool:
        if self._day != date.today():  # there is a new daily puzzle
            self.refresh()
        return (
            self._pointer.update(seconds)
            | self.tallies.work(deadline)
            | self.cards.work(self.visible, deadline + HURRY)
        )

    def lay_out(self, painter: Painter) -> None:
        _header, body, _bar = frame_layout(painter)
        sidebar = _take_sidebar(painter, body)
        self.sidebar.lay_out(painter, sidebar, self.packs, self.pack_index, self._pointer.is_dragging)
        self._take_about(painter, body)
        self.grid = grid = CardGrid(painter, body, len(self.pack.sources))
        if self._shows_chosen:
            self.scroll, self._shows_chosen = grid.scroll_to_show(self.chosen, self.scroll), False
        self.scroll = grid.limited(self.scroll)
        self.visible = self._pointer.as_dragged()[grid.in_view(self.scroll)]
        self.cards.set_look(painter.theme, shelf.picture_rect(painter, grid.place(0, 0)).size)
        if painter.patient:
            self.cards.work(self.visible, perf_counter() + 0.1)

    def draw(self, ui: Ui) -> None:
        painter, actions = ui.painter, self.actions()
        header, body = draw_screen_frame(ui, self.app, actions)
        shelf.draw_logo(painter, header)
        uses = named(actions, "play", "watch", "race", "edit")
        ui.buttons(header, named(actions, "menu"), from_right=True)
        ui.layout.places["menu"] = Rect(header.right + painter.px(6), header.bottom + painter.px(4), 0, 0)
        ui.buttons(
            header, [use._replace(on=use.enabled and use.name == self._usual_use) for use in uses], from_right=True
        )
        draw_title(painter, header, self.pack.name, self._summary())
        open_, new = named(actions, "open", "new_level")
        self.sidebar.draw(ui, [open_._replace(label=_("Open…")), new])
        _take_sidebar(painter, body)
        if about := self._take_about(painter, body):
            self._draw_about(ui, about, actions)
        if self.grid and self.pack.sources:
            self._draw_cards(ui, self.grid)
        else:
            text = _(
                "No levels here yet. Press N to draw one, or drop maze files on this window.\n"
                "You can also drag a level from another pack onto this pack's name.\n\n{folder}",
                folder=self.pack.folder,
            )
            painter.paragraph(text, body.inflate(-painter.px(40), 0), painter.type(16), painter.theme.dim, "centre")
        self._pointer.draw(painter)

    def _take_about(self, painter: Painter, body: Rect) -> Rect | None:
        has_about = self.pack.section in ("own", "lessons")
        return take(body, "top", painter.px(shelf.ABOUT), painter.px(8)) if has_about else None

    def _draw_about(self, ui: Ui, row: Rect, actions: list[Action]) -> None:
        if self.pack.section == "lessons":
            course = named(actions, "learn")[0]._replace(label=_("Take the course"), on=True)
            shelf.draw_about(ui, row, _("Take the short lessons, or click a maze to watch it solved."), False, [course])
            return
        contents = self.pack.contents
        undo, details, share = named(actions, "undo_change", "pack_details", "share")
        if self.pack.folder == self.app.packs.trash:
            advice = _("To get a level back, drag it to a pack, or press X.")
        else:
            advice = _("Drag a level to reorder it. Right-click it for more.") if self.pack.sources else ""
        buttons = [undo, details._replace(label=_("Details…")), share._replace(label=_("Share…"))]
        shelf.draw_about(
            ui, row, contents.trouble or contents.details.description or advice, bool(contents.trouble), buttons
        )

    def _summary(self) -> str:
        if author := self.pack.contents.details.author:
            return _("by {author}", author=author)
        tally = self.tallies.of(self.pack)
        return _("{count}/{total} finished", count=tally.finished, total=tally.levels) if tally else ""

    def _stars(self, card: shelf.Card | None) -> int | None:
        if not (card and self.app.progress.is_finished(card.key)):
            return None
        record = self.app.progress.record(card.key)
        return record.stars if record else 0

    def _draw_cards(self, ui: Ui, grid: CardGrid) -> None:
        draw_scrollbar(ui.painter, grid.scrollbar, self.scroll, grid.rows_shown, grid.rows)
        ui.hotspot(Hotspot(grid.scrollbar.inflate(grid.gap, 0), drag=partial(self._drag_scrollbar, grid)))
        ui.painter.clip(grid.rect)
        gap = self._pointer.target_place
        for index, source in enumerate(self.visible, grid.in_view(self.scroll).start):
            rect, card = grid.place(index, self.scroll), self.cards.get(source)
            if index == gap:
                shelf.draw_gap(ui.painter, rect)
                continue
            is_pointed = ui.points_at(rect.clip(grid.rect)) and not self._pointer.is_dragging
            shelf.draw_level_card(ui, rect, card, self._stars(card), index == self.chosen and gap is None, is_pointed)
            if card and card.key in self._in_progress:
                shelf.draw_in_progress(ui.painter, rect)
            if is_pointed:
                shelf.draw_card_buttons(ui, rect, grid.rect, self._card_buttons(index, rect))
        ui.painter.clip(None)

    def _card_buttons(self, index: int, card: Rect) -> list[Action]:
        uses: dict[str, OnOpened] = {"play": self.play, "watch": self.watch, "race": self.race, "edit": self.edit}
        del uses[self._usual_use]
        return [
            action._replace(run=partial(self._open_chosen, uses[action.name], index), keys=())
            for action in named(self.actions(), *uses)
        ] + [Action("more", "", run=partial(self.show_menu, index, card.midbottom), icon="more")]

    def _drag_scrollbar(self, grid: CardGrid, position: Position) -> None:
        self.scroll = grid.scroll_at(position[1])


def _take_sidebar(painter: Painter, body: Rect) -> Rect:
    return take(body, "left", painter.px(shelf.SIDEBAR), painter.px(shelf.GAP))
