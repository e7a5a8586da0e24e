"""The board from far, where a cell is a colour. The grids' own bytes are scaled as palette images."""

from functools import cache

import pygame
from pygame import Color, Surface

from game.edit.block import Box
from game.maze.tiles import WALL
from game.search.marks import SOLID
from game.view.art import tile_colour
from game.view.scene import Bytes, Ink, Scene
from game.view.sprites import blank
from game.view.theme import Theme, mix

UNUSED = Color(255, 0, 255)


def _wall(theme: Theme, is_fine: bool) -> str:
    """Cells smaller than a pixel are sampled, and full contrast would turn that into stripes."""
    return mix(theme.floor, theme.wall, 0.45) if is_fine else theme.wall


@cache
def _tile_palette(theme: Theme, is_fine: bool) -> list[Color]:
    return [Color(_wall(theme, is_fine) if tile == WALL else tile_colour(theme, tile)) for tile in range(256)]


@cache
def _ink_palette(theme: Theme, ink: Ink, is_fine: bool) -> list[Color]:
    palette = [Color(colour) if colour else UNUSED for colour in ink.colours]
    if not ink.colours[SOLID]:
        palette[SOLID] = Color(_wall(theme, is_fine))
    return palette


def _cells(data: Bytes, origin: int, stride: int, box: Box) -> Surface:
    """The box, without a copy."""
    rows = memoryview(data)[origin + box.top * stride :][: box.rows * stride]
    return pygame.image.frombuffer(rows, (stride, box.rows), "P").subsurface(box.left, 0, box.cols, box.rows)


def far_picture(theme: Theme, scene: Scene, box: Box, size: tuple[int, int], base: Surface | None = None) -> Surface:
    """The box at that size. `base` is such a picture of the tiles alone, if one is at hand."""
    is_fine = size[0] < box.cols
    work = size if is_fine else (box.cols, box.rows)  # whichever has fewer pixels
    layers = [
        (_cells(sheet.data, sheet.origin, sheet.stride, box), _ink_palette(theme, sheet.ink, is_fine))
        for sheet in scene.sheets
    ]
    if base and is_fine:
        picture = base.copy()
    else:
        picture = blank(work)
        tiles = scene.level.tiles if scene.tiles is None else scene.tiles
        layers.insert(0, (_cells(tiles, 0, scene.level.cols, box), _tile_palette(theme, is_fine)))
    for cells, palette in layers:
        cells = pygame.transform.scale(cells, work) if is_fine else cells
        cells.set_palette(palette)
        cells.set_colorkey(0 if palette[0] == UNUSED else None)
        picture.blit(cells)
    return picture if is_fine else pygame.transform.scale(picture, size)
