"""A round labyrinth with one way out, and a thread that is laid along it. Its centre is (0, 0)."""

from functools import cache, lru_cache
from itertools import pairwise
from math import asin, cos, pi, sin

from pygame import Rect, Surface

from game.view.art import marker_art
from game.view.board.minotaur_art import minotaur_art
from game.view.painter import Painter, Point
from game.view.shapes import disc, stroke
from game.view.sprites import rasterise
from game.view.theme import Theme, mix

HALF = 100  # of the picture's width
HALL = 20  # the radius of the room in the middle
LANE = 12
WALL = 3.2
THREAD = 2.6
STEP = 1.5  # between the points of a curve
# The angle of the gap in each wall from the inside, in turns. The way between two gaps goes the long way round.
GAPS = (0.25, 1.08, 0.2, 0.92, 0.12, 0.75)
OUTSIDE = HALL + LANE * (len(GAPS) - 1) + 12


def _at(radius: float, turns: float) -> Point:
    return radius * cos(2 * pi * turns), radius * sin(2 * pi * turns)


def _arc(radius: float, first: float, last: float) -> list[Point]:
    count = round(abs(last - first) * 2 * pi * radius / STEP)
    return [_at(radius, first + (last - first) * index / count) for index in range(count + 1)]


def _ray(turns: float, inner: float, outer: float) -> list[Point]:
    count = round((outer - inner) / STEP)
    return [_at(inner + (outer - inner) * index / count, turns) for index in range(1, count)]


def _path(points: list[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


@cache
def way_out() -> list[Point]:
    """Points at even distances, from the Minotaur's feet to the open air."""
    points, radius = [], HALL - 7.0
    for ring, (gap, next_gap) in enumerate(pairwise(GAPS)):
        middle = HALL + LANE * (ring + 0.5)
        points += _ray(gap, radius, middle) + _arc(middle, gap, next_gap)
        radius = middle
    points += _ray(GAPS[-1], radius, OUTSIDE)
    return points


def _walls() -> str:
    paths = []
    for ring, gap in enumerate(GAPS):
        radius = HALL + LANE * ring
        half_gap = asin(LANE / 2 / radius) / (2 * pi)
        paths.append(_path(_arc(radius, gap + half_gap, gap + 1 - half_gap)))
    for ring, (gap, next_gap) in enumerate(pairwise(GAPS)):  # across the short way between two gaps
        across = (gap + next_gap) / 2 + 0.5
        paths.append(_path([_at(HALL + LANE * (ring + side), across) for side in (0, 1)]))
    return "".join(paths)


@lru_cache(maxsize=2)
def _picture(theme: Theme, size: int, with_thread: bool) -> Surface:
    body = disc(2 * HALF, theme.background) + disc(HALL + LANE * (len(GAPS) - 1), theme.floor)
    body += disc(HALL, mix(theme.floor, theme.accent, 0.1))
    body += f'<g transform="translate(0 1.1)">{stroke(_walls(), theme.wall_side, WALL)}</g>'
    body += stroke(_walls(), theme.wall, WALL) + stroke(_path(way_out()), theme.thread, THREAD) * with_thread
    picture = Surface((size, size), depth=32)
    picture.blit(rasterise(body, (-HALF, -HALF, 2 * HALF, 2 * HALF), (size, size)))
    return picture


def draw_labyrinth(painter: Painter, square: Rect, way: float) -> Point:
    """`way` is the share of the way out that the ball has come. Gives the ball's place."""
    theme, unit = painter.theme, square.w / (2 * HALF)
    laid = [(square.centerx + x * unit, square.centery + y * unit) for x, y in way_out()]
    laid = laid[: 1 + round(way * (len(laid) - 1))]
    painter.image(_picture(theme, square.w, False), square.topleft)
    threaded, patch = _picture(theme, square.w, True), Rect(0, 0, 2 * THREAD * unit, 2 * THREAD * unit)
    for point in laid:  # the thread is uncovered patch by patch, which is far quicker than drawing it anew
        patch.center = round(point[0]), round(point[1])
        painter.image(threaded.subsurface(patch.move(-square.x, -square.y)), patch.topleft)
    mood = minotaur_art(theme, "stuck" if way == 1 else "hunting")
    painter.art(mood, (square.centerx, square.centery - unit), 24 * unit)
    painter.art(marker_art(theme, "ball"), laid[-1], 14 * unit)
    return laid[-1]
