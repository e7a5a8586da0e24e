"""The SVG elements that art is made of."""

from math import atan2, degrees

from game.maze.directions import DELTAS

ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


def disc(radius: float, fill: str, x: float = 0, y: float = 0, more: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {more}/>'


def ring(radius: float, colour: str, width: float, fill: str = "none", more: str = "") -> str:
    return disc(radius, fill, more=f'stroke="{colour}" stroke-width="{width}" {more}')


def stroke(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" {ROUND} {more}/>'


def shape(path: str, fill: str, more: str = "") -> str:
    return f'<path d="{path}" fill="{fill}" {more}/>'


def square(half: float, radius: float, fill: str, more: str = "") -> str:
    return f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}" rx="{radius}" fill="{fill}" {more}/>'


def turned(body: str, direction: int) -> str:
    """`body` points right."""
    return f'<g transform="rotate({degrees(atan2(*DELTAS[direction])):.0f})">{body}</g>'


def moved(body: str, x: float, y: float) -> str:
    return f'<g transform="translate({x} {y})">{body}</g>' if body else ""


def sparkle(radius: float, fill: str, x: float = 0, y: float = 0) -> str:
    return moved(shape(f"M0 {-radius}Q0 0 {radius} 0Q0 0 0 {radius}Q0 0 {-radius} 0Q0 0 0 {-radius}Z", fill), x, y)
