"""How tiles look. A new kind of tile needs a function that draws it, and a row in `LOOKS`."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from game.maze.tiles import ARROWS, GATES, TILES
from game.view.art import Art, Label
from game.view.board.minotaur_art import minotaur_art
from game.view.board.passage_art import door_art, exit_art, key_art, portal_art
from game.view.board.puzzle_art import arrow_art, ice_art, portcullis_art, switch_art
from game.view.board.scenery_art import scenery_of
from game.view.board.wall_art import DEPTH, REACH
from game.view.shapes import disc, ring, sparkle, square, stroke
from game.view.theme import Theme, mix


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
    return Art(
        ring(44, mix(theme.floor, colour, 0.5), 3) + ring(34, colour, 7, mix(theme.floor, colour, 0.16)),
        label=Label(glyph, colour, 42),
    )


def _key(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return _knot(theme, colour) if dormant else key_art(theme, colour, glyph, _kind(ord(glyph)))


def _portal(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return portal_art(theme, colour, glyph, _kind(ord(glyph)))


def _coin(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    if dormant:
        return _knot(theme, colour)
    edge, gleam = mix(colour, "#000000", 0.38), mix(colour, "#ffffff", 0.7)
    face = disc(32, edge, 0, 5) + disc(32, colour) + ring(24, mix(colour, edge, 0.6), 3)
    shine = stroke("M-26-11A28 28 0 0 1-11-26", gleam, 3.5) + sparkle(10, mix(colour, theme.text, 0.4), 32, -32)
    return Art(face + shine, label=Label(glyph, theme.ink, 34))


def _ground(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    pattern = "" if glyph == "1" else stroke(scenery_of(theme).rough, mix(colour, theme.text, 0.25), 4)
    return Art(square(47, 14, colour) + pattern, label=Label(glyph, theme.text, 44, -26, -23))


def _ice(theme: Theme, colour: str, glyph: str, dormant: bool) -> Art:
    return ice_art(theme, rounding=18)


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
    "floor": Look(_floor, lambda theme, at: theme.firm if theme.is_icy else theme.floor),
    "start": Look(_start, lambda theme, at: theme.start, is_pinned=True),
    "exit": Look(exit_art, lambda theme, at: theme.exit, low="never", is_pinned=True),
    "key": Look(_key, lambda theme, at: theme.keys[at]),
    "door": Look(_gate, lambda theme, at: theme.keys[at]),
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


def _kind(tile: int) -> int:
    """Its place among the tiles with the same art."""
    return [other for other in TILES if TILES[other].art == TILES[tile].art].index(tile)


def tile_colour(theme: Theme, tile: int) -> str:
    return look_of(tile).colour(theme, _kind(tile))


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
    return door_art(theme, tile_colour(theme, tile), chr(tile), _kind(tile), openness)


@cache
def lies_low(tile: int, dormant: bool) -> bool:
    low = look_of(tile).low
    return low == "always" or (dormant and low == "when dormant")
