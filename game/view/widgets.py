"""Buttons and bars. Drawing one also notes where it is, for the screens to match against the pointer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pygame import Rect

from game.view.key_names import chord_text, shown_chord
from game.view.painter import Painter, fitted, take
from game.view.sprites import text_width

BUTTON = 34
GAP = 8


class Action(NamedTuple):
    """Something that a screen can do.

    Its key, its button, and its lines in the key bar and the help all come from this.
    """

    name: str  # the command that any device sends, such as "undo"; never translated
    label: str
    keys: tuple[str, ...] = ()  # such as "ctrl+z"; the first that the computer has is shown
    run: Callable[[], object] | None = None  # None for a line of help only
    icon: str = ""
    on: bool = False
    enabled: bool = True
    repeats: bool = False
    in_bar: bool = False
    key_caption: str = ""  # shown for a line of help whose keys are no one chord, such as "Arrows"
    note: str = ""  # explains the label: beside it in a menu, and in a button's tooltip

    @property
    def key_text(self) -> str:
        return chord_text(shown_chord(self.keys)) if self.keys else self.key_caption

    def perform(self, is_repeat: bool) -> None:
        if self.run and self.enabled and (self.repeats or not is_repeat):
            self.run()


def named(actions: Iterable[Action], *names: str) -> list[Action]:
    """The actions with these names, in that order."""
    by_name = {action.name: action for action in actions}
    return [by_name[name] for name in names]


class Layout:
    """Where things were last drawn, by name. Input reads it, so that drawing need not write to a screen."""

    def __init__(self) -> None:
        self.places: dict[str, Rect] = {}
        self.rows: dict[str, int] = {}  # how many fit in a list

    def place(self, name: str) -> Rect:
        return self.places.get(name, Rect(0, 0, 0, 0))


class Hotspot(NamedTuple):
    """A place that answers to the pointer. `drag` is called on the press and on each move until the release."""

    rect: Rect
    click: Callable[[], object] | None = None
    drag: Callable[[tuple[int, int]], object] | None = None
    tip: str = ""


class Ui:
    def __init__(
        self,
        painter: Painter,
        pointer: tuple[int, int] | None = None,
        layout: Layout | None = None,
        pad: Mapping[str, str] | None = None,
    ) -> None:
        """While a gamepad is in use, `pad` has its buttons, by the names of their actions."""
        self.painter = painter
        self.pad = pad
        self.layout = layout or Layout()
        self.pointer = pointer
        self.hotspots: list[Hotspot] = []
        self.caret: Rect | None = None  # where typed text will appear
        self.notice_room = painter.area  # a notice is centred over this, if it fits

    def key_text(self, action: Action) -> str:
        """The action's key or button on the device in use, if it has one."""
        return action.key_text if self.pad is None else self.pad.get(action.name, "")

    def hotspot(self, spot: Hotspot) -> bool:
        """Registers the hotspot. Returns True if the pointer is on it."""
        self.hotspots.append(spot)
        return self.points_at(spot.rect)

    def points_at(self, rect: Rect) -> bool:
        return bool(self.pointer and rect.collidepoint(self.pointer))

    def width(self, action: Action, menu: bool = False) -> int:
        painter = self.painter
        return (
            painter.px(BUTTON) if action.icon else text_width(action.label, painter.type()) + painter.px(24 + 16 * menu)
        )

    def button(self, rect: Rect, action: Action, menu: bool = False, focused: bool = False) -> None:
        painter, theme = self.painter, self.painter.theme
        tip = f"{action.label if action.icon else action.note}  " + (f"({action.key_text})" if action.keys else "")
        hovered = (
            self.hotspot(Hotspot(rect, action.run if action.enabled else None, tip=tip.strip())) and action.enabled
        )
        fill = theme.accent if action.on else theme.hover if hovered else theme.raised
        ink = theme.on_accent if action.on else theme.text if action.enabled else theme.hover
        painter.box(rect, fill, 9)
        if focused:
            self.focus_ring(rect)
        if action.icon:
            painter.icon(action.icon, rect.center, ink)
            return
        inside = rect.inflate(-painter.px(12), 0)
        if menu:
            painter.icon("down", take(inside, "right", painter.px(18)).center, ink, 18)
        painter.text(action.label, inside, painter.type(), ink, "centre")

    def focus_ring(self, rect: Rect, radius: float = 9) -> None:
        painter = self.painter
        painter.box(rect.inflate(painter.px(8), painter.px(8)), None, radius + 3, painter.theme.text, 2)

    def buttons(self, row: Rect, actions: Sequence[Action], from_right: bool = False, menu: bool = False) -> None:
        """Draws the buttons at one end of `row`, and shrinks `row` by that much."""
        for action in reversed(actions) if from_right else actions:
            width = min(self.width(action, menu), row.w)
            self.button(take(row, "right" if from_right else "left", width, self.painter.px(6)), action, menu)

    def menu_button(self, row: Rect, action: Action) -> None:
        """Draws the button at the right of `row`, and shrinks `row`.

        The place of its menu is stored under the action's name.
        """
        self.buttons(row, [action], from_right=True, menu=True)
        self.layout.places[action.name] = Rect(row.right + self.painter.px(6), row.bottom + self.painter.px(4), 0, 0)

    def key_cap(self, row: Rect, text: str, lit: bool = False) -> None:
        painter, theme = self.painter, self.painter.theme
        cap = take(row, "left", self.cap_width(text), painter.px(5))
        cap = cap.inflate(0, painter.px(20) - cap.h)
        if text:
            painter.box(cap, theme.accent if lit else theme.raised, 5 if self.pad is None else 10)
        painter.text(text, cap, painter.type(12), theme.on_accent if lit else theme.text, "centre")

    def cap_width(self, text: str) -> int:
        return max(self.painter.px(20), text_width(text, self.painter.type(12)) + self.painter.px(10))

    def key_bar(self, row: Rect, actions: Sequence[Action], more: Action) -> None:
        """Draws as many actions as fit, each of which can also be clicked. `more` is always drawn, at the right."""
        painter = self.painter

        def width(action: Action) -> int:
            return self.cap_width(self.key_text(action)) + painter.px(7) + text_width(action.label, painter.type(13))

        def chip(rect: Rect, action: Action) -> None:
            hovered = bool(action.run) and self.hotspot(Hotspot(rect.copy(), action.run if action.enabled else None))
            self.key_cap(rect, self.key_text(action), action.on)
            painter.text(action.label, rect, painter.type(13), painter.theme.text if hovered else painter.theme.dim)

        chip(take(row, "right", width(more), painter.px(12)), more)
        for action in actions:
            is_wanted = action.in_bar or (self.pad is not None and action.name == "back")
            if is_wanted and self.key_text(action) and width(action) <= row.w:
                chip(take(row, "left", width(action), painter.px(14)), action)

    def tooltip(self) -> None:
        painter = self.painter
        spot = next((spot for spot in reversed(self.hotspots) if self.points_at(spot.rect)), None)
        if spot and spot.tip:
            rect = Rect(0, 0, text_width(spot.tip, painter.type(13)) + painter.px(16), painter.px(26))
            rect.midtop = spot.rect.centerx, spot.rect.bottom + painter.px(4)
            if rect.bottom > painter.area.bottom - painter.px(40):
                rect.bottom = spot.rect.top - painter.px(4)
            rect.clamp_ip(painter.area)
            painter.box(rect, painter.theme.text, 6)
            painter.text(spot.tip, rect, painter.type(13), painter.theme.background, "centre")


