"""Panels that lie over a screen: forms, menus, the help and the file list."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.text import _, pgettext
from game.view.painter import Painter, fitted, line_height, take, wrapped
from game.view.sprites import caret_x, text_width
from game.view.widgets import BUTTON, Action, Hotspot, Ui

PADDING = 22
FIELD = 38
NOTE = 26
MENU_ROW = 31
LIST_ROW = 30


class Field:
    """Typed text; or one of `choices`; or, with `numbers`, a whole number that can be stepped as well as typed."""

    def __init__(self, label: str, value: str, numbers: range | None = None) -> None:
        self.label, self.value, self.numbers = label, value, numbers
        self.choices: Sequence[str] = ()
        self.changed: Callable[[str], object] | None = None
        self.labels: Mapping[str, str] = {}  # the words for choices that are codes
        self.notes: Mapping[str, str] = {}  # what each choice means, shown while it has the focus
        self.caret: int | None = None  # None while all the text is selected
        self.composing = ""  # the unfinished word of an input method

    @classmethod
    def choosing(cls, label: str, value: str, labels: Mapping[str, str]) -> "Field":
        """Its value is one of the codes in `labels`, and it shows that code's words."""
        field = cls(label, value)
        field.choices, field.labels = list(labels), labels
        return field


def draw_card(ui: Ui, width: float, height: int, title: str) -> Rect:
    """Draws a titled panel with room for contents of that height. Returns the rect for the contents."""
    painter = ui.painter
    card = Rect(0, 0, painter.px(width), height + painter.px(2 * PADDING + 40))
    card.w, card.h = min(card.w, painter.area.w - painter.px(24)), min(card.h, painter.area.h - painter.px(12))
    card.center = painter.area.center
    ui.hotspot(Hotspot(card))
    painter.box(card, painter.theme.panel, 16, painter.theme.hover, 1.5)
    inside = card.inflate(-painter.px(2 * PADDING), -painter.px(2 * PADDING - 4))
    painter.text(title, take(inside, "top", painter.px(30), painter.px(10)), painter.type(21, bold=True))
    return inside


class DialogForm(NamedTuple):
    """The words, fields and buttons of a dialog."""

    title: str
    text: str = ""
    fields: Sequence[Field] = ()
    buttons: Sequence[Action] = ()
    mono: bool = False  # for a message that quotes a file
    stars: int | None = None  # the stars of a win, which win_card.py draws
    error: str = ""

    def draw(self, ui: Ui, focus: int, on_field: Callable[[int, int], object]) -> None:
        """`focus` counts the fields, then the buttons. `on_field` gets a field's index, and -1, 0 or 1 to step it."""
        painter, theme = ui.painter, ui.painter.theme
        buttons_width = sum(ui.width(button) + painter.px(10) for button in self.buttons) / painter.scale
        width = max(720 if self.mono else 480, buttons_width + 2 * PADDING)
        style = painter.type(14 if self.mono else 16, mono=self.mono)
        room = min(painter.px(width), painter.area.w - painter.px(24)) - painter.px(2 * PADDING)
        texts = [
            (wrapped(text, style, room, most), colour)
            for text, colour, most in ((self.text, theme.text, 17), (self.error, theme.bad, 3))
            if text
        ]
        heights = [len(lines) * line_height(style) + painter.px(10) for lines, _colour in texts]
        note_height = painter.px(NOTE) * any(each.notes for each in self.fields)
        height = sum(heights) + painter.px(FIELD) * len(self.fields) + note_height + painter.px(BUTTON + 4)
        inside = draw_card(ui, width, height, self.title)
        row = take(inside, "bottom", painter.px(BUTTON))
        for index, button in reversed(list(enumerate(self.buttons, len(self.fields)))):
            ui.button(take(row, "right", ui.width(button), painter.px(10)), button, focused=index == focus)
        for (lines, colour), height in zip(texts, heights, strict=True):
            painter.paragraph(
                "\n".join(lines), take(inside, "top", height - painter.px(10), painter.px(10)), style, colour
            )
        for index, each in enumerate(self.fields):
            row = take(inside, "top", painter.px(FIELD - 7), painter.px(7))
            painter.text(each.label, take(row, "left", painter.px(140)), painter.type(), theme.dim)
            draw_field(ui, row, each, index == focus, partial(on_field, index))
        if focus < len(self.fields) and (note := self.fields[focus].notes.get(self.fields[focus].value)):
            painter.text(note, take(inside, "top", note_height - painter.px(6)), painter.type(14), theme.dim)


def draw_field(ui: Ui, rect: Rect, each: Field, focused: bool, step: Callable[[int], object]) -> None:
    painter, theme, style = ui.painter, ui.painter.theme, ui.painter.type()
    painter.box(rect, theme.background, 8, theme.accent if focused else theme.edge, 2 if focused else 1)
    ui.hotspot(Hotspot(rect.copy(), partial(step, 1 if each.choices else 0)))
    rect = rect.inflate(-painter.px(6), -painter.px(6))
    if each.choices or each.numbers:
        for by, icon in zip((-1, 1), ("minus", "plus") if each.numbers else ("back", "forward"), strict=True):
            button = take(rect, "left" if by < 0 else "right", painter.px(30))
            painter.box(button, theme.hover if ui.hotspot(Hotspot(button, partial(step, by))) else theme.raised, 6)
            painter.icon(icon, button.center, theme.text, 17)
    rect.inflate_ip(-painter.px(14), 0)
    text = each.labels.get(each.value, each.value)
    caret = len(text) if each.caret is None else each.caret
    if each.composing:
        before, after = ("", "") if each.caret is None else (text[:caret], text[caret:])
        text, caret = before + each.composing + after, len(before + each.composing)
    first, room = 0, rect.w - painter.px(20)
    if focused:  # the text scrolls to keep the caret in view
        first = bisect_left(
            range(caret), True, max(0, caret - 200), key=lambda at: text_width(text[at:caret], style) <= room
        )
    shown = fitted(text[first:], style, rect.w)
    place = painter.text(shown, rect, style, None, "centre" if each.choices or each.numbers else "left")
    if not focused or each.choices:
        return
    ui.caret = Rect(place.x + caret_x(shown, caret - first, style), place.y, painter.px(2), place.h)
    if each.composing:
        start = place.x + caret_x(shown, max(0, caret - first - len(each.composing)), style)
        painter.box(Rect(min(start, ui.caret.x), place.bottom, abs(ui.caret.x - start), painter.px(2)), theme.accent)
    elif each.caret is None and text:
        painter.box(place.inflate(4, 0), theme.accent, 3)
        painter.text(shown, place, style, theme.on_accent)
    else:
        painter.box(ui.caret, theme.accent)


