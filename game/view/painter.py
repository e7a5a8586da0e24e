"""The few operations that everything is drawn with."""

from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Color, Rect, Surface

from game.base.fonts.lines import LONGEST_LINE, first_line, shortened
from game.base.words import one_line
from game.view.board.art import Art, icon_art
from game.view.sprites import Type, art_sprite, blank, corners_sprite, text_height, text_sprite, text_width
from game.view.theme import Theme

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
LARGE_FILL = 100_000  # pixels, from which SDL copies a strip of colour up to three times as fast as it fills
_type = cache(Type)  # a frame asks for the same few hundreds of times


class Painter:
    """Paints on a surface. Lengths given to `px` and `type` are for a scale of 1."""

    has_pixels = True

    def __init__(self, surface: Surface, theme: Theme, scale: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.area = surface.get_rect()
        self.patient = False  # whether this picture will be kept, and so should be drawn whole

    def with_theme(self, theme: Theme) -> "Painter":
        """One that paints on the same picture in other colours."""
        other = copy(self)
        other.theme = theme
        return other

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def type(self, size: float = 15, bold: bool = False, mono: bool = False) -> Type:
        return _type(round(size * self.scale), bold, mono)

    def clip(self, rect: Rect | None) -> None:
        self.surface.set_clip(rect)

    def box(
        self, rect: Rect, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 1
    ) -> None:
        x, y, w, h = rect
        if w <= 0 or h <= 0:
            return
        surface, clip = self.surface, self.surface.get_clip()
        fills, corners = _box_parts(w, h, fill, self.px(radius), outline, max(1, self.px(width)))
        for colour, part in fills:
            place = clip.clip(part.move(x, y))  # unclipped, a rect off the surface slides on
            if place.w * place.h < LARGE_FILL:
                surface.fill(colour, place)
            else:
                strip = _strip(tuple(colour), self.area.w)
                tops = range(place.top, place.bottom, strip.height)
                surface.blits([(strip, (place.x, top), (0, 0, place.w, place.bottom - top)) for top in tops], False)
        surface.fblits([(corner, (x + left, y + top)) for corner, left, top in corners])

    def panel(self, rect: Rect) -> None:
        self.box(rect, self.theme.panel, 12, self.theme.edge)

    def text(self, text: str, rect: Rect, style: Type, colour: str | None = None, align: Align = "left") -> Rect:
        """One line, centred in the rect's height and cut to its width. Gives the place that it took."""
        text, width, height = _measured(text, style, rect.w)
        x = rect.x if align == "left" else rect.right - width if align == "right" else rect.centerx - width // 2
        place = Rect(x, rect.centery - height // 2, width, height)
        self.glyphs(text, place, style, colour or self.theme.text)
        return place

    def paragraph(self, text: str, rect: Rect, style: Type, colour: str | None = None, align: Align = "left") -> None:
        """As many lines as fit, centred in the rect's height."""
        height = line_height(style)
        lines = wrapped(text, style, rect.w, max(1, rect.h // height))
        for index, line in enumerate(lines):
            top = rect.centery - len(lines) * height // 2 + index * height
            self.text(line, Rect(rect.x, top, rect.w, height), style, colour, align)

    def glyphs(self, text: str, place: Rect, style: Type, colour: str) -> None:
        sprite = text_sprite(text, style, colour)
        self.surface.blit(sprite, sprite.get_rect(center=place.center))

    def art(self, art: Art, centre: Point, cell: float) -> None:
        size = max(1, round(cell))
        sprite, x, y = art_sprite(art, size)
        self.surface.blit(sprite, (round(centre[0] - size / 2) + x, round(centre[1] - size / 2) + y))

    def icon(self, name: str, centre: Point, colour: str, size: float = 20) -> None:
        self.art(icon_art(name, colour), centre, self.px(size))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        if len(points) < 2:
            return
        if width < 5:
            pygame.draw.lines(self.surface, colour, False, points, max(1, round(width)))
            return
        near = self.surface.get_clip().inflate(width, width)
        for one, other in pairwise(points):
            along = pygame.Vector2(other) - one
            if along and near.clipline(one, other):
                side = along.normalize().rotate(90) * (width - 1) / 2
                pygame.draw.polygon(self.surface, colour, [one + side, other + side, other - side, one - side])
                pygame.draw.circle(self.surface, colour, other, width / 2)

    def image(self, image: Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(image, corner)


@lru_cache(maxsize=512)
def _box_parts(
    w: int, h: int, fill: str | None, radius: int, outline: str | None, edge: int
) -> tuple[list[tuple[Color, Rect]], list[tuple[Surface, int, int]]]:
    """The rectangles and the round corners that make a box whose top left is at (0, 0)."""
    r = min(radius, w // 2, h // 2)
    parts = [(fill, Rect(0, r, w, h - 2 * r))]
    parts += [(fill, Rect(r, top, w - 2 * r, r)) for top in (0, h - r)]
    parts += [(outline, Rect(r, top, w - 2 * r, edge)) for top in (0, h - edge)]
    parts += [(outline, Rect(left, r, edge, h - 2 * r)) for left in (0, w - edge)]
    corners = [
        (corners_sprite(r, fill, outline, edge).subsurface(right * r, low * r, r, r), right * (w - r), low * (h - r))
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1))
        if r
    ]
    return [(Color(colour), part) for colour, part in parts if colour and part], corners


@lru_cache(maxsize=8)
def _strip(colour: tuple[int, ...], width: int) -> Surface:
    strip = blank((width, 24))
    strip.fill(colour)
    return strip


def line_height(style: Type) -> int:
    return round(style.size * 1.35)


@lru_cache(maxsize=4096)
def fitted(text: str, style: Type, width: int) -> str:
    """The text without control characters, ending in an ellipsis if it is too wide."""
    text = _drawable(text)
    if text_width(text, style) <= width:
        return text
    return shortened(text, partial(text_width, style=style), width) if width > style.size else ""


@lru_cache(maxsize=4096)
def _measured(text: str, style: Type, width: int) -> tuple[str, int, int]:
    text = fitted(text, style, width)
    return text, text_width(text, style), text_height(style)


def _drawable(text: str) -> str:
    return one_line(text[:LONGEST_LINE])


@lru_cache(maxsize=256)
def wrapped(text: str, style: Type, width: int, most: int) -> tuple[str, ...]:
    """At most that many lines. The last holds all that is left, for `fitted` to cut."""
    lines: list[str] = []
    rest = [_drawable(line) for line in text.split("\n", most)][::-1]
    while rest and len(lines) < most - 1:
        line, more = first_line(rest.pop(), partial(text_width, style=style), width)
        lines.append(line)
        if more:
            rest.append(more)
    return (*lines, " ".join(rest[::-1])) if rest else tuple(lines)


def take(rect: Rect, side: Literal["top", "bottom", "left", "right"], size: int, gap: int = 0) -> Rect:
    """Cuts a strip and a gap off `rect`, and gives the strip."""
    strip = rect.copy()
    if side in ("top", "bottom"):
        strip.h, rect.h = size, max(0, rect.h - size - gap)
        strip.y, rect.y = (strip.y, strip.y + size + gap) if side == "top" else (rect.bottom + gap, rect.y)
    else:
        strip.w, rect.w = size, max(0, rect.w - size - gap)
        strip.x, rect.x = (strip.x, strip.x + size + gap) if side == "left" else (rect.right + gap, rect.x)
    return strip