def draw_stats(painter: Painter, row: Rect, stats: Sequence[tuple[str, str]]) -> None:
    """Named figures, taking their room from the right of `row`."""
    small, large = painter.type(13), painter.type(17, mono=True)
    for name, value in reversed(stats):
        width = text_width("0" * max(2, len(value)), large)  # the width stays the same while the digits change
        painter.text(value, take(row, "right", width, painter.px(6)), large)
        painter.text(name, take(row, "right", text_width(name, small), painter.px(14)), small, painter.theme.dim)


def draw_stars(painter: Painter, rect: Rect, count: int, size: float) -> None:
    for index in range(3):
        centre = rect.centerx + (index - 1) * painter.px(size * 1.08), rect.centery
        colour = painter.theme.accent if index < count else painter.theme.dim
        painter.icon("star" if index < count else "no-star", centre, colour, size)


def draw_message(painter: Painter, rect: Rect, text: str, tone: str = "") -> None:
    """One or two lines on a panel. `tone` is "good" or "bad", which has an icon as well as a colour."""
    theme = painter.theme
    colour = {"good": theme.good, "bad": theme.bad}.get(tone)
    painter.box(rect, theme.panel, 10, colour or theme.edge, 2 if colour else 1)
    inside = rect.inflate(-painter.px(24), 0)
    if colour:
        painter.icon(
            "tick" if tone == "good" else "warning",
            take(inside, "left", painter.px(22), painter.px(8)).center,
            colour,
            22,
        )
    style = painter.type(17)
    painter.paragraph(text, inside, style if fitted(text, style, inside.w) == text else painter.type(14.5))
