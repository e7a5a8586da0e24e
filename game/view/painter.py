"""The few operations that everything is drawn with."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from typing import Literal, Protocol

import pygame
from pygame import Rect, Surface

from game.base.words import one_line
from game.text.fonts.lines import LONGEST_LINE, first_line, shortened
from game.view.art import Art, icon_art
from game.view.sprites import Type, art_sprite, blank, corners_sprite, text_height, text_sprite, text_width
from game.view.theme import Theme

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Blits = list[tuple[Surface, tuple[int, int]]]
STRIP = 24_000  # pixels


class Painter:
    """Paints on a surface. Lengths given to `px` and `type` are for a scale of 1.

    Most of a frame is what the frame before drew, so what can be worked out from the arguments is cached.
    """

    has_pixels = True

    def __init__(self, surface: Surface, theme: Theme, scale: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.px, self.type = _measures(scale)
        self.area = surface.get_rect()
        self.patient = False  # whether this picture will be kept, and so should be drawn whole

    def with_theme(self, theme: Theme) -> "Painter":
        """A painter that paints on the same picture in other colours."""
        other = object.__new__(type(self))  # `copy` takes ten times as long
        vars(other).update(vars(self), theme=theme)
        return other

    def clip(self, rect: Rect | None) -> None:
        self.surface.set_clip(rect)

    def box(
        self, rect: Rect, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 1
    ) -> None:
        self.surface.fblits(_box_blits(*rect, fill, radius, outline, width, self.scale, self.area.size))

    def panel(self, rect: Rect) -> None:
        self.box(rect, self.theme.panel, 12, self.theme.edge)

    def text(self, text: str, rect: Rect, style: Type, colour: str | None = None, align: Align = "left") -> Rect:
        """One line, centred in the rect's height and cut to its width. Gives the place that it took."""
        text, edges = _placed(text, style, *rect, align)
        place = Rect(edges)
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
        sprite, x, y = _inked(text, style, colour)
        self.surface.blit(sprite, (place.centerx + x, place.centery + y))

    def art(self, art: Art, centre: Point, cell: float) -> None:
        size = max(1, round(cell))
        sprite, x, y = art_sprite(art, size)
        self.surface.blit(sprite, (round(centre[0] - size / 2) + x, round(centre[1] - size / 2) + y))

    def art_grid(self, arts: Sequence[Art | None], xs: range, ys: range, cell: float) -> None:
        """Like `art`, for many cells at once, on a painter that has pixels. `arts` is in row order."""
        size = max(1, round(cell))
        # The keys are ids, which are quicker to hash than the art.
        sprites = {
            key: art_sprite(art, size) for key, art in dict(zip(map(id, arts), arts, strict=True)).items() if art
        }
        corners = product([round(y - size / 2) for y in ys], [round(x - size / 2) for x in xs])
        placed = zip(map(sprites.get, map(id, arts)), corners, strict=True)
        self.surface.fblits([(sprite[0], (x + sprite[1], y + sprite[2])) for sprite, (y, x) in placed if sprite])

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


class _Types(Protocol):
    def __call__(self, size: float = 15, bold: bool = False, mono: bool = False) -> Type: ...


@lru_cache(maxsize=16)
def _measures(scale: float) -> tuple[Callable[[float], int], _Types]:
    """A painter's `px` and `type`, which a frame calls hundreds of times."""

    def px(length: float) -> int:
        return round(length * scale)

    def type_(size: float = 15, bold: bool = False, mono: bool = False) -> Type:
        return Type(px(size), bold, mono)

    return lru_cache(maxsize=1024)(px), cache(type_)


@lru_cache(maxsize=512)
def _box_blits(
    x: int, y: int, w: int, h: int, fill: str | None, radius: float, outline: str | None, width: float,
    scale: float, bounds: tuple[int, int],
) -> Blits:  # fmt: skip
    """The rectangles and the round corners that make a box."""
    if w <= 0 or h <= 0:
        return []
    r, edge = min(round(radius * scale), w // 2, h // 2), max(1, round(width * scale))
    parts = [(fill, Rect(0, r, w, h - 2 * r))]
    parts += [(fill, Rect(r, top, w - 2 * r, r)) for top in (0, h - r)]
    parts += [(outline, Rect(r, top, w - 2 * r, edge)) for top in (0, h - edge)]
    parts += [(outline, Rect(left, r, edge, h - 2 * r)) for left in (0, w - edge)]
    blits: Blits = []
    for colour, part in parts:
        if colour and (place := part.move(x, y).clip((0, 0), bounds)):
            blits += _filling(place, colour)
    for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)) if r else ():
        corner = corners_sprite(r, fill, outline, edge).subsurface(right * r, low * r, r, r)
        blits.append((corner, (x + right * (w - r), y + low * (h - r))))
    return blits


def _filling(rect: Rect, colour: str) -> Blits:
    """SDL copies a strip of colour up to three times as fast as it fills. The last strip overlaps the one before."""
    height = min(rect.h, 1 + STRIP // rect.w)
    strip, last = _strip(colour, rect.w, height), rect.bottom - height
    return [(strip, (rect.x, top)) for top in (*range(rect.top, last, height), last)]


@lru_cache(maxsize=256)
def _strip(colour: str, width: int, height: int) -> Surface:
    strip = blank((width, height))
    strip.fill(colour)
    return strip


@lru_cache(maxsize=2048)
def _inked(text: str, style: Type, colour: str) -> tuple[Surface, int, int]:
    """The part of the line's sprite that has ink, and where that goes from the line's centre."""
    sprite = text_sprite(text, style, colour)
    used = sprite.get_bounding_rect()
    return sprite.subsurface(used), used.x - sprite.width // 2, used.y - sprite.height // 2


def line_height(style: Type) -> int:
    return round(style.size * 1.35)


@lru_cache(maxsize=4096)
def fitted(text: str, style: Type, width: int) -> str:
    """The text without control characters, ending in an ellipsis if it is too wide."""
    text = _drawable(text)
    if text_width(text, style) <= width:
        return text
    return shortened(text, partial(text_width, style=style), width) if width > style.size else ""


@lru_cache(maxsize=1024)
def _placed(
    text: str, style: Type, x: int, y: int, w: int, h: int, align: Align
) -> tuple[str, tuple[int, int, int, int]]:
    """What fits of the text in that rect, and the place that it takes."""
    text = fitted(text, style, w)
    width, height = text_width(text, style), text_height(style)
    left = x if align == "left" else x + w - width if align == "right" else x + int(w / 2) - width // 2
    return text, (left, y + int(h / 2) - height // 2, width, height)


def _drawable(text: str) -> str:
    return one_line(text[:LONGEST_LINE])


@lru_cache(maxsize=256)
def wrapped(text: str, style: Type, width: int, most: int) -> tuple[str, ...]:
    """Splits the text into at most `most` lines. The last holds all that is left, for `fitted` to cut."""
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