def draw_menu(ui: Ui, corner: tuple[int, int], actions: Sequence[Action], focus: int, rows: int) -> None:
    painter, theme, style = ui.painter, ui.painter.theme, ui.painter.type()
    keys = max(ui.cap_width(action.key_text) + painter.px(16) if action.keys else 0 for action in actions)
    labels = min(max(text_width(action.label, style) for action in actions), painter.px(400))
    notes = max(text_width(action.note, painter.type(13)) + painter.px(14) if action.note else 0 for action in actions)
    width = labels + notes + painter.px(48) + keys
    rect = Rect(corner, (width * -(-len(actions) // rows), painter.px(MENU_ROW) * min(rows, len(actions))))
    rect = rect.inflate(painter.px(12), painter.px(12)).move_to(topleft=corner).clamp(painter.area)
    ui.hotspot(Hotspot(rect))
    painter.box(rect, theme.panel, 10, theme.dim)
    for index, action in enumerate(actions):
        row = Rect(
            rect.x + index // rows * width, rect.y + index % rows * painter.px(MENU_ROW), width, painter.px(MENU_ROW)
        )
        row.move_ip(painter.px(6), painter.px(6))
        if ui.hotspot(Hotspot(row.copy(), action.run if action.enabled else None)) or index == focus:
            painter.box(row, theme.hover if index == focus else theme.raised, 7)
        tick = take(row, "left", painter.px(30))
        if action.on:
            painter.icon("tick", tick.center, theme.accent, 17)
        if action.keys and ui.pad is None:
            ui.key_cap(take(row, "right", ui.cap_width(action.key_text) + painter.px(6)), action.key_text)
        painter.text(action.label, row, style, theme.text if action.enabled else theme.dim)
        if action.note:
            take(row, "left", labels, painter.px(14))
            painter.text(action.note, row, painter.type(13), theme.dim)


def help_shape(count: int) -> tuple[int, int]:
    """The number of columns and rows in the help."""
    columns = 2 if count <= 34 else 3
    return columns, -(-count // columns)


def draw_help(ui: Ui, actions: Sequence[Action], focus: int | None = None) -> None:
    """Draws the help. With a `focus`, it is drawn as the gamepad's menu."""
    painter = ui.painter
    (columns, rows), height = help_shape(len(actions)), painter.px(26)
    inside = draw_card(
        ui, 736 if columns == 3 else 680, rows * height, pgettext("keyboard", "Keys") if focus is None else _("Menu")
    )
    for column in range(columns):
        part = actions[column * rows : (column + 1) * rows]
        caps = max((ui.cap_width(ui.key_text(action)) for action in part), default=0) + painter.px(8)
        for index, action in enumerate(part):
            row = Rect(
                inside.x + column * inside.w // columns,
                inside.y + index * height,
                inside.w // columns - painter.px(4),
                height,
            )
            if action.run and action.enabled and ui.hotspot(Hotspot(row.copy(), action.run)):
                painter.box(row, painter.theme.background, 6)
            if column * rows + index == focus:
                painter.box(row.move(-painter.px(5), 0), painter.theme.accent_soft, 7, painter.theme.accent, 2)
            ui.key_cap(take(row, "left", caps), ui.key_text(action))
            painter.text(action.label, row, painter.type(14), None if action.enabled else painter.theme.dim)


def draw_list(ui: Ui, rect: Rect, count: int, chosen: int, first: int, entry: Callable[[int], Action]) -> int:
    """Rows from `first` on, with icons. Gives how many fit."""
    painter, theme = ui.painter, ui.painter.theme
    painter.box(rect, theme.background, 8, theme.edge)
    inside, height = rect.inflate(-painter.px(8), -painter.px(8)), painter.px(LIST_ROW)
    room = max(1, inside.h // height)
    draw_scrollbar(painter, take(inside, "right", painter.px(6), painter.px(4)), first, room, count)
    for index in range(first, min(count, first + room)):
        row, action = take(inside, "top", height), entry(index)
        if ui.hotspot(Hotspot(row.copy(), action.run)) or index == chosen:
            painter.box(row, theme.hover if index == chosen else theme.raised, 6)
        painter.icon(
            action.icon,
            take(row, "left", painter.px(34)).center,
            theme.accent if action.icon == "folder" else theme.dim,
        )
        painter.text(action.label, row, painter.type())
    return room


def draw_scrollbar(painter: Painter, track: Rect, first: float, shown: float, total: float) -> None:
    if total > shown:
        height = max(painter.px(20), round(track.h * shown / total))
        top = track.y + round((track.h - height) * min(1, first / (total - shown)))
        painter.box(Rect(track.x, top, track.w, height), painter.theme.hover, 3)
