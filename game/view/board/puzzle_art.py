"""The art of the tiles that puzzles are made of: ice, arrows, the switch and gates."""

from functools import cache

from game.view.art import Art
from game.view.shapes import disc, moved, ring, shape, sparkle, square, stroke, turned
from game.view.theme import Theme, mix

GLINTS = 3  # kinds of glint, so that a sheet of ice does not repeat itself
RAISED = 0.16  # the share of an open gate that still shows


@cache
def ice_art(theme: Theme, glint: int = 0, rounding: int = 0) -> Art:
    """A cell of the sheet. Faint seams let a player count the cells of a slide."""
    sheen, frost = mix(theme.ice, "#ffffff", 0.1), mix(theme.ice, "#ffffff", 0.42)
    sheet = square(48, rounding, theme.ice, f'stroke="{mix(theme.ice, theme.text, 0.13)}" stroke-width="2"')
    glints = (
        stroke("M-31-12-14-29M-30 5-24-1M-16-9 4-29", frost, 4) + sparkle(10, frost, 25, 25),
        stroke("M10 31 31 10M25 32l7-7", frost, 4) + sparkle(7, frost, -25, -22),
        stroke("M-31-16l13-13M18 30l12-12", frost, 4),
    )
    band = shape("M-38 22 22-36H38L-38 38Z" if glint != 1 else "M-38 4 4-36H14L-38 14Z", sheen)
    return Art(sheet + band + glints[glint])


def firm_ground(theme: Theme) -> str:
    """A gritty stone that stands out of the ice, lit from above. A cell of ice covers it wholly."""
    lit, grit, side = (
        mix(theme.firm, "#ffffff", 0.3),
        mix(theme.firm, "#000000", 0.24),
        mix(theme.firm, "#000000", 0.42),
    )
    top = "M-29-44 6-45 30-43Q42-42 43-30L44-2 43 22Q42 33 30 34L-4 35-30 34Q-42 33-43 22L-44-8-43-30Q-42-43-29-44Z"
    frost = square(47, 17, mix(theme.ice, "#ffffff", 0.36))
    specks = ((-28, -24), (-9, -31), (22, -27), (31, -6), (-32, 4), (-14, -9), (8, -13), (14, 9), (-19, 22), (27, 22))
    grains = "".join(
        disc(3.2 - at % 3 * 0.6, grit, x, y) + disc(1.7, lit, -y - 3, x * 0.8 - 5) for at, (x, y) in enumerate(specks)
    )
    rim = stroke("M-39-28Q-38-39-28-40L6-41 29-39Q36-38 38-32", lit, 4)
    return frost + moved(shape(top, side), 0, 10) + shape(top, theme.firm) + rim + grains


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
