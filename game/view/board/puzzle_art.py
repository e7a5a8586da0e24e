"""The art of the tiles that puzzles are made of: ice, arrows, the switch and gates."""

from functools import cache

from game.maze.directions import DOWN, LEFT, RIGHT, UP
from game.view.art import Art
from game.view.shapes import disc, moved, ring, shape, sparkle, square, stroke, turned
from game.view.theme import Theme, mix

GLINTS = 3  # kinds of glint, so that a sheet of ice does not repeat itself
SHORE = 46  # how far ice reaches where there is no more of it
RAISED = 0.16  # the share of an open gate that still shows


@cache
def ice_art(theme: Theme, joins: int = 0, glint: int = 0) -> Art:
    """`joins` has a bit for each direction in which the ice goes on, so that its cells make one sheet."""
    up, down, left, right = (joins >> way & 1 for way in (UP, DOWN, LEFT, RIGHT))
    top, bottom, west, east = (50 if joined else SHORE for joined in (up, down, left, right))
    a, b, c, d = (0 if joined else 18 for joined in (up | left, up | right, down | right, down | left))
    outline = (
        f"M{-west} {a - top}q0 {-a} {a} {-a}H{east - b}q{b} 0 {b} {b}"
        f"V{bottom - c}q0 {c} {-c} {c}H{d - west}q{-d} 0 {-d} {-d}Z"
    )
    sheen, frost = mix(theme.ice, "#ffffff", 0.1), mix(theme.ice, "#ffffff", 0.42)
    seam = mix(theme.ice, theme.text, 0.2)
    seams = shape(f"M{-west} -50H{east}v2H{-west}Z" * up + f"M-50 {-top}V{bottom}h2V{-top}Z" * left, seam)
    rim = "" if up else stroke(f"M{a - west} -43H{east - b}", mix(theme.ice, "#ffffff", 0.4), 5)
    glints = (
        stroke("M-31-12-14-29M-30 5-24-1M-16-9 4-29", frost, 4) + sparkle(10, frost, 25, 25),
        stroke("M10 31 31 10M25 32l7-7", frost, 4) + sparkle(7, frost, -25, -22),
        stroke("M-31-16l13-13M18 30l12-12", frost, 4),
    )
    band = shape("M-38 22 22-36H38L-38 38Z" if glint != 1 else "M-38 4 4-36H14L-38 14Z", sheen)
    return Art(shape(outline, theme.ice) + seams + band + rim + glints[glint])


def arrow_art(theme: Theme, colour: str, direction: int) -> Art:
    """The head is wide, so that it shows on both sides of a thread."""
    plate = square(45, 13, mix(theme.floor, colour, 0.16), f'stroke="{mix(theme.floor, colour, 0.4)}" stroke-width="3"')
    head = shape("M2-29 33 0 2 29V15H-14V-15H2Z", colour, f'stroke="{colour}" stroke-width="7" stroke-linejoin="round"')
    return Art(plate + turned(head + stroke("M-29-15V15", colour, 7), direction))


def switch_art(theme: Theme, is_thrown: bool) -> Art:
    """A lever, whose knob has the colour and the shape of the studs on the gates that are shut."""
    colour, x = theme.gates[is_thrown], 19 if is_thrown else -19
    plate = ring(43, mix(theme.floor, colour, 0.7), 4, mix(theme.floor, colour, 0.16))
    lever = stroke(f"M0 20 {x}-14", theme.text, 8) + _stud(is_thrown, 14, colour, x, -15)
    return Art(plate + lever + shape("M-20 27a20 17 0 0 1 40 0Z", colour) + stroke("M-23 27H23", colour, 7))


def portcullis_art(theme: Theme, kind: int, openness: float) -> Art:
    """Gates that start shut (kind 0) have a square grid and studs; the others have a lattice and round ones."""
    colour = theme.gates[kind]
    foot = round(-38 + 78 * (1 - openness * (1 - RAISED)))
    faint, dark = mix(theme.floor, colour, 0.5), mix(theme.floor, colour, 0.26)
    frame = square(40, 4, "none", f'stroke="{faint}" stroke-width="3" stroke-dasharray="7 9"')
    body = shape(f"M-40-40H40V{foot - 6}H-40Z", dark) + stroke(f"M-40-38V{foot - 8}M40-38V{foot - 8}", colour, 7)
    for x in (-21, 0, 21):
        body += stroke(f"M{x}-38V{foot - 8}", colour, 7) + shape(f"M{x - 7} {foot - 8}h14l-7 14Z", colour)
    for y in range(foot - 20, -34, -24):
        body += stroke(f"M-40 {y}l20 8 20-14 20 14 20-8" if kind else f"M-40 {y}H40", colour, 6)
    studs = "".join(_stud(kind, 8, colour, x, y) for x in (-40, 40) for y in (-40, 40))
    return Art(frame + body + stroke("M-40-39H40", colour, 9) + studs)


def _stud(kind: int, half: int, colour: str, x: int, y: int) -> str:
    return disc(half + 1, colour, x, y) if kind else moved(square(half, 3, colour), x, y)
