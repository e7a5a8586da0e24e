"""The list of packs, under the headings of their sections."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from pygame import Rect

from game.screens.core.screen import Position
from game.screens.picker.packs import Pack, Section
from game.screens.picker.tallies import Tallies
from game.text import N_, _
from game.view.painter import Painter, take
from game.view.panels import pack_list
from game.view.panels.pack_list import PackRow
from game.view.widgets import BUTTON, Action, Ui

HEADINGS: dict[Section, str] = {
    "campaign": N_("Campaign"),
    "lessons": N_("Lessons"),
    "generated": N_("Daily and endless"),
    "own": N_("Your own"),
}


class Sidebar:
    def __init__(self, tallies: Tallies, choose: Callable[[int], object], create: Callable[[], object]) -> None:
        """`choose` gets the index of a pack that was clicked."""
        self._tallies, self._choose, self._create = tallies, choose, create
        self._places: dict[int, Rect] = {}  # of each pack's row, as far as it is in view
        self.rect = self._invitation = Rect(0, 0, 0, 0)
        self._scroll = 0  # in pixels
        self._shown: object = None

    def scroll(self, amount: float) -> None:
        self._scroll -= round(amount * pack_list.TALLEST_ROW)

    def lay_out(self, painter: Painter, rect: Rect, packs: Sequence[Pack], chosen: int) -> None:
        """Lays out the rows, and scrolls to a pack that has just been chosen."""
        self._invitation = take(rect, "top", painter.px(BUTTON), painter.px(2))
        self.rect, rows = rect, self._rows(packs, chosen)
        window, places = pack_list.places(painter, rect, rows)
        if self._shown != (chosen, rect.h):
            self._shown = chosen, rect.h
            index = next(index for index, row in enumerate(rows) if row.is_chosen)
            top, bottom = places[index - 1].top - window.top, places[index + 1].bottom - window.bottom
            self._scroll = max(min(self._scroll, top), bottom)
        self._scroll = max(0, min(self._scroll, places[-1].bottom - window.bottom))
        of_packs = [place for row, place in zip(rows, places, strict=True) if row.choose and not row.is_button]
        self._places = {index: place.move(0, -self._scroll).clip(window) for index, place in enumerate(of_packs)}

    def pack_at(self, position: Position) -> int | None:
        return next((index for index, place in self._places.items() if place.collidepoint(position)), None)

    def place_of(self, index: int) -> Rect:
        return self._places[index]

    def draw(self, ui: Ui, packs: Sequence[Pack], chosen: int, learn: Action, buttons: Sequence[Action]) -> None:
        pack_list.draw_invitation(ui, self._invitation, learn)
        pack_list.draw_pack_list(ui, self.rect, self._rows(packs, chosen), self._scroll, buttons)

    def _rows(self, packs: Sequence[Pack], chosen: int) -> list[PackRow]:
        rows = []
        for section, members in groupby(enumerate(packs), lambda member: member[1].section):
            own_rows = [self._row(index, pack, index == chosen) for index, pack in members]
            stars = sum(row.tally.stars for row in own_rows if row.tally) if section == "campaign" else 0
            rows += [PackRow(_(HEADINGS[section]), figure=f"★ {stars}" if stars else ""), *own_rows]
        return [*rows, PackRow(_("New pack…"), self._create, is_button=True)]

    def _row(self, index: int, pack: Pack, is_chosen: bool) -> PackRow:
        return PackRow(
            pack.name, partial(self._choose, index), is_chosen, self._tallies.figure(pack), self._tallies.of(pack)
        )
