"""Art and text as surfaces, made once. None of it needs a display."""

from collections import Counter
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

import pygame
from pygame import Surface

from game.base.paths import font_file
from game.view.board.art import Art

SMALLEST_LABEL = 7  # pixels
MUCH_USED = 60


class Type(NamedTuple):
    size: int
    bold: bool = False
    mono: bool = False


_uses: Counter[Type] = Counter()


@cache
def _opened(mono: bool, owner: Type | None) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_file(mono))


def font(style: Type) -> pygame.font.Font:
    """Opening a font is slow, and resizing one forgets its glyphs. So styles share one until they are much used."""
    _uses[style] += 1
    opened = _opened(style.mono, style if _uses[style] > MUCH_USED else None)
    if (opened.point_size, opened.bold) != (max(1, style.size), style.bold):
        opened.point_size, opened.bold = max(1, style.size), style.bold
    return opened


@cache
def text_height(style: Type) -> int:
    return font(style).get_height()


@lru_cache(maxsize=2048)
def text_sprite(text: str, style: Type, colour: str) -> Surface:
    return font(style).render(text, True, colour) if text_width(text, style) else Surface((0, 0))


@lru_cache(maxsize=8192)
def text_width(text: str, style: Type) -> int:
    return font(style).size(text)[0]


def blank(size: tuple[int, int]) -> Surface:
    return Surface((max(1, size[0]), max(1, size[1])), depth=32)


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
