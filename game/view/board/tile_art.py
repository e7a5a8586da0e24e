"""How tiles look. A new kind of tile needs a function that draws it, and a row in `LOOKS`."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from game.maze.tiles import ARROWS, GATES, TILES
from game.view.art import Art, Label
from game.view.board.minotaur_art import minotaur_art
from game.view.board.puzzle_art import arrow_art, ice_art, portcullis_art, switch_art
from game.view.board.scenery_art import scenery_of
from game.view.board.wall_art import DEPTH, REACH
from game.view.shapes import disc, ring, square, stroke
from game.view.theme import Theme, mix

DASHES = 'stroke-dasharray="11 9"'


class Look(NamedTuple):
    draw: Callable[[Theme, str, str, bool], Art]  # given the tile's colour, its glyph, and whether it is dormant
    colour: Callable[[Theme, int], str]  # given its place among the tiles with this art; from far, all that shows
    low: Literal["never", "when dormant", "always"] = "when dormant"  # the thread passes over what lies low
    is_pinned: bool = False  # whether its art stays in sight from far


def _wall(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    """The art of a single tile with no neighbours, for the palette."""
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
    pattern = "" if glyph == "1" else stroke(scenery_of(theme).rough, mix(colour, theme.text, 0.25), 4)
    return Art(square(47, 14, colour) + pattern, label=Label(glyph, theme.text, 44, -26, -23))


def _ice(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return ice_art(theme)


def _arrow(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return arrow_art(theme, colour, ARROWS.index(ord(glyph)))


def _switch(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return switch_art(theme, is_thrown=dormant)


def _gate(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return gate_art(theme, ord(glyph), openness=dormant)


def _minotaur(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return minotaur_art(theme)


def _knot(theme: Theme, colour: str) -> Art:
    """The art for a cell whose key or coin has been picked up."""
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
    "ice": Look(_ice, lambda theme, at: theme.ice, low="always"),
    "arrow": Look(_arrow, lambda theme, at: theme.arrow, low="always"),
    "switch": Look(_switch, lambda theme, at: theme.text, low="never"),
    "gate": Look(_gate, lambda theme, at: theme.gates[at]),
    "minotaur": Look(_minotaur, lambda theme, at: theme.floor, is_pinned=True),
}


def look_of(tile: int) -> Look:
    return LOOKS[TILES[tile].art]


def tile_colour(theme: Theme, tile: int) -> str:
    family = [other for other in TILES if TILES[other].art == TILES[tile].art]
    return look_of(tile).colour(theme, family.index(tile))


def starts_dormant(tile: int) -> bool:
    """How to draw a tile where no game is under way."""
    return tile in GATES and is_open(tile, 0)


def is_open(tile: int, held: int) -> bool:
    """Whether this gate or door is open."""
    effect = TILES[tile].effect
    return effect is None or effect.shuts(held) is None


@cache
def tile_art(theme: Theme, tile: int, dormant: bool | None = None) -> Art:
    """`dormant` is as `Rules.is_dormant` gives it; without it, the tile is as a level starts."""
    dormant = starts_dormant(tile) if dormant is None else dormant
    return look_of(tile).draw(theme, tile_colour(theme, tile), chr(tile), dormant)


@lru_cache(maxsize=256)
def gate_art(theme: Theme, tile: int, openness: float) -> Art:
    """A gate or a door on its way from shut (0) to open (1). A gate rises, and a door parts in the middle."""
    if tile in GATES:
        return portcullis_art(theme, GATES.index(tile), openness)
    if not 0 < openness < 1:
        return tile_art(theme, tile, openness >= 1)
    width, colour = 46 * (1 - openness), tile_colour(theme, tile)
    leaves = (f'<rect x="{x}" y="-46" width="{width}" height="92" rx="6" fill="{colour}"/>' for x in (-46, 46 - width))
    return Art("".join(leaves))


@cache
def lies_low(tile: int, dormant: bool) -> bool:
    low = look_of(tile).low
    return low == "always" or (dormant and low == "when dormant")
