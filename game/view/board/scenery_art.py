"""The shapes of each scenery. Its colours are in assets/sceneries.json."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.view.shapes import disc, moved, ring, shape, sparkle, square, stroke
from game.view.theme import Theme, mix

WAVES = "M-33 29q8-8 16 0t16 0 16 0 16 0"


class Scenery(NamedTuple):
    """Each piece is drawn around (0, 0). What repeats is part of the walls' own sprites, so it costs nothing."""

    floor: str  # under every cell
    rounding: int = 24  # of the walls' corners, from 10 to 41
    bulges: str = ""  # added to the outline of a wall, with no fill of their own
    leaves: tuple[tuple[int, int], ...] = ()  # the centres of small, round bulges
    face: str = ""  # on every wall
    joint: str = ""  # between two walls side by side
    course: str = ""  # between two walls, one above the other
    on_walls: tuple[str, ...] = ()  # ornaments on some walls
    on_floor: tuple[str, ...] = ()
    rough: str = WAVES  # the path that is drawn on costly ground, clear of its digit


class Tones(NamedTuple):
    lit: str  # of a wall
    shaded: str
    faint: str  # on the floor
    trim: str


def _snow(theme: Theme, tones: Tones) -> Scenery:
    tiers = "M0-34 15-13H8L22 6H13L28 26H-28L-13 6H-22L-8-13H-15Z"
    fir = (
        stroke("M0 24v8", theme.wall_side, 8)
        + shape(tiers, tones.trim)
        + shape("M0-35 11-19 4-21 0-16-5-21-11-19Z", "#ffffff")
    )
    flake = stroke("M0-8V8M-7-4 7 4M-7 4 7-4", tones.faint, 2.5)
    return Scenery(
        disc(3, tones.faint) + disc(1.8, tones.faint, -27, -20) + disc(1.8, tones.faint, 22, 29),
        rounding=38,
        face=stroke("M-24-14q8-13 24-12", tones.lit, 7) + stroke("M2 22q12 2 20-6", tones.shaded, 4),
        on_walls=(fir, moved(fir, 3, -2)),
        on_floor=(moved(flake, 26, -24), moved(flake, -25, 24)),
        rough="M-34 33q14-20 30-4M-10 35q22-28 44-2M22-32V-10M12-27 32-15M12-15 32-27",
    )


def _river(theme: Theme, tones: Tones) -> Scenery:
    stones = disc(15, theme.wall_side, -5, 6) + disc(14, tones.trim, -6, 2) + disc(9, theme.wall_side, 16, 15)
    bush = "".join(disc(14, tones.shaded, x, y) for x, y in ((-12, 6), (12, 6), (0, -8))) + disc(5, tones.lit, -3, -11)
    return Scenery(
        stroke("M-10 1q5-5 10 0t10 0", tones.faint, 3),
        rounding=41,
        face=stroke("M-17-4l-3-9M-11-4l2-11M11 19l-2-9M17 19l3-8", tones.lit, 3.5),
        on_walls=(stones + disc(8, tones.trim, 16, 12), bush),
        on_floor=(stroke("M8 28q5-5 10 0t10 0", tones.faint, 3),),
        rough=f"{WAVES}M-33 10q8-8 16 0t16 0 16 0 16 0M-1-9q8-8 16 0t16 0",
    )


def _castle(theme: Theme, tones: Tones) -> Scenery:
    bricks = stroke("M-39-14H39M-39 14H39M0-39V-14M-22-14V14M22-14V14M0 14V39", tones.shaded, 3.5)
    banner = shape("M-15-28H15V28L0 16-15 28Z", tones.trim) + stroke("M-20-28H20", theme.wall_side, 6)
    slit = shape("M-11 22V-10a11 11 0 0 1 22 0V22Z", theme.wall_side, f'stroke="{tones.lit}" stroke-width="5"')
    return Scenery(
        square(46, 5, "none", f'stroke="{mix(theme.floor, tones.faint, 0.6)}" stroke-width="2.5"')
        + disc(3, tones.faint),
        rounding=10,
        face=bricks + stroke("M-32-32h16M-14-6h14M8 22h14", tones.lit, 3),
        joint=stroke("M-12-14H12M-12 14H12M0-39V-14M0 14V39", tones.shaded, 3.5),
        course=stroke("M-39-11H39M-39 11H39M-22-11V11M22-11V11", tones.shaded, 3.5),
        on_walls=(banner + sparkle(9, tones.lit, 0, -7), slit),
        on_floor=(stroke("M44 14 32 20 30 30 20 34", tones.faint, 2.5),),
        rough="M-34 34H-16V17H1V0H18V-17H34V34Z",
    )


