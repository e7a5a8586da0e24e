"""The art of keys, doors, portals and exits.

The thread crosses the middle of a cell, so what tells one from another is in the corners. A key and its door share a
colour, a letter and the shape around that letter. A pair of portals shares a colour, a letter and a number of arms.
"""

from game.view.art import Art, Label
from game.view.shapes import disc, moved, ring, shape, sparkle, square, stroke
from game.view.theme import Theme, mix

EMBLEMS = (  # a circle, a square, a shield and a hexagon
    "M-20 0a20 20 0 0 1 40 0 20 20 0 0 1-40 0Z",
    "M-18-18H18V18H-18Z",
    "M-19-18H19V2Q18 16 0 23-18 16-19 2Z",
    "M-22 0-11-19H11L22 0 11 19H-11Z",
)
CORNER = -27  # where a letter sits, across and down
LEAF = 36  # the width of each half of a shut door
AJAR = 7  # and of an open one


def _lit(colour: str, share: float = 0.5) -> str:
    return mix(colour, "#ffffff", share)


def _shaded(colour: str, share: float = 0.45) -> str:
    return mix(colour, "#000000", share)


def _edge(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"'


def _lettered(body: str, emblem: str, glyph: str, fill: str, ink: str) -> Art:
    """The art with its letter on a plate in the corner."""
    plate = moved(shape(emblem, fill, _edge(ink, 3)), CORNER, CORNER)
    return Art(body + plate, label=Label(glyph, ink, 34, CORNER, CORNER))


def key_art(theme: Theme, colour: str, glyph: str, kind: int) -> Art:
    """It lies from corner to corner, so that its bow and its teeth show beside a thread."""
    blade, at = "M-10-10 33 33M31 31 20 42M20 20 11 29M-4 8 8-4", -21

    def silhouette(fill: str, swell: float) -> str:
        bow = moved(shape(EMBLEMS[kind], fill, _edge(fill, 5 + swell)), at, at)
        return stroke(blade, fill, 9 + swell) + bow

    body = silhouette(theme.floor, 7) + moved(silhouette(_shaded(colour), 0), 0, 4) + silhouette(colour, 0)
    gleam = stroke("M9 6 31 28", _lit(colour, 0.6), 2.5) + sparkle(10, mix(colour, theme.text, 0.4), 28, -26)
    return Art(body + gleam, label=Label(glyph, theme.ink, 36, at, at - 2))


def door_art(theme: Theme, colour: str, glyph: str, kind: int, openness: float) -> Art:
    """Two leaves of planks in a frame. They swing back to the posts, and leave the way clear."""
    width, dark = LEAF - (LEAF - AJAR) * openness, _shaded(colour)
    planks = stroke("M12-36V42M24-36V42", _shaded(colour, 0.2), 2.5)
    straps = stroke("M2-21H22M2 28H22", dark, 7) + "".join(
        disc(2, _lit(colour), x, y) for x in (8, 19) for y in (-21, 28)
    )
    leaf = shape(f"M0-38H{LEAF}V44H0Z", colour) + planks + straps + shape(f"M{LEAF - 1.5}-38h1.5V44h-1.5Z", dark)
    body = "".join(
        f'<g transform="translate({-LEAF * way} 0) scale({way * width / LEAF} 1)">{leaf}</g>' for way in (1, -1)
    )
    if not openness:
        keyhole = disc(6, "#000000", 0, -1) + shape("M-2 0H2L6 15H-6Z", "#000000")
        body += moved(square(16, 7, _lit(colour, 0.7), _edge(dark, 3)), 0, 4) + keyhole
    frame = mix(theme.floor, colour, 0.55) if openness == 1 else dark
    body += stroke("M-41 43V-41H41V43", frame, 9) + stroke("M-40-44H40", colour, 3)
    fill, ink = (theme.floor, colour) if openness == 1 else (colour, theme.ink)
    return _lettered(body, EMBLEMS[kind], glyph, fill, ink)


def portal_art(theme: Theme, colour: str, glyph: str, kind: int) -> Art:
    """A whirlpool in a ring."""
    count = 3 + kind
    arm = shape("M0 0C4-20 26-24 39-8L39 9C30-12 10-15 0 0Z", colour) + stroke("M9-13Q22-22 34-11", _lit(colour), 2.5)
    arms = "".join(f'<g transform="rotate({360 * at // count})">{arm}</g>' for at in range(count))
    pool = disc(48, colour, more='opacity="0.25"') + disc(41, _shaded(colour, 0.74)) + disc(24, _shaded(colour, 0.5))
    body = pool + arms + ring(41, colour, 6) + ring(39, _lit(colour), 2) + disc(7, _lit(colour, 0.85))
    return _lettered(body, EMBLEMS[0], glyph, colour, theme.ink)


def exit_art(theme: Theme, colour: str, glyph: str, is_shut: bool) -> Art:
    """A stone arch, with daylight in it once it is open."""
    arch, dark = "M-35 40V-6a35 35 0 0 1 70 0V40", _shaded(colour, 0.4)
    joints = "M-42 16h13M29 16h13M-42-6h13M29-6h13M-30-36l9 9M30-36l-9 9M-8-46l2 11M8-46 6-35"
    stones = mix(theme.floor, colour, 0.6) if is_shut else dark
    body = shape(f"{arch}Z", theme.floor if is_shut else colour)
    if is_shut:
        body += stroke("M-18-34V40M18-34V40M-32 30H32", mix(theme.floor, colour, 0.4), 4)
    else:
        body += shape("M-20 40V-4a20 20 0 0 1 40 0V40Z", _lit(colour, 0.14))
    body += stroke(arch, stones, 13) + stroke(joints, theme.floor if is_shut else colour, 2.5)
    body += stroke("M-42 43H42", stones if is_shut else _lit(colour, 0.3), 7)
    return Art(body, label=Label(glyph, colour if is_shut else theme.ink, 46, 0, 4))
