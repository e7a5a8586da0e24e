"""What frames every screen: the header, the key bar, and notices."""

from collections.abc import Sequence

from pygame import Rect

from game.text import _
from game.view.painter import Painter, line_height, take, wrapped
from game.view.sprites import text_width
from game.view.widgets import BUTTON, Action, Ui

SMALLEST_LAYOUT = (760, 560)  # at a scale of 1, every screen fits in this
TEXT_SIZES = {"normal": 1.0, "large": 1.18, "projector": 1.36}


def ui_scale(size: tuple[int, int], text_size: str) -> float:
    wanted = max(1.0, min(size[0] / 1340, size[1] / 780)) * TEXT_SIZES[text_size]
    return max(0.5, int(20 * min(wanted, size[0] / SMALLEST_LAYOUT[0], size[1] / SMALLEST_LAYOUT[1])) / 20)


def frame_layout(painter: Painter) -> tuple[Rect, Rect, Rect]:
    """The header, the body and the key bar."""
    body = painter.area.inflate(-painter.px(24), -painter.px(16))
    header = take(body, "top", painter.px(BUTTON), painter.px(10))
    bar = take(body, "bottom", painter.px(24), painter.px(6))
    return header, body, bar


def draw_frame(ui: Ui, actions: Sequence[Action], help_: Action, settings: Action) -> tuple[Rect, Rect]:
    """Draws the background and the key bar. Gives the free part of the header, and the body."""
    painter = ui.painter
    painter.box(painter.area, painter.theme.background)
    header, body, bar = frame_layout(painter)
    ui.key_bar(bar, actions, help_)
    ui.buttons(header, [settings], from_right=True)
    return header, body


def draw_panel_bar(ui: Ui) -> None:
    """The gamepad's buttons for a panel, in place of the key bar of the screen under it."""
    painter = ui.painter
    _header, _body, bar = frame_layout(painter)
    painter.box(bar, painter.theme.background)
    ui.key_cap(bar, _("D-pad"))
    take(bar, "left", painter.text(_("Choose"), bar, painter.type(13), painter.theme.dim).w, painter.px(16))
    ui.key_bar(bar, [Action("accept", _("Accept"), in_bar=True)], Action("back", _("Close")))


def title_width(painter: Painter, title: str) -> int:
    """The room that `draw_title` needs to show the whole title."""
    return painter.px(4) + text_width(title, painter.type(20, bold=True))


def draw_title(painter: Painter, row: Rect, title: str, aside: str = "") -> None:
    take(row, "left", painter.px(4))
    take(row, "left", painter.text(title, row, painter.type(20, bold=True)).w, painter.px(12))
    width = text_width(aside[:200], painter.type(14))
    if width <= row.w or row.w >= max(painter.px(60), width / 2):  # a short piece of the aside would be useless
        painter.text(aside, row.move(0, painter.px(2)), painter.type(14), painter.theme.dim)


def draw_notice(ui: Ui, text: str, top: int, is_error: bool = False) -> None:
    """Draws a short notice near the top of the window."""
    painter = ui.painter
    theme, style = painter.theme, painter.type(14 if is_error else 15, mono=is_error)
    lines = wrapped(text, style, painter.area.w - painter.px(120), 4)
    width = min(max(text_width(line[:600], style) for line in lines), painter.area.w - painter.px(120))
    rect = Rect(0, top, width + painter.px(32), len(lines) * line_height(style) + painter.px(18))
    rect.centerx = (ui.notice_room if rect.w <= ui.notice_room.w else painter.area).centerx
    painter.box(rect, theme.raised, 10, theme.bad if is_error else theme.dim, 2 if is_error else 1)
    painter.paragraph("\n".join(lines), rect.inflate(-painter.px(32), 0), style)
