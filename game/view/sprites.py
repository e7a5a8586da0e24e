"""Art and text as surfaces, made once. None of it needs a display."""

from functools import cache, lru_cache
from io import BytesIO
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Surface

from game.text.fonts.faces import own_face
from game.text.fonts.shaping import caret_offset, shaped
from game.view.art import Art
from game.view.glyphs import draw_runs

SMALLEST_LABEL = 7  # pixels


class Type(NamedTuple):
    size: int
    bold: bool = False
    mono: bool = False


@cache
def text_ascent(style: Type) -> int:
    """The distance from the top of a line to its baseline. It comes from Clew's own font, in every script."""
    face = own_face(mono=style.mono)
    return ceil(style.size * float(face.font.get_font_extents("ltr").ascender) / face.em)


@cache
def text_height(style: Type) -> int:
    face = own_face(mono=style.mono)
    extents = face.font.get_font_extents("ltr")
    return ceil(style.size * float(extents.ascender - extents.descender) / face.em)


@lru_cache(maxsize=8192)
def text_width(text: str, style: Type) -> int:
    return ceil(style.size * sum(run.width for run in shaped(text, style.bold, style.mono)))


def caret_x(text: str, count: int, style: Type) -> int:
    """The x of the caret after `count` characters, from the line's left. In Arabic it falls as `count` grows."""
    return round(style.size * caret_offset(text, count, style.bold, style.mono))


@lru_cache(maxsize=2048)
def text_sprite(text: str, style: Type, colour: str) -> Surface:
    """A sprite with the text in its middle. The margin is for what sticks out, such as the marks over Thai letters."""
    margin = 1 + style.size // (12 if text.isascii() else 2)
    area = text_width(text, style) + 2 * margin, text_height(style) + 2 * margin
    runs = shaped(text, style.bold, style.mono)
    return draw_runs(runs, style.size, colour, area, (margin, margin + text_ascent(style)))


def blank(size: tuple[int, int]) -> Surface:
    return Surface((max(1, size[0]), max(1, size[1])), depth=32)


def snapshot(surface: Surface) -> Surface:
    """A copy with no alpha. A Mac's window has alpha, and a plain copy of it would be blended each time it is drawn."""
    copy = blank(surface.size)
    copy.blit(surface)
    return copy


def png_bytes(surface: Surface) -> bytes:
    file = BytesIO()
    pygame.image.save(surface, file, "picture.png")
    return file.getvalue()


def rasterise(body: str, view: tuple[float, float, float, float], size: tuple[int, int]) -> Surface:
    scale = f"scale({size[0] / view[2]} {size[1] / view[3]}) translate({-view[0]} {-view[1]})"
    root = f'svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}"'
    document = f'<{root}><g transform="{scale}">{body}</g></svg>'
    sprite = Surface(size, pygame.SRCALPHA, 32)  # in the window's own byte order, which blits far faster
    sprite.blit(pygame.image.load(BytesIO(document.encode()), "art.svg"))
    return sprite


@lru_cache(maxsize=1024)
def art_sprite(art: Art, cell: int) -> tuple[Surface, int, int]:
    """The art for cells of that many pixels, and where it goes from its cell's top left."""
    left, top, width, height = art.box
    sprite = rasterise(art.body, art.box, (max(1, width * cell // 100), max(1, height * cell // 100)))
    if art.label and (size := round(art.label.size * cell / 100)) >= SMALLEST_LABEL:
        glyphs = text_sprite(art.label.text, Type(size, bold=size > 12), art.label.colour)
        centre = (art.label.x - left) * cell / 100, (art.label.y - top) * cell / 100
        sprite.blit(glyphs, glyphs.get_rect(center=(round(centre[0]), round(centre[1]))))
    x, y = (left + 50) * cell // 100, (top + 50) * cell // 100
    if art.opaque:
        solid = blank(sprite.size)
        solid.blit(sprite)
        return solid, x, y
    used = sprite.get_bounding_rect()
    return sprite.subsurface(used).copy(), x + used.x, y + used.y


@lru_cache(maxsize=256)
def corners_sprite(radius: int, fill: str | None, outline: str | None, width: int) -> Surface:
    """A disc whose quarters are the corners of a rounded box."""
    edge = f'stroke="{outline}" stroke-width="{width}"' if outline else ""
    body = f'<circle r="{radius - width / 2 * bool(outline)}" fill="{fill or "none"}" {edge}/>'
    return rasterise(body, (-radius, -radius, 2 * radius, 2 * radius), (2 * radius, 2 * radius))
