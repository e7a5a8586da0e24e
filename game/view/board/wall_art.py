"""Walls are drawn corner by corner, so that neighbours join into one rounded shape."""

from functools import cache

from game.view.art import Art
from game.view.board.puzzle_art import firm_ground
from game.view.board.scenery_art import Scenery, scenery_of
from game.view.shapes import moved, square
from game.view.theme import Theme

REACH = 41  # how far a wall extends from its cell's centre, which leaves corridors a little wider than walls
DEPTH = 9  # the height of the side that shows under a wall


@cache
def corner_art(theme: Theme, walls: int) -> Art:
    """The ground between four cell centres. `walls` has a bit for each, in reading order."""
    return Art(square(60, 0, theme.floor) + "".join(art.body for art in wall_arts(theme, walls)), opaque=True)


@cache
def wall_arts(theme: Theme, walls: int) -> tuple[Art, Art]:
    """The two layers of `corner_art`: floor and sides, then tops.

    They extend past the cell centres, so neighbours overlap.
    """
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    solid = [corner for bit, corner in enumerate(corners) if walls >> bit & 1]
    scenery, inner, pieces = scenery_of(theme), 50 - REACH, []
    for x, y in corners:
        across, along = (-x, y) in solid, (x, -y) in solid
        if (x, y) not in solid:
            if across and along and (-x, -y) in solid:  # round the inner corner between three walls
                bend = scenery.rounding - inner
                path = f"M{-inner - 1} {-inner - 1}H{bend}V{-inner}Q{-inner} {-inner} {-inner} {bend}H{-inner - 1}Z"
                pieces.append((x, y, path))
        elif across or along:
            full = across and along and (-x, -y) in solid
            pieces.append(
                (x, y, f"M70 70V{-inner if full else inner}H{-70 if across else inner}V70Z" if across else "")
            )
            pieces.append((x, y, f"M70 70H{-inner if full else inner}V-70H70Z" if along else ""))
        else:
            bend = inner + scenery.rounding
            pieces.append((x, y, f"M70 70V{inner}H{bend}Q{inner} {inner} {inner} {bend}V70Z"))
    shape = "".join(f'<path transform="scale({x} {y})" d="{path}"/>' for x, y, path in pieces if path)
    shape += "".join(moved(scenery.bulges + _leaves(scenery, x, y, solid), 50 * x, 50 * y) for x, y in solid)
    sheet, ground = (square(51, 0, theme.ice), firm_ground(theme)) if theme.is_icy else ("", scenery.floor)
    floor = sheet + "".join(moved(ground, 50 * x, 50 * y) for x, y in corners if (x, y) not in solid)
    pattern = "".join(moved(scenery.face, 50 * x, 50 * y) for x, y in solid)
    for at in (-1, 1):
        if (-1, at) in solid and (1, at) in solid:
            pattern += moved(scenery.joint, 0, 50 * at)
        if (at, -1) in solid and (at, 1) in solid:
            pattern += moved(scenery.course, 50 * at, 0)
    outline = f'stroke="{theme.wall_side}" stroke-width="4" ' * theme.is_icy
    side = f'<g fill="{theme.wall_side}" {outline}transform="translate(0 {DEPTH - 2})">{shape}</g>'
    top = f'<g fill="{theme.wall}" transform="translate(0 -2)">{shape}</g>'
    return Art(floor + side), Art(top + moved(pattern, 0, -2))


def _leaves(scenery: Scenery, x: int, y: int, solid: list[tuple[int, int]]) -> str:
    """Leaves are slow to draw, so the wall at (x, y) gets only those that face this corner and stick out."""
    return "".join(
        f'<circle cx="{across}" cy="{down}" r="16"/>'
        for across, down in scenery.leaves
        if across * x <= 0 and down * y <= 0
        if not ((not down and (-x, y) in solid) or (not across and (x, -y) in solid) or len(solid) == 4)
    )
