"""The chooser: where a file can be read in several ways, the user picks the picture that looks like their maze."""

import os
from functools import partial

from pygame import Rect

from game.maze.directions import DELTAS
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import ChooseEnds, ChooseReading
from game.screens.core.screen import HURRY, Host, Position, Screen
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.readings.previews import Previews
from game.screens.readings.words import caption_of, question_words
from game.text import _, pgettext
from game.view.chrome import draw_title, frame_layout
from game.view.painter import Painter, take
from game.view.panels.readings import card_parts, card_places, draw_reading_card
from game.view.widgets import Action, Ui, named


class ReadingsScreen(Screen):
    def __init__(self, app: Host, request: ChooseReading) -> None:
        super().__init__(app)
        self.readings = request.readings
        self.previews = Previews([each.level for each in self.readings])
        self.chosen = 0
        self.places = [Rect(0, 0, 0, 0)]  # of a page's cards
        self._picked: OpenedLevel | None = None
        self._wheeled = 0.0

    @property
    def name(self) -> str:
        return os.path.basename(self.readings[0].path or "") or _("Untitled")

    @property
    def window_title(self) -> str:
        return title_for(self.name)

    @property
    def result(self) -> OpenedLevel | None:
        return self._picked

    @property
    def page(self) -> range:
        first = self.chosen - self.chosen % len(self.places)
        return range(first, min(first + len(self.places), len(self.readings)))

    def actions(self) -> list[Action]:
        page, count = self.page, len(self.readings)
        paging = [
            Action("previous_page", _("Previous"), ("page up",), partial(self._turn, -1), enabled=page.start > 0),
            Action("next_page", _("More"), ("page down",), partial(self._turn, 1), enabled=page.stop < count),
        ]
        return [
            Action("choose", _("Choose"), key_caption=pgettext("key", "Arrows"), in_bar=True),
            *self._card_actions(self.chosen),
            *(action._replace(in_bar=True, repeats=True) for action in paging if len(page) < count),
            *move_commands(self._move),
            back_action(self.app.leave),
        ]

    def _card_actions(self, index: int) -> list[Action]:
        return [
            Action("accept", _("Open"), ("return", "space"), partial(self._pick, index), in_bar=True),
            Action("mark_ends", _("Mark the ends"), ("e",), partial(self._mark_ends, index), in_bar=True),
        ]

    def key_down(self, key: Key) -> bool:
        if key.chord in ("home", "end"):
            self.chosen = 0 if key.chord == "home" else len(self.readings) - 1
        elif key.is_plain and key.name == "tab":
            self.chosen = (self.chosen + (1 if key.chord == "tab" else -1)) % len(self.readings)
        elif key.is_plain and key.direction is not None:
            self._move(key.direction)
        else:
            return False
        return True

    def _move(self, direction: int) -> None:
        down, right = DELTAS[direction]
        across = sum(place.y == self.places[0].y for place in self.places)
        last = len(self.readings) - 1
        if 0 <= self.chosen // across + down <= last // across:
            self.chosen = max(0, min(self.chosen + down * across + right, last))

    def _turn(self, pages: int) -> None:
        if 0 <= (first := self.page.start + pages * len(self.places)) < len(self.readings):
            self.chosen = first

    def wheel(self, position: Position, amount: float) -> None:
        self._wheeled += amount  # a touchpad sends small parts of a notch
        if abs(self._wheeled) >= 1:
            self._turn(-1 if self._wheeled > 0 else 1)
            self._wheeled = 0

    def _pick(self, index: int) -> None:
        self.chosen, opened = index, self.readings[index]
        if opened.needs_ends:
            self.app.go(ChooseEnds(opened), self._finish)
        else:
            self._finish(opened)

    def _mark_ends(self, index: int) -> None:
        """Opens the screen for marking the ends. If the user cancels it, this screen shows again."""
        self.chosen = index
        self.app.go(ChooseEnds(self.readings[index].without_ends()), self._finish)

    def _finish(self, opened: OpenedLevel) -> None:
        self._picked = opened
        self.app.back()

    def _parts(self, painter: Painter) -> tuple[Rect, Rect]:
        """The places of the question and the cards."""
        _header, body, _bar = frame_layout(painter)
        return take(body, "top", painter.px(26), painter.px(10)).inflate(-painter.px(8), 0), body

    def lay_out(self, painter: Painter) -> None:
        self.places = card_places(painter, self._parts(painter)[1], len(self.readings))
        self.previews.want(painter.theme, card_parts(painter, self.places[0]).picture.size, self.page)

    def update(self, seconds: float, deadline: float) -> bool:
        return self.previews.work(deadline + HURRY)

    def draw(self, ui: Ui) -> None:
        painter, actions, page = ui.painter, self.actions(), self.page
        header, _body = draw_screen_frame(ui, self.app, actions)
        if len(page) < len(self.readings):
            ui.buttons(header, named(actions, "previous_page", "next_page"), from_right=True)
            shown = _("{first}–{last} of {count:,}", first=page.start + 1, last=page.stop, count=len(self.readings))
            take(header, "right", painter.px(6))
            take(header, "right", painter.text(shown, header, painter.type(14), align="right").w, painter.px(12))
        title, advice = question_words(self.readings)
        draw_title(painter, header, title, self.name)
        painter.paragraph(advice, self._parts(painter)[0], painter.type(15))
        for index, place in zip(page, self.places, strict=False):
            opened, (pick, mark) = self.readings[index], self._card_actions(index)
            caption = caption_of(opened)
            draw_reading_card(ui, place, self.previews.made.get(index), caption, pick, mark, index == self.chosen)
