"""The `Art` type, and the art of the ball, a search's trails, markers and icons.

Art is SVG: a cell is 100 units wide, with its centre at (0, 0).
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.base.paths import ASSETS
from game.maze.directions import DELTAS, JUMP
from game.view.shapes import disc, ring, square, stroke, turned
from game.view.theme import Theme, mix

CELL = (-50, -50, 100, 100)
BALL_TURNS = 12  # pictures of the ball as it rolls once round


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


@cache
def trail_art(colour: str, direction: int, is_dashed: bool) -> Art:
    """The move by which a search entered a cell. It is dashed where the thread has been wound in again."""
    down, right = DELTAS[direction] if direction < JUMP else (0, 0)
    if is_dashed:
        body = stroke(f"M{-86 * right} {-86 * down}L0 0.01", colour, 8, 'stroke-dasharray="22 28"')
    else:
        body = stroke(f"M{-100 * right} {-100 * down}L0 0.01", colour, 10)
    left, top = -50 - 100 * (right > 0), -50 - 100 * (down > 0)
    return Art(body, (left, top, 100 + 100 * abs(right), 100 + 100 * abs(down)))


@cache
def rolled_ball_art(theme: Theme, turn: int) -> Art:
    return Art(f'<g transform="rotate({360 * turn / BALL_TURNS:g})">{marker_art(theme, "agent").body}</g>')


@cache
def marker_art(theme: Theme, name: str, direction: int = 0) -> Art:
    match name:
        case "agent" | "ball":  # a ball of thread; on the board it has a rim, to stand out from the thread
            strand = mix(theme.thread, "#5a2500", 0.5)
            turns = "M-27-8Q-2-26 20-20M-27 7Q2-13 28-7M-19 21Q4 3 27 8M-9-27Q-15-22-17-17M-2 28Q8 22 18 21"
            return Art(disc(39, theme.floor) * (name == "agent") + disc(33, theme.thread) + stroke(turns, strand, 4.5))
        case "ghost":
            outline = "M-30 34V-4a30 30 0 0 1 60 0V34L15 23 0 34-15 23Z"
            eyes = disc(6, theme.ink, -11, -6) + disc(6, theme.ink, 11, -6)
            return Art(f'<path d="{outline}" fill="{theme.frontier}" opacity="0.85"/>{eyes}')
        case "missing":
            return Art(ring(40, theme.dim, 5, more='stroke-dasharray="11 10"'))
        case "waiting":
            return Art(f'<path d="M0-27 27 0 0 27-27 0Z" fill="{theme.frontier}"/>')
        case "unreached":
            return Art(stroke("M-26 26 26-26M-26-4-4-26M4 26 26 4", mix(theme.floor, theme.bad, 0.5), 6))
        case "tried":
            cross = disc(14, theme.floor, 52) + stroke("M45-7 59 7M59-7 45 7", theme.bad, 6)
            return Art(turned(cross, direction), _on_side(direction))
        case "untried":
            return Art(turned(stroke("M50-11 61 0 50 11", theme.text, 6), direction), _on_side(direction))
        case "hint" if direction < JUMP:
            arrow = "M58 0H112M94-20 114 0 94 20"
            body = stroke(arrow, theme.floor, 24) + stroke(arrow, theme.good, 12)
            return Art(turned(body, direction), (-150, -150, 300, 300))
        case "hint":
            return Art(ring(46, theme.good, 8))
        case "fault":
            return Art(square(45, 14, "none", f'stroke="{theme.bad}" stroke-width="9"') + disc(13, theme.bad, 36, -36))
    return Art(square(46, 14, "none", f'stroke="{theme.text}" stroke-width="7"'))  # "pointed"


def _on_side(direction: int) -> tuple[int, int, int, int]:
    """A box of a cell's size, around the middle of that side or corner."""
    down, right = DELTAS[direction]
    return 50 * right - 50, 50 * down - 50, 100, 100


@cache
def burst_art(colour: str, share: float) -> Art:
    """A ring of sparks, that share of the way to having spread and faded."""
    inner, outer = 42 + 36 * share, 58 + 24 * share
    sparks = "".join(turned(stroke(f"M{inner} 0H{outer}", colour, 9 - 5 * share), way) for way in range(JUMP))
    return Art(f'<g opacity="{1 - share**2}">{sparks}</g>', (-100, -100, 200, 200))


def scaled(art: Art, by: float) -> Art:
    """Made smaller, around its centre."""
    if by == 1:
        return art
    label = art.label and art.label._replace(
        size=round(art.label.size * by), x=round(art.label.x * by), y=round(art.label.y * by)
    )
    return Art(f'<g transform="scale({max(by, 0.01)})">{art.body}</g>', art.box, label)


def faded(art: Art) -> Art:
    return Art(f'<g opacity="0.4">{art.body}</g>', art.box)


@cache
def _icons() -> dict[str, dict[str, str]]:
    icons: dict[str, dict[str, str]] = json.loads(Path(ASSETS, "icons.json").read_bytes())
    return icons


@cache
def icon_art(name: str, colour: str) -> Art:
    parts = _icons()[name]
    body = stroke(parts["line"], colour, 2) if "line" in parts else ""
    if "solid" in parts:
        body += (
            f'<path d="{parts["solid"]}" fill="{colour}" stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>'
        )
    return Art(f'<g transform="scale(4.1667) translate(-12 -12)">{body}</g>')
