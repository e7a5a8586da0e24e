"""Choosing a tool and a tile. The tiles are those of the table in maze/tiles.py."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.edit.tools import Toolbox
from game.maze.tiles import ALL_TILES, TILES, tile_name
from game.text import N_, _
from game.view.painter import take
from game.view.panels import palette
from game.view.widgets import Action, Ui

TOOLS = {  # the label and the key of each
    "pencil": (N_("Pencil"), "p"),
    "line": (N_("Line"), "l"),
    "rectangle": (N_("Rectangle"), "r"),
    "block": (N_("Block"), "k"),
    "fill": (N_("Fill"), "f"),
    "eraser": (N_("Eraser"), "x"),
    "picker": (N_("Picker"), "i"),
    "select": (N_("Select"), "m"),
}
# These tools paint no chosen tile, so the palette shows the tool's name instead of a tile's name.
TILELESS_TOOLS = {"eraser": N_("eraser"), "picker": N_("picker"), "select": N_("select")}
SYMMETRY_LABELS = {
    "off": N_("Mirror pen: off"),
    "left-right": N_("Mirror pen: left-right"),
    "up-down": N_("Mirror pen: up-down"),
    "both": N_("Mirror pen: both ways"),
}
# Rows of five, so that a key stands above its door, and the switch above its gates.
LAYOUT = b"#.SEM" + b"abcd$" + b"ABCD!" + b"TUVWH" + b"^v<>h" + b"12345" + b"6789~"
# Symbols are on different keys on each keyboard, so these tiles also have a letter. Each press chooses the next tile.
TILE_KEYS = {"z": (N_("Ice"), b"~"), "y": (N_("Next arrow"), b">v<^"), "g": (N_("Switch, gates"), b"!Hh")}


def _key_for(tile: int) -> str:
    letter = next((key for key, (_label, tiles) in TILE_KEYS.items() if tile in tiles), None)
    return letter.upper() if letter else "Shift+" * (tile_typed(chr(tile).lower()) != tile) + chr(tile).upper()


def tile_typed(text: str) -> int | None:
    """A capital letter needs no Shift, unless the small one is a tile too or chooses a tool."""
    is_tool = any(text == key for _label, key in TOOLS.values())
    glyphs = () if is_tool else (text, text.upper())
    return next((ord(glyph) for glyph in glyphs if len(glyph) == 1 and ord(glyph) in TILES), None)


class Palette:
    def __init__(self, tools: Toolbox) -> None:
        self._tools = tools

    def tool_actions(self) -> list[Action]:
        tools = self._tools
        return [
            Action(tool, _(label), (key,), partial(tools.choose, tool), tool, tool == tools.tool)
            for tool, (label, key) in TOOLS.items()
        ]

    def symmetry_action(self) -> Action:
        tools = self._tools
        label = _(SYMMETRY_LABELS[tools.symmetry])
        return Action("symmetry", label, ("j",), tools.next_symmetry, on=tools.symmetry != "off")

    def tile_actions(self) -> dict[int, Action]:
        chosen = self._tools.tile
        return {
            tile: Action(f"tile_{chr(tile)}", tile_name(tile), run=partial(self.choose_tile, tile), on=tile == chosen)
            for tile in dict.fromkeys(LAYOUT + ALL_TILES)
        }

    def tile_key_actions(self) -> list[Action]:
        return [
            Action(f"tiles_{key}", _(label), (key,), partial(self._choose_next, tiles))
            for key, (label, tiles) in TILE_KEYS.items()
        ]

    def _choose_next(self, tiles: bytes) -> None:
        self.choose_tile(tiles[(tiles.find(self._tools.tile) + 1) % len(tiles)])

    def choose_tile(self, tile: int) -> None:
        self._tools.tile = tile
        if self._tools.tool in TILELESS_TOOLS:
            self._tools.choose("pencil")

    def draw(
        self, ui: Ui, body: Rect, buttons: Sequence[Action], zooming: Sequence[Action], overlays: Sequence[Action]
    ) -> None:
        """Draws the palette at the left of `body`, and shrinks `body` by that much."""
        tool = self._tools.tool
        label = _(TILELESS_TOOLS[tool]) if tool in TILELESS_TOOLS else tile_name(self._tools.tile)
        rect = take(body, "left", ui.painter.px(palette.WIDTH), ui.painter.px(10))
        tiles = [(tile, action._replace(key_caption=_key_for(tile))) for tile, action in self.tile_actions().items()]
        palette.draw_palette(ui, rect, buttons, tiles, label, zooming, overlays)
