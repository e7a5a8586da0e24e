"""Shaped text as pixels. Each glyph is drawn once for a size, and lines are put together from those."""

from collections.abc import Sequence
from functools import cache, lru_cache

import pygame
import uharfbuzz as hb
from pygame import Surface

from game.text.fonts.faces import Face
from game.text.fonts.shaping import GlyphRun

PLACES = 3  # positions within a pixel at which a Latin letter can start, to keep the spacing even
# Thin strokes that cover only part of a pixel would look faint.
INK = bytes(round(255 * (cover / 255) ** 0.85) for cover in range(256))


def draw_runs(
    runs: Sequence[GlyphRun], size: int, colour: str, area: tuple[int, int], origin: tuple[int, int]
) -> Surface:
    """All the runs stand on one baseline, which starts at `origin`."""
    line, ink = Surface(area, pygame.SRCALPHA, 32), pygame.Color(colour)
    line.fill((ink.r, ink.g, ink.b, 0))
    pen, baseline = float(origin[0]), origin[1]
    blits = []
    for run in runs:
        places = 1 if run.language != "en" else PLACES  # Chinese strokes are sharper on whole pixels
        for glyph, x, y in run.glyphs():
            pixel, part = divmod(round((pen + x * size) * places), places)
            sprite, left, top = _glyph_sprite(run.face, glyph, size, part / places)
            blits.append((sprite, (pixel + left, baseline + top - round(y * size))))
        pen += run.width * size
    line.fblits(blits, pygame.BLEND_RGBA_ADD)
    return line


@lru_cache(maxsize=8192)
def _glyph_sprite(face: Face, glyph: int, size: int, shift: float) -> tuple[Surface, int, int]:
    """The glyph as opacity alone, and where its top left is from its place on the baseline."""
    raster = hb.RasterDraw()
    raster.transform = size / face.em, 0, 0, -_tallness(face, size) / face.em, shift, 0
    raster.draw_glyph(face.font, glyph)
    image = raster.render()
    if image is None or not image.buffer:
        return Surface((0, 0), pygame.SRCALPHA, 32), 0, 0
    box, pixels = image.extents, bytearray(4 * len(image.buffer))
    pixels[3::4] = image.buffer.translate(INK)
    return pygame.image.frombuffer(pixels, (box.stride, box.height), "BGRA"), box.x_origin, box.y_origin


@cache
def _tallness(face: Face, size: int) -> float:
    """A height close to `size` that puts the tops of small letters on a pixel's edge, so that they look sharp."""
    if not face.is_own:
        return size
    x_height: float = face.font.get_metric_position(hb.OTMetricsTag.X_HEIGHT) / face.em
    return max(1, round(size * x_height + 0.1)) / x_height
