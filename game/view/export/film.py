"""What a painter drew in frame after frame, kept as the changes from each frame to the next.

A frame is a list of items for each layer, and an item is a shape at a place. A shape's SVG is stored once. The numbers
of a layer are kept in separate lists, because those compress better:

    edits    for each frame, how many; then for each edit, how many items to keep, to remove and to add
    shapes   of the items that are added
    xs, ys   of the same items
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any, TypeVar

import pygame
from pygame import Rect, Surface

from game.view.art import Art
from game.view.board.board import NEAR, Board
from game.view.board.camera import Camera
from game.view.board.near import content, draw_as_shapes, stamps
from game.view.board.scene import Scene
from game.view.board.spool import shared_length
from game.view.board.terrain import Stamp
from game.view.export.svg import SvgPainter
from game.view.painter import Painter, Point
from game.view.sprites import Type, blank
from game.view.theme import Theme

Shape = tuple[Any, ...]  # a method of SvgPainter, and its arguments for drawing at (0, 0)
Item = tuple[Shape, Point]
Clip = tuple[int, ...] | None
Listed = TypeVar("Listed")
ORIGIN = (0, 0)
RUN = 64  # items that are compared at once
PATCH = 48  # pixels a side. An image is cut up, so that only the parts that change are stored again


def edits(old: Sequence[Listed], new: Sequence[Listed]) -> Iterator[tuple[int, int, list[Listed]]]:
    """How many items to keep, how many to remove after those, and what to add there."""
    if old == new:
        return
    same = shared_length(old, new)
    old, new = old[same:], new[same:]
    same_end = shared_length(old[::-1], new[::-1])
    old, new = old[: len(old) - same_end], new[: len(new) - same_end]
    if not old or not new:
        yield same, len(old), list(new)
        return
    available, wanted = set(old), set(new)
    at = to = 0
    while at < len(old) or to < len(new):
        removed, added = 0, []
        while old[at : at + 1] != new[to : to + 1]:
            if at == len(old) or (to < len(new) and new[to] not in available and old[at] in wanted):
                added.append(new[to])
                to += 1
            else:
                available.discard(old[at])
                at, removed = at + 1, removed + 1
        if removed or added:
            yield same, removed, added
            same = 0
        run = shared_length(old[at : at + RUN], new[to : to + RUN])
        at, to, same = at + run, to + run, same + run


class Shapes:
    """Numbers each shape, and has SvgPainter write it."""

    def __init__(self, theme: Theme) -> None:
        self.markup: list[str] = []
        self.svg = SvgPainter((1, 1), theme, 1)
        self._numbers: dict[Shape, int] = {}

    def number(self, shape: Shape) -> int:
        if shape not in self._numbers:
            self._numbers[shape] = len(self.markup)
            draw, *arguments = shape
            draw(self.svg, *arguments)
            self.markup.append(self.svg.take_drawn())
        return self._numbers[shape]


class Layer:
    """What is drawn between one change of the clip and the next."""

    def __init__(self, frames_before: int) -> None:
        self.items: list[Item] = []
        self.lists: dict[str, list[float]] = {"edits": [0] * frames_before, "shapes": [], "xs": [], "ys": []}

    def add_frame(self, items: list[Item], number: Callable[[Shape], int]) -> None:
        changes, lists = list(edits(self.items, items)), self.lists
        lists["edits"].append(len(changes))
        for kept, removed, added in changes:
            lists["edits"] += kept, removed, len(added)
            for shape, (x, y) in added:
                lists["shapes"].append(number(shape))
                lists["xs"].append(_short(x))
                lists["ys"].append(_short(y))
        self.items = items


class Film(Painter):
    """Draw a frame on it, call `end_frame`, and draw the next."""

    has_pixels = False

    def __init__(self, size: tuple[int, int], theme: Theme, shapes: Shapes) -> None:
        super().__init__(blank((1, 1)), theme, 1)
        self.area = Rect(ORIGIN, size)
        self._shapes = shapes
        self._frames = 0
        self._layers: dict[tuple[int, Clip], Layer] = {}
        self._drawn: list[tuple[Clip, list[Item]]] = [(None, [])]
        self._strips: dict[object, tuple[bytes, list[Item]]] = {}  # by place and size: the pixels, and their patches

    @property
    def items(self) -> list[Item]:
        """What has been drawn since the clip last changed."""
        return self._drawn[-1][1]

    def clip(self, rect: Rect | None) -> None:
        self._drawn.append((None if rect is None else tuple(rect), []))

    def box(
        self, rect: Rect, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 1
    ) -> None:
        self._drawn[-1][1].append(((_box, rect.size, fill, radius, outline, width), rect.topleft))

    def glyphs(self, text: str, place: Rect, style: Type, colour: str) -> None:
        if text.strip():
            self._drawn[-1][1].append(((_glyphs, text, place.size, style, colour), place.topleft))

    def art(self, art: Art, centre: Point, cell: float) -> None:
        self._drawn[-1][1].append(((SvgPainter.art, art, ORIGIN, cell), centre))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        """Stores a line as separate segments, because most of them stay the same from one frame to the next."""
        self._drawn[-1][1].extend(_segment(start, end, colour, width) for start, end in pairwise(points))

    def image(self, image: Surface, corner: tuple[int, int]) -> None:
        """A step changes few rows of pixels, so only the strips that differ from the frame before are cut up again."""
        pixels, pitch = memoryview(image.get_buffer()), image.get_pitch()  # type: ignore[arg-type]
        for top in range(0, image.height, PATCH):
            strip = image.get_rect().clip(0, top, image.width, PATCH + 1)  # overlaps hide the seams
            place, seen = (corner[0], corner[1] + top), bytes(pixels[top * pitch : strip.bottom * pitch])
            kept = self._strips.get((place, strip.size))
            if not kept or kept[0] != seen:
                kept = self._strips[place, strip.size] = seen, list(_patches(image.subsurface(strip), place))
            self._drawn[-1][1].extend(kept[1])

    def end_frame(self) -> None:
        drawn = {(index, clip): items for index, (clip, items) in enumerate(self._drawn) if items}
        for key in drawn:
            if key not in self._layers:
                self._layers[key] = Layer(self._frames)
        for key, layer in self._layers.items():
            layer.add_frame(drawn.get(key, []), self._shapes.number)
        self._frames += 1
        self._drawn = [(None, [])]

    def repeat_frame(self) -> None:
        for layer in self._layers.values():
            layer.lists["edits"].append(0)
        self._frames += 1

    def data(self) -> dict[str, object]:
        layers = sorted(self._layers.items(), key=lambda pair: pair[0][0])
        return {"view": list(self.area), "layers": [{"clip": clip, **layer.lists} for (_, clip), layer in layers]}


class FilmedBoard(Board):
    """A board whose camera stays still, so its walls, and each stamp in each cell, are placed only once."""

    def __init__(self) -> None:
        super().__init__()
        self._floor_and_walls: list[Item] = []
        self._item_of = cache(partial(_stamped, self.camera))

    def _draw_ground(self, painter: Painter, scene: Scene, deadline: float) -> None:
        camera = self.camera
        if camera.size < NEAR or not isinstance(painter, Film):
            super()._draw_ground(painter, scene, deadline)
            return
        placed = stamps(painter.theme, scene, content(scene, camera.visible))
        if not self._floor_and_walls:
            draw_as_shapes(painter, camera, scene)  # the stamps come last
            self._floor_and_walls = painter.items[: len(painter.items) - len(placed)]
        painter.items[:] = self._floor_and_walls
        painter.clip(camera.shown)  # starts another layer, so that the walls need not be searched for changes
        painter.items.extend(map(self._item_of, placed))


def _stamped(camera: Camera, stamp: Stamp) -> Item:
    art, row, col = stamp
    return (SvgPainter.art, art, ORIGIN, camera.size), camera.point((row, col))


@lru_cache(maxsize=2048)
def _segment(start: Point, end: Point, colour: str, width: float) -> Item:
    return (_piece, (_short(end[0] - start[0]), _short(end[1] - start[1])), colour, width), start


def _patches(strip: Surface, corner: Point) -> Iterator[Item]:
    for left in range(0, strip.width, PATCH):
        patch = strip.subsurface(strip.get_rect().clip(left, 0, PATCH + 1, strip.height))
        yield (_patch, pygame.image.tobytes(patch, "RGB"), patch.size), (corner[0] + left, corner[1])


def _box(svg: SvgPainter, size: tuple[int, int], *look: Any) -> None:
    svg.box(Rect(ORIGIN, size), *look)


def _glyphs(svg: SvgPainter, text: str, size: tuple[int, int], style: Type, colour: str) -> None:
    svg.glyphs(text, Rect(ORIGIN, size), style, colour)


def _piece(svg: SvgPainter, end: Point, colour: str, width: float) -> None:
    svg.line([ORIGIN, end], colour, width)


def _patch(svg: SvgPainter, pixels: bytes, size: tuple[int, int]) -> None:
    svg.image(pygame.image.frombytes(pixels, size, "RGB"), ORIGIN)


def _short(number: float) -> float:
    return int(number) if number == int(number) else round(number, 1)