def _ruins(theme: Theme, tones: Tones) -> Scenery:
    column = disc(33, theme.wall_side, 0, 3) + disc(32, tones.lit) + ring(17, tones.shaded, 3)
    flutes = ring(27, tones.shaded, 7, more='stroke-dasharray="4 10.1"')
    ivy = "".join(disc(7, tones.trim, x, y) for x, y in ((-28, -28), (-15, -30), (-29, -14), (-18, -17), (-27, 0)))
    return Scenery(
        shape("M0-6 6 0 0 6-6 0Z", tones.faint)
        + shape(
            "M-50-50h12l-12 12ZM50-50v12l-12-12ZM50 50H38l12-12ZM-50 50V38l12 12Z", mix(theme.floor, tones.faint, 0.5)
        ),
        rounding=12,
        face=stroke("M-22 22V-22H22V22H-7V-7H7V8", tones.shaded, 5),
        joint=stroke("M0-38V38", tones.shaded, 2.5),
        course=stroke("M-38 0H38", tones.shaded, 2.5),
        on_walls=(column + flutes, ivy, stroke("M36-36 24-28 28-14 14-8", theme.wall_side, 4)),
        on_floor=(stroke("M-40 20-28 24-24 34-12 38", tones.faint, 2.5),),
        rough="M-34 32Q-12 6 10 32M0 19Q18-2 35 18M12-22h.1M28-14h.1M26-30h.1",
    )


def _loom(theme: Theme, tones: Tones) -> Scenery:
    stitch = stroke("M-7-7 7 7M-7 7 7-7", tones.lit, 3.5)
    holes = "".join(disc(3.2, theme.wall_side, x, y) for x in (-6, 6) for y in (-6, 6))
    button = disc(23, theme.wall_side, 0, 3) + disc(22, tones.trim) + holes
    return Scenery(
        stroke("M-25-50V50M25-50V50M-50-25H50M-50 25H50", mix(theme.floor, tones.faint, 0.4), 2) + disc(3, tones.faint),
        rounding=20,
        face=square(30, 10, "none", f'stroke="{tones.lit}" stroke-width="3.5" stroke-dasharray="10 8.6"')
        + stroke("M-8-17V17M8-17V17M-17-8H17M-17 8H17", tones.shaded, 6),
        joint=stitch,
        course=stitch,
        on_walls=(button,),
        rough="M-35 30C-5 34 0 4-12 6S-16 36 8 30 30-4 17-2 14 30 35 26",
    )


def _night(theme: Theme, tones: Tones) -> Scenery:
    tiles = "M-33-20a11 11 0 0 0 22 0 11 11 0 0 0 22 0 11 11 0 0 0 22 0M-22 12a11 11 0 0 0 22 0 11 11 0 0 0 22 0"
    window = shape("M-15 19V-6a15 15 0 0 1 30 0V19Z", tones.trim, f'stroke="{theme.wall_side}" stroke-width="5"')
    return Scenery(
        sparkle(7, tones.faint),
        rounding=16,
        face=stroke(tiles, tones.shaded, 4),
        on_walls=(window + stroke("M0-20V19M-15 1H15", theme.wall_side, 3.5),),
        on_floor=(
            sparkle(8, mix(tones.faint, theme.text, 0.3), 27, -26),
            disc(2, theme.dim, -28, 22) + disc(1.5, theme.dim, -16, 33),
        ),
        rough="M-32 32H14M24 32h8M-20 16H32M-32 16h2M2 0H26a9 9 0 1 0-9-10",
    )


