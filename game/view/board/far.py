"""The board when zoomed out, where each cell is one colour. The grids' own bytes are scaled as palette images."""

from functools import cache
from math import ceil
from time import perf_counter

import pygame
from pygame import Color, Surface

from game.edit.block import Box
from game.maze.effects import SWITCHED
from game.maze.tiles import ARROWS, GATES, TILES, WALL
from game.solvers.storage.marks import SOLID
from game.view.board.camera import Camera
from game.view.board.scene import Bytes, Ink, Scene
from game.view.board.tile_art import is_open, tile_colour
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import Theme, mix

BANDS = 6
LOWEST_BAND = 64  # pixels
ROUGH = 3  # pixels a side to each sample, in the first picture of a frame that is already late
LONGEST_SCALED = 32_767  # pixels a side; SDL scales in 16-bit arithmetic
UNUSED = Color(255, 0, 255)


def _wall(theme: Theme, is_fine: bool) -> str:
    """Cells smaller than a pixel are sampled, and full contrast would turn that into stripes."""
    return mix(theme.floor, theme.wall, 0.45) if is_fine else theme.wall


@cache
def _tile_palette(theme: Theme, is_fine: bool, switched: int) -> list[Color]:
    colours = {tile: tile_colour(theme, tile) for tile in TILES} | {WALL: _wall(theme, is_fine)}
    colours |= {gate: mix(theme.floor, colours[gate], 0.25) for gate in GATES if is_open(gate, switched)}
    colours |= {arrow: mix(theme.floor, colours[arrow], 0.45) for arrow in ARROWS}  # or they look like walls
    return [Color(colours.get(code, theme.floor)) for code in range(256)]


@cache
def _ink_palette(theme: Theme, ink: Ink, is_fine: bool) -> list[Color]:
    palette = [Color(colour) if colour else UNUSED for colour in ink.colours]
    if not ink.colours[SOLID]:
        palette[SOLID] = Color(_wall(theme, is_fine))
    return palette


def _cells(data: Bytes, origin: int, stride: int, box: Box, size: tuple[int, int]) -> Surface:
    """The cells of the box, without a copy. A box that is too long to scale is sampled evenly to fit `size`."""
    if max(box.rows, box.cols) > LONGEST_SCALED:
        down, across = max(1, box.rows // size[1]), max(1, box.cols // size[0])
        firsts = [origin + row * stride + box.left for row in range(box.top, box.top + box.rows, down)]
        lines = [bytes(data[first : first + box.cols : across]) for first in firsts]
        return pygame.image.frombytes(b"".join(lines), (len(lines[0]), len(lines)), "P")
    rows = memoryview(data)[origin + box.top * stride :][: box.rows * stride]
    return pygame.image.frombuffer(rows, (stride, box.rows), "P").subsurface(box.left, 0, box.cols, box.rows)


def far_picture(theme: Theme, scene: Scene, box: Box, size: tuple[int, int]) -> Surface:
    """A picture of the cells in the box, scaled to `size`."""
    is_fine = size[0] < box.cols or size[1] < box.rows
    picture = blank(size if is_fine else (box.cols, box.rows))  # whichever has fewer pixels
    tiles = scene.level.tiles if scene.tiles is None else scene.tiles
    layers = [(_cells(tiles, 0, scene.level.cols, box, size), _tile_palette(theme, is_fine, scene.held & SWITCHED))]
    sheets = sorted(scene.sheets, key=lambda sheet: bool(sheet.ink.colours[SOLID]))  # marks hide what is under them
    layers += [(_cells(*sheet[:3], box, size), _ink_palette(theme, sheet.ink, is_fine)) for sheet in sheets]
    for cells, palette in layers:
        cells = pygame.transform.scale(cells, size) if is_fine else cells
        cells.set_palette(palette)
        cells.set_colorkey(0 if palette[0] == UNUSED else None)
        picture.blit(cells)
    return picture if is_fine else pygame.transform.scale(picture, size)


class Bands:
    """The far view, in bands that are brought up to date in turn for as long as a frame has time."""

    def __init__(self) -> None:
        self._look: object = None
        self._kept: dict[Box, tuple[object, Surface]] = {}  # oldest first, each with its scene's version

    def draw(self, painter: Painter, camera: Camera, scene: Scene, deadline: float) -> bool:
        """True if all of it is up to date."""
        box, theme = camera.visible, painter.theme
        look = theme, box, camera.size
        if look != self._look:
            rows = max(ceil(box.rows / BANDS), ceil(LOWEST_BAND / camera.size))
            tops = range(box.top, box.top + box.rows, rows)
            bands = [box._replace(top=top, rows=min(rows, tops.stop - top)) for top in tops]
            is_rough = camera.size < 1 and perf_counter() > deadline
            self._look, self._kept = look, {}
            for band in bands:
                size = camera.pixels(band).size
                if is_rough:
                    rough = far_picture(theme, scene, band, (ceil(size[0] / ROUGH), ceil(size[1] / ROUGH)))
                    self._kept[band] = object(), pygame.transform.scale(rough, size)
                else:
                    self._kept[band] = scene.version, far_picture(theme, scene, band, size)
        else:
            self._refresh(theme, camera, scene, deadline)
        for band, (_, picture) in self._kept.items():
            painter.image(picture, camera.pixels(band).topleft)
        return all(version == scene.version for version, _ in self._kept.values())

    def _refresh(self, theme: Theme, camera: Camera, scene: Scene, deadline: float) -> None:
        for band, (version, _) in list(self._kept.items()):
            if version != scene.version:
                del self._kept[band]
                self._kept[band] = scene.version, far_picture(theme, scene, band, camera.pixels(band).size)
                if perf_counter() > deadline:
                    break
