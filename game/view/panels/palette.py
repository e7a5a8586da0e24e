"""The editor's tools and tiles."""

from collections.abc import Sequence

from pygame import Rect

from game.view.board.tile_art import tile_art
from game.view.painter import take
from game.view.widgets import Action, Hotspot, Ui

COLUMNS = 5
SLOT = 36
WIDTH = COLUMNS * SLOT + 12


def draw_palette(
    ui: Ui,
    rect: Rect,
    tools: Sequence[Action],
    tiles: Sequence[tuple[int, Action]],
    label: str,
    zooming: Sequence[Action],
    overlays: Sequence[Action],
) -> None:
    painter, theme, slot = ui.painter, ui.painter.theme, ui.painter.px(SLOT)
    painter.panel(rect)
    inside = rect.inflate(-painter.px(12), -painter.px(12))

    def slots(count: int) -> list[Rect]:
        area = take(inside, "top", slot * -(-count // COLUMNS), painter.px(4))
        return [Rect(area.x + at % COLUMNS * slot, area.y + at // COLUMNS * slot, slot, slot) for at in range(count)]

    for tool, place in zip(tools, slots(len(tools)), strict=True):
        ui.button(place.inflate(-painter.px(4), -painter.px(4)), tool)
    painter.text(label, take(inside, "top", painter.px(24)), painter.type(13), theme.dim, "centre")
    for (tile, action), place in zip(tiles, slots(len(tiles)), strict=True):
        if ui.hotspot(Hotspot(place, action.run, tip=f"{action.label}  ({action.key_text})")) or action.on:
            painter.box(place, theme.raised, 8, theme.accent if action.on else None, 2)
        painter.art(tile_art(theme, tile), place.center, painter.px(SLOT - 8))
    for actions in (overlays, zooming):
        row = take(inside, "bottom", slot)
        width = row.w // len(actions)
        for action in actions:
            ui.button(take(row, "left", width).inflate(-painter.px(4), -painter.px(4)), action)