def _garden(theme: Theme, tones: Tones) -> Scenery:
    petals = "".join(disc(5.5, tones.trim, x, y) for x, y in ((0, -7), (7, -2), (4, 6), (-4, 6), (-7, -2)))
    flower = petals + disc(3.5, theme.wall_side)
    return Scenery(
        disc(3.5, tones.faint) + disc(2, tones.faint, 28, -20) + disc(2, tones.faint, -22, 30),
        rounding=30,
        leaves=((-26, -26), (0, -30), (26, -26), (30, 0), (26, 26), (0, 30), (-26, 26), (-30, 0)),
        face=stroke("M-27-14a9 9 0 0 1 16-7M6-22a9 9 0 0 1 16 3", tones.lit, 4)
        + stroke("M-20 14a9 9 0 0 0 16 3M10 8a9 9 0 0 0 16-2", tones.shaded, 4),
        on_walls=(moved(flower, -10, -6) + moved(flower, 16, 16), moved(flower, 6, -4)),
        on_floor=(stroke("M24 32l-4-9M29 32l3-11", tones.faint, 3),),
        rough="M-20 34l-9-15M-18 34V12M-16 34l9-14M18 34l-9-18M20 34V4M22 34l10-19M20-10l-6-14M23-10l5-17",
    )


def _marsh(theme: Theme, tones: Tones) -> Scenery:
    reeds = stroke("M-3 26Q-4 0-12-16M3 26V-20M8 26Q10 8 22-2", theme.wall_side, 4)
    heads = stroke("M-12-14l-4-11M3-18V-31", tones.trim, 9)
    toadstool = (
        stroke("M0 4V20", tones.lit, 10) + shape("M-20 5a20 20 0 0 1 40 0Z", tones.trim) + disc(4, tones.lit, -6, -5)
    )
    return Scenery(
        f'<ellipse rx="9" ry="4" fill="none" stroke="{tones.faint}" stroke-width="2.5"/>',
        rounding=41,
        bulges='<circle cx="-18" cy="-20" r="26"/><circle cx="21" cy="17" r="25"/>',
        face=disc(9, tones.shaded, -18, 14) + disc(5, tones.shaded, -3, 24) + disc(7, tones.lit, 18, -18),
        on_walls=(reeds + heads, reeds + heads, toadstool),
        on_floor=(shape("M26 26l11-4a12 12 0 1 0-1 10Z", tones.faint),),
        rough="M-28 24a8 8 0 1 0 0-.1ZM8 16a12 12 0 1 0 0-.1ZM18-18a5 5 0 1 0 0-.1Z",
    )


def _cave(theme: Theme, tones: Tones) -> Scenery:
    gem = shape("M-4 24-12-10-2-30 10-12 6 24ZM8 24 14 0 28-8 27 8 16 24ZM-7 24-22 12-25-2-13 4Z", tones.trim)
    return Scenery(
        shape("M-5 3-2-4 5-2 4 4Z", tones.faint),
        rounding=34,
        bulges='<path d="M-46-12-34-41-4-46 36-40 47-6 39 37 8 45-38 39Z"/>',
        face=shape("M-36-10-27-32 2-37-10-16Z", tones.lit)
        + shape("M37 0 31 30 4 36 16 14Z", tones.shaded)
        + stroke("M-10-16 2 2 16 14M2 2-20 20", tones.shaded, 3),
        on_walls=(gem + shape("M-2-30 10-12 6 24H1Z", mix(tones.trim, "#ffffff", 0.45)),),
        on_floor=(shape("M18 32l5-10 9 2 3 9ZM8 35l3-5 4 5Z", tones.faint),),
        rough="M-33 33l6-17 15-2 8 19ZM5 33l4-24 15-6 10 14-2 16ZM12-14l6-13 12 4v9Z",
    )


SCENERIES: dict[str, Callable[[Theme, Tones], Scenery]] = {
    "snow": _snow,
    "river": _river,
    "castle": _castle,
    "ruins": _ruins,
    "loom": _loom,
    "night": _night,
    "garden": _garden,
    "marsh": _marsh,
    "cave": _cave,
}


@cache
def scenery_of(theme: Theme) -> Scenery:
    if not theme.scenery:
        return Scenery(disc(3.5, theme.dot))
    tones = Tones(mix(theme.wall, "#ffffff", 0.26), mix(theme.wall, theme.wall_side, 0.65), theme.dot, theme.trim)
    return SCENERIES[theme.scenery](theme, tones)
