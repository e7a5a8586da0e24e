"""The shapes of tiles, thread and markers, as SVG. A cell is 100 units wide, with its centre at (0, 0)."""

import json
from functools import cache
from math import atan2, degrees
from pathlib import Path
from typing import NamedTuple

from game.base.paths import ASSETS
from game.maze.directions import DELTAS, JUMP
from game.maze.tiles import COIN, DOORS, EXIT, GROUND, KEYS, PORTALS, START, WALL
from game.view.theme import Theme, mix

CELL = (-50, -50, 100, 100)
REACH = 41  # of a wall from its cell's centre, which leaves corridors a little wider than walls
ROUNDING = 24
DEPTH = 9  # of the side that shows under a wall
LANES = (0, 17, -17)  # threads from before and after a pick-up run side by side
ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


class Label(NamedTuple):
    text: str
    colour: str
    size: int = 46
    x: int = 0
    y: int = 0


class Art(NamedTuple):
    body: str
    box: tuple[int, int, int, int] = CELL  # left, top, width, height; a sprite is cut off there
    label: Label | None = None
    opaque: bool = False


def _disc(radius: float, fill: str, x: float = 0, y: float = 0, more: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {more}/>'


def _ring(radius: float, colour: str, width: float, fill: str = "none", more: str = "") -> str:
    return _disc(radius, fill, more=f'stroke="{colour}" stroke-width="{width}" {more}')


def _stroke(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" {ROUND} {more}/>'


def _square(half: float, radius: float, fill: str, more: str = "") -> str:
    return f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}" rx="{radius}" fill="{fill}" {more}/>'


def _turned(body: str, direction: int) -> str:
    """`body` points right."""
    return f'<g transform="rotate({degrees(atan2(*DELTAS[direction])):.0f})">{body}</g>'


@cache
def corner_art(theme: Theme, walls: int) -> Art:
    """The ground between four cell centres. `walls` has a bit for each, in reading order."""
    return Art(_square(60, 0, theme.floor) + "".join(art.body for art in wall_arts(theme, walls)), opaque=True)


@cache
def wall_arts(theme: Theme, walls: int) -> tuple[Art, Art]:
    """The two coats of `corner_art`. They reach past the cell centres, so that neighbours overlap."""
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    solid = [corner for bit, corner in enumerate(corners) if walls >> bit & 1]
    inner, pieces = 50 - REACH, []
    for x, y in corners:
        across, along = (-x, y) in solid, (x, -y) in solid
        if (x, y) not in solid:
            if across and along and (-x, -y) in solid:  # a fillet in the crook of three walls
                bend = ROUNDING - inner
                path = f"M{-inner - 1} {-inner - 1}H{bend}V{-inner}Q{-inner} {-inner} {-inner} {bend}H{-inner - 1}Z"
                pieces.append((x, y, path))
        elif across or along:
            full = across and along and (-x, -y) in solid
            pieces.append(
                (x, y, f"M70 70V{-inner if full else inner}H{-70 if across else inner}V70Z" if across else "")
            )
            pieces.append((x, y, f"M70 70H{-inner if full else inner}V-70H70Z" if along else ""))
        else:
            bend = inner + ROUNDING
            pieces.append((x, y, f"M70 70V{inner}H{bend}Q{inner} {inner} {inner} {bend}V70Z"))
    shape = "".join(f'<path transform="scale({x} {y})" d="{path}"/>' for x, y, path in pieces if path)
    dots = "".join(_disc(3.5, theme.dot, 50 * x, 50 * y) for x, y in corners)
    side = f'<g fill="{theme.wall_side}" transform="translate(0 {DEPTH - 2})">{shape}</g>'
    top = f'<g fill="{theme.wall}" transform="translate(0 -2)">{shape}</g>'
    return Art(dots + side), Art(top)


def tile_colour(theme: Theme, tile: int) -> str:
    for family, colours in ((KEYS, theme.keys), (DOORS, theme.keys), (PORTALS, theme.portals)):
        if tile in family:
            return colours[family.index(tile)]
    if tile in GROUND:
        return mix(theme.floor, theme.ground, 0.12 + 0.065 * GROUND.index(tile))
    return {WALL: theme.wall, START: theme.start, EXIT: theme.exit, COIN: theme.coin}.get(tile, theme.floor)


@cache
def tile_art(theme: Theme, tile: int, dormant: bool = False) -> Art:
    """`dormant` is for a key or coin that has been taken, a door that is open, and an exit that is not yet."""
    colour, letter = tile_colour(theme, tile), chr(tile)
    faint = mix(theme.floor, colour, 0.55)
    dashes = 'stroke-dasharray="11 9"'
    if tile in GROUND:
        ripples = _stroke("M-33 29q8-8 16 0t16 0 16 0 16 0", mix(colour, theme.text, 0.25), 4) * (letter != "1")
        return Art(_square(47, 14, colour) + ripples, label=Label(letter, theme.text, 44, -26, -23))
    if tile == START:
        return Art(_ring(33, colour, 7, theme.floor), label=Label("S", colour, 42))
    if tile == EXIT:
        arch = '<path d="M-34 38V-6a34 34 0 0 1 68 0V38Z" stroke-linejoin="round" stroke-width="6" '
        if dormant:
            return Art(f'{arch}fill="{theme.floor}" stroke="{colour}" {dashes}/>', label=Label("E", colour, 44, 0, 4))
        return Art(f'{arch}fill="{colour}" stroke="{colour}"/>', label=Label("E", theme.ink, 50, 0, 4))
    if tile in DOORS:
        if dormant:
            frame = _square(42, 10, "none", f'stroke="{faint}" stroke-width="5" {dashes}')
            return Art(frame, label=Label(letter, faint, 34, -24, -22))
        bars = _stroke("M-33-34V34M33-34V34", mix(colour, theme.ink, 0.45), 6)
        return Art(_square(46, 10, colour) + bars, label=Label(letter, theme.ink, 56))
    if tile in PORTALS:
        swirl = _ring(40, colour, 7, more='stroke-dasharray="46 16.8" stroke-linecap="round"')
        return Art(swirl + _disc(28, mix(theme.floor, colour, 0.28)), label=Label(letter, colour, 44))
    if tile in KEYS or tile == COIN:
        if dormant:
            return Art(_ring(36, faint, 4, more='stroke-dasharray="9 8"') + _disc(25, theme.old_thread))  # a knot
        if tile == COIN:
            return Art(_disc(30, colour) + _ring(24, mix(colour, theme.ink, 0.3), 3), label=Label("$", theme.ink, 34))
        return Art(
            _stroke("M-4-4 34 34M30 30l10-10M18 18l9-9", colour, 11) + _disc(27, colour, -16, -16),
            label=Label(letter, theme.ink, 42, -16, -20),
        )
    if tile == WALL:
        side = f'<g transform="translate(0 {DEPTH - 2})">{_square(REACH, 16, theme.wall_side)}</g>'
        return Art(f'{side}<g transform="translate(0 -2)">{_square(REACH, 16, theme.wall)}</g>')
    return Art(_square(REACH, 16, theme.floor, f'stroke="{theme.dot}" stroke-width="4"') + _disc(6, theme.dim))


@cache
def strand_art(theme: Theme, kind: str, direction: int, lane: int = 0) -> Art:
    """The piece of thread that enters a cell in `direction`. `kind` is thread, old_thread, retreat or branch."""
    down, right = DELTAS[direction] if direction < JUMP else (0, 0)
    x, y, end = LANES[lane] - 100 * right, LANES[lane] - 100 * down, LANES[lane]
    path = f"M{x} {y}L{end} {end + 0.01}"
    if kind == "retreat":
        body = _stroke(f"M{x * 0.86} {y * 0.86}L0 0.01", theme.retreat, 8, 'stroke-dasharray="22 28"')
    elif kind == "branch":
        body = _stroke(path, mix(theme.spent, theme.frontier, 0.38), 6)
    else:
        body = _stroke(path, getattr(theme, kind), 20 if kind == "thread" else 12)
    left, top = -50 - 100 * (right > 0), -50 - 100 * (down > 0)
    return Art(body, (left, top, 100 + 100 * abs(right), 100 + 100 * abs(down)))


@cache
def marker_art(theme: Theme, name: str, direction: int = 0) -> Art:
    match name:
        case "agent" | "ball":  # a ball of thread; on the board it has a rim, to stand out from the thread
            strand = mix(theme.thread, "#5a2500", 0.5)
            turns = "M-27-8Q-2-26 20-20M-27 7Q2-13 28-7M-19 21Q4 3 27 8M-9-27Q-15-22-17-17M-2 28Q8 22 18 21"
            return Art(
                _disc(39, theme.floor) * (name == "agent") + _disc(33, theme.thread) + _stroke(turns, strand, 4.5)
            )
        case "ghost":
            outline = "M-30 34V-4a30 30 0 0 1 60 0V34L15 23 0 34-15 23Z"
            eyes = _disc(6, theme.ink, -11, -6) + _disc(6, theme.ink, 11, -6)
            return Art(f'<path d="{outline}" fill="{theme.frontier}" opacity="0.85"/>{eyes}')
        case "missing":
            return Art(_ring(40, theme.dim, 5, more='stroke-dasharray="11 10"'))
        case "spent":
            return Art(_square(44, 16, theme.spent, 'opacity="0.6"'))
        case "waiting":
            return Art(f'<path d="M2-17 21 2 2 21-17 2Z" fill="{theme.frontier}"/>')
        case "unreached":
            return Art(_stroke("M-26 26 26-26M-26-4-4-26M4 26 26 4", mix(theme.floor, theme.bad, 0.5), 6))
        case "tried":
            cross = _disc(14, theme.floor, 52) + _stroke("M45-7 59 7M59-7 45 7", theme.bad, 6)
            return Art(_turned(cross, direction), (-100, -100, 200, 200))
        case "untried":
            return Art(_turned(_stroke("M50-11 61 0 50 11", theme.text, 6), direction), (-100, -100, 200, 200))
        case "hint" if direction < JUMP:
            arrow = "M58 0H112M94-20 114 0 94 20"
            body = _stroke(arrow, theme.floor, 24) + _stroke(arrow, theme.good, 12)
            return Art(_turned(body, direction), (-150, -150, 300, 300))
        case "hint":
            return Art(_ring(46, theme.good, 8))
        case "fault":
            return Art(
                _square(45, 14, "none", f'stroke="{theme.bad}" stroke-width="9"') + _disc(13, theme.bad, 36, -36)
            )
    return Art(_square(46, 14, "none", f'stroke="{theme.text}" stroke-width="7"'))  # "pointed"


@cache
def _icons() -> dict[str, dict[str, str]]:
    icons: dict[str, dict[str, str]] = json.loads(Path(ASSETS, "icons.json").read_bytes())
    return icons


@cache
def icon_art(name: str, colour: str) -> Art:
    parts = _icons()[name]
    body = _stroke(parts["line"], colour, 2) if "line" in parts else ""
    if "solid" in parts:
        body += (
            f'<path d="{parts["solid"]}" fill="{colour}" stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>'
        )
    return Art(f'<g transform="scale(4.1667) translate(-12 -12)">{body}</g>')
