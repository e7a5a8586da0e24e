"""The colours of visit order and distance. They grow lighter as they go, so no one needs to tell hues apart."""

from functools import cache, lru_cache

from game.view.art import Art
from game.view.board.scene import UNDER, Ink
from game.view.shapes import square
from game.view.theme import mix

STOPS = ("#a565f5", "#f266b0", "#ffa04f", "#ffe45e")
ON_RAMP = "#16101f"
SHADES = 48  # few, because each shade needs its own sprite


@lru_cache(maxsize=1024)
def ramp_colour(share: float) -> str:
    along = round(min(share, 1) * SHADES) / SHADES * (len(STOPS) - 1)
    index = min(int(along), len(STOPS) - 2)
    return mix(STOPS[index], STOPS[index + 1], along - index)


@cache
def _tile(colour: str) -> Art:
    return Art(square(46, 14, colour))


@cache
def ramp_ink(top: int) -> Ink:
    """For a sheet of tones, in which `top` is the highest in use."""
    ink = Ink()
    for tone in range(1, len(ink.colours)):
        ink.colours[tone] = colour = ramp_colour((tone - 1) / max(1, top - 1))
        ink.arts[tone] = [(UNDER, _tile(colour))]
    return ink
