"""The ending's look: the labyrinth, and beside it the stars of each world."""

from collections.abc import Sequence
from math import cos, pi, sin

from pygame import Rect

from game.play.campaign import Tally
from game.text import _
from game.view.board.round_labyrinth import draw_labyrinth
from game.view.painter import Painter, Point, take

COLUMN = 290
ROW = 27
SPARKS = 44
GOLDEN_ANGLE = pi * (3 - 5**0.5)  # no two sparks fly the same way


def draw_finale(
    painter: Painter,
    body: Rect,
    worlds: Sequence[tuple[str, Tally]],
    total: Tally,
    way: float,
    party: float,
    words: str,
) -> None:
    """`way` is how far out the ball has come, and `party` how far the celebration has got. Both run from 0 to 1."""
    theme = painter.theme
    size = min(body.h, body.w - painter.px(COLUMN + 20))
    both = Rect(0, body.y, min(body.w - painter.px(12), size + painter.px(COLUMN + 50)), body.h)
    both.centerx = body.centerx
    ball = draw_labyrinth(painter, Rect(both.x, both.centery - size // 2, size, size), way)
    column = take(both, "right", painter.px(COLUMN))
    column.inflate_ip(0, painter.px(184 + ROW * len(worlds)) - column.h)
    title = _("You are out!") if way == 1 else _("The way out")
    painter.text(title, take(column, "top", painter.px(44), painter.px(10)), painter.type(30, bold=True))
    shares = [max(0, min(1, way * len(worlds) - index)) for index in range(len(worlds))]
    for (name, tally), share in zip(worlds, shares, strict=True):
        _draw_world(painter, take(column, "top", painter.px(ROW)), name, tally, share)
    stars = sum(int(tally.stars * share) for (_name, tally), share in zip(worlds, shares, strict=True))
    take(column, "top", painter.px(12))
    row = take(column, "top", painter.px(40))
    painter.icon("star", take(row, "left", painter.px(32), painter.px(8)).center, theme.accent, 36)
    count = _("{count} of {total} stars", count=stars, total=total.most_stars)
    painter.text(count, row, painter.type(23, bold=True), theme.accent)
    if way == 1:
        painter.paragraph(words, take(column, "top", painter.px(50)), painter.type(16))
        painter.text(_("Thank you for playing Clew."), column, painter.type(16), theme.dim)
    if 0 < party < 1:
        _draw_sparks(painter, ball, size, party)


def _draw_world(painter: Painter, row: Rect, name: str, tally: Tally, share: float) -> None:
    theme = painter.theme
    painter.text(
        name, take(row, "left", painter.px(128), painter.px(8)), painter.type(15), theme.text if share else theme.dim
    )
    figure = f"{int(tally.stars * share)}/{tally.most_stars}"
    painter.text(figure, take(row, "right", painter.px(50)), painter.type(13), theme.dim, "right")
    bar = row.inflate(0, painter.px(8) - row.h)
    painter.box(bar, theme.raised, 4)
    bar.w = round(bar.w * share * tally.stars / max(1, tally.most_stars))
    painter.box(bar, theme.accent, 4)


def _draw_sparks(painter: Painter, source: Point, reach: int, time: float) -> None:
    """Stars fly out, slow down, fall and shrink."""
    colours = [painter.theme.accent, painter.theme.coin, *painter.theme.keys]
    for index in range(SPARKS):
        far, angle = reach * 0.6 * ((index + 1) / SPARKS) ** 0.5 * (1 - (1 - time) ** 4), index * GOLDEN_ANGLE
        place = source[0] + far * cos(angle), source[1] + 0.5 * far * sin(angle) + 0.6 * reach * time**2
        painter.icon("star", place, colours[index % len(colours)], 2 + 2 * round(12 * (1 - time**3)))
