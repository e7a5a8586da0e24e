"""What has been picked up, and what is still to find."""

from pygame import Rect

from game.maze.rules import Rules
from game.maze.states import coins_held, keys_held
from game.maze.tiles import COIN, KEYS
from game.view.art import marker_art
from game.view.board.tile_art import tile_art
from game.view.painter import Painter, take
from game.view.sprites import text_width

SLOT = 30


def draw_inventory(painter: Painter, row: Rect, rules: Rules, held: int) -> None:
    """Draws at the right of `row`, and shrinks `row` by that much.

    Draws nothing if the level has nothing to pick up.
    """
    theme, style, slot = painter.theme, painter.type(15, mono=True), painter.px(SLOT)
    keys = [key for key in KEYS if key in rules.level.kinds]
    tally = f"{coins_held(held)}/{len(rules.coins)}" if rules.coins else ""
    width = slot * len(keys) + (slot + text_width("0" * len(tally), style) + painter.px(4) if tally else 0)
    if not width:
        return
    rect = take(row, "right", width + painter.px(16), painter.px(8))
    painter.box(rect, theme.panel, 10, theme.edge)
    rect.inflate_ip(-painter.px(16), 0)
    for key in keys:
        place, is_held = take(rect, "left", slot), chr(key) in keys_held(held)
        painter.art(tile_art(theme, key) if is_held else marker_art(theme, "missing"), place.center, slot)
        if not is_held:
            painter.text(chr(key), place, painter.type(14), theme.dim, "centre")
    if tally:
        painter.art(tile_art(theme, COIN), take(rect, "left", slot).center, slot)
        painter.text(tally, rect, style)
