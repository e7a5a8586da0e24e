"""How the thread looks. Lengths are in hundredths of a cell."""

from functools import cache
from typing import NamedTuple

from game.maze.directions import JUMP
from game.maze.level import Level
from game.maze.yarn import Curve, YarnPiece, chevrons, curve_of, heading
from game.view.art import Art
from game.view.shapes import disc, stroke
from game.view.theme import Theme, mix


class Ply(NamedTuple):
    width: int
    casing: int  # a dark edge on each side, which parts the thread from the tiles and from the passes under it
    chevrons: int  # in each cell; they point towards the ball


PLIES = {
    "thread": Ply(18, 4, 2),
    "tight": Ply(25, 5, 3),
    "solid": Ply(42, 6, 4),
    "old_thread": Ply(12, 3, 2),  # one that is not in play, such as a player's after a solver has taken over
}
SHADOW = "#3a1800"
CASING_SHADE, CHEVRON_SHADE = 0.88, 0.55  # how much of SHADOW is mixed into the thread's colour
CHEVRON_WIDTH = 4.5
KNOT = 0.6  # its radius, as a share of the thread's width
OVERLAP, CASING_OVERLAP = 4, 1  # a piece reaches this far into the next, which hides the seam


def thread_kind(level: Level) -> str:
    return level.thread or "thread"


def thread_colour(theme: Theme, kind: str) -> str:
    return theme.old_thread if kind == "old_thread" else theme.thread


@cache
def piece_art(theme: Theme, kind: str, piece: YarnPiece) -> Art:
    ply, colour, curve = PLIES[kind], thread_colour(theme, kind), curve_of(piece)
    if not curve:
        return Art("")
    casing, shade = mix(colour, SHADOW, CASING_SHADE), mix(colour, SHADOW, CHEVRON_SHADE)
    body = _band(_path(piece, curve, CASING_OVERLAP), casing, ply.width + 2 * ply.casing)
    body += _band(_path(piece, curve, OVERLAP), colour, ply.width)
    if piece.way_in < JUMP and piece.way_out != JUMP:
        count = ply.chevrons if piece.way_out < JUMP else ply.chevrons // 2
        heads = chevrons(curve, count, ply.width / 2 - 1.5)
        body += stroke("".join("M" + "L".join(map(_xy, head)) for head in heads), shade, CHEVRON_WIDTH)
    for way, end in ((piece.way_in, curve[0]), (piece.way_out, curve[3])):
        if way == JUMP:
            edge = f'stroke="{casing}" stroke-width="{ply.casing}"'
            body += disc(KNOT * ply.width, colour, round(end.real, 1), round(end.imag, 1), edge)
        elif way > JUMP:
            body += disc(ply.width / 2, colour)
    return Art(body, (-100, -100, 200, 200))


def _path(piece: YarnPiece, curve: Curve, overlap: float) -> str:
    start, end = curve[0], curve[3]
    before = f"{_xy(start - heading(piece.way_in) * overlap)}L" if piece.way_in < JUMP else ""
    after = f"L{_xy(end + heading(piece.way_out) * overlap)}" if piece.way_out < JUMP else ""
    return f"M{before}{_xy(start)}C{' '.join(map(_xy, curve[1:]))}{after}"


def _band(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>'


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
