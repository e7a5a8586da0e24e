"""How tiles look. A new kind of tile needs a function that draws it, and a row in `LOOKS`."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from game.maze.tiles import ARROWS, TILES
from game.view.board.art import Art, Label
from game.view.board.minotaur_art import minotaur_art
from game.view.board.shapes import disc, ring, square, stroke, turned
from game.view.board.wall_art import DEPTH, REACH
from game.view.theme import Theme, mix

DASHES = 'stroke-dasharray="11 9"'


class Look(NamedTuple):
    draw: Callable[[Theme, str, str, bool], Art]  # given the tile's colour, its glyph, and whether it is dormant
    colour: Callable[[Theme, int], str]  # given its place among the tiles with this art; from far, all that shows
    low: Literal["never", "when dormant", "always"] = "when dormant"  # the thread passes over what lies low
    is_pinned: bool = False  # whether its art stays in sight from far


def _wall(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    """One by itself, for the palette."""
    side = f'<g transform="translate(0 {DEPTH - 2})">{square(REACH, 16, theme.wall_side)}</g>'
    return Art(f'{side}<g transform="translate(0 -2)">{square(REACH, 16, colour)}</g>')


def _floor(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return Art(square(REACH, 16, colour, f'stroke="{theme.dot}" stroke-width="4"') + disc(6, theme.dim))


def _start(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return Art(ring(33, colour, 7, theme.floor), label=Label(glyph, colour, 42))


def _exit(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    arch = '<path d="M-34 38V-6a34 34 0 0 1 68 0V38Z" stroke-linejoin="round" stroke-width="6" '
    if dormant:
        return Art(f'{arch}fill="{theme.floor}" stroke="{colour}" {DASHES}/>', label=Label(glyph, colour, 44, 0, 4))
    return Art(f'{arch}fill="{colour}" stroke="{colour}"/>', label=Label(glyph, theme.ink, 50, 0, 4))


def _key(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    if dormant:
        return _knot(theme, colour)
    blade = stroke("M-4-4 34 34M30 30l10-10M18 18l9-9", colour, 11)
    return Art(blade + disc(27, colour, -16, -16), label=Label(glyph, theme.ink, 42, -16, -20))


def _door(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    if dormant:
        faint = _faint(theme, colour)
        frame = square(42, 10, "none", f'stroke="{faint}" stroke-width="5" {DASHES}')
        return Art(frame, label=Label(glyph, faint, 34, -24, -22))
    bars = stroke("M-33-34V34M33-34V34", mix(colour, theme.ink, 0.45), 6)
    return Art(square(46, 10, colour) + bars, label=Label(glyph, theme.ink, 56))


def _portal(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    swirl = ring(40, colour, 7, more='stroke-dasharray="46 16.8" stroke-linecap="round"')
    return Art(swirl + disc(28, mix(theme.floor, colour, 0.28)), label=Label(glyph, colour, 44))


def _coin(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    if dormant:
        return _knot(theme, colour)
    return Art(disc(30, colour) + ring(24, mix(colour, theme.ink, 0.3), 3), label=Label(glyph, theme.ink, 34))


def _ground(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    ripples = "" if glyph == "1" else stroke("M-33 29q8-8 16 0t16 0 16 0 16 0", mix(colour, theme.text, 0.25), 4)
    return Art(square(47, 14, colour) + ripples, label=Label(glyph, theme.text, 44, -26, -23))


def _ice(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return Art(square(48, 8, colour) + stroke("M-30-12-12-30M-30 6 6-30M16 30l14-14", mix(colour, theme.text, 0.4), 4))


def _arrow(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    chevrons = turned(stroke("M-26-26 0 0-26 26M4-26 30 0 4 26", colour, 9), ARROWS.index(ord(glyph)))
    return Art(square(47, 12, mix(theme.floor, colour, 0.18)) + chevrons)


def _switch(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    lever = stroke(f"M0 22 {22 if dormant else -22}-22", theme.text, 8) + disc(13, colour, 22 if dormant else -22, -22)
    return Art(lever + stroke("M-26 28H26", colour, 14))


def _gate(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    if dormant:
        return Art(square(42, 10, "none", f'stroke="{_faint(theme, colour)}" stroke-width="5" {DASHES}'))
    return Art(stroke("M-36-40V40M-12-40V40M12-40V40M36-40V40M-42-22H42M-42 22H42", colour, 9 if glyph == "H" else 5))


def _minotaur(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return minotaur_art(theme)


def _knot(theme: Theme, colour: str) -> Art:
    """Where something has been picked up."""
    return Art(ring(36, _faint(theme, colour), 4, more='stroke-dasharray="9 8"') + disc(25, theme.old_thread))


def _faint(theme: Theme, colour: str) -> str:
    return mix(theme.floor, colour, 0.55)


LOOKS = {  # by `Tile.art`
    "wall": Look(_wall, lambda theme, at: theme.wall),
    "floor": Look(_floor, lambda theme, at: theme.floor),
    "start": Look(_start, lambda theme, at: theme.start, is_pinned=True),
    "exit": Look(_exit, lambda theme, at: theme.exit, low="never", is_pinned=True),
    "key": Look(_key, lambda theme, at: theme.keys[at]),
    "door": Look(_door, lambda theme, at: theme.keys[at]),
    "portal": Look(_portal, lambda theme, at: theme.portals[at]),
    "coin": Look(_coin, lambda theme, at: theme.coin),
    "ground": Look(_ground, lambda theme, at: mix(theme.floor, theme.ground, 0.12 + 0.065 * at), low="always"),
    "ice": Look(_ice, lambda theme, at: mix(theme.floor, theme.frontier, 0.3), low="always"),
    "arrow": Look(_arrow, lambda theme, at: theme.start, low="always"),
    "switch": Look(_switch, lambda theme, at: theme.portals[0], low="never"),
    "gate": Look(_gate, lambda theme, at: theme.portals[0]),
    "minotaur": Look(_minotaur, lambda theme, at: theme.floor, is_pinned=True),
}


def look_of(tile: int) -> Look:
    return LOOKS[TILES[tile].art]


def tile_colour(theme: Theme, tile: int) -> str:
    family = [other for other in TILES if TILES[other].art == TILES[tile].art]
    return look_of(tile).colour(theme, family.index(tile))


@cache
def tile_art(theme: Theme, tile: int, dormant: bool = False) -> Art:
    """`dormant` is as `Rules.is_dormant` gives it."""
    return look_of(tile).draw(theme, tile_colour(theme, tile), chr(tile), dormant)


def gate_art(theme: Theme, tile: int, openness: float) -> Art:
    """A gate or a door on its way from shut (0) to open (1)."""
    return tile_art(theme, tile, openness > 0.5)


@cache
def lies_low(tile: int, dormant: bool) -> bool:
    low = look_of(tile).low
    return low == "always" or (dormant and low == "when dormant")
