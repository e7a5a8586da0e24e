"""A mask is a grey image that is 255 where something is true, and 0 elsewhere.

Pillow works on a mask much faster than a Python loop could.
"""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageChops

from game.maze.level import Cell

Mask = Image.Image
PixelBox = tuple[int, int, int, int]  # left, top, right, bottom

both, either, without = ImageChops.darker, ImageChops.lighter, ImageChops.subtract


def between(image: Image.Image, least: float, most: float = 255) -> Mask:
    return image.point(_band(least, most))


@lru_cache(maxsize=256)
def _band(least: float, most: float) -> bytes:
    return bytes(255 * (least <= value <= most) for value in range(256))


def count(mask: Mask) -> int:
    return mask.tobytes().count(255) if mask.getbbox() else 0


def area(box: PixelBox) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def cells_of(mask: Mask) -> Iterator[Cell]:
    pixels, at = mask.tobytes(), -1
    while (at := pixels.find(255, at + 1)) >= 0:
        yield divmod(at, mask.width)


def every_other(size: tuple[int, int], first_row: int, first_col: int) -> Mask:
    """Every second cell of every second row."""
    width, height = size
    row = (b"\0" * first_col + b"\xff\0" * width)[:width]
    return Image.frombytes("L", size, (bytes(width * first_row) + (row + bytes(width)) * (height // 2 + 1)))


def turned(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def column_means(image: Image.Image) -> bytes:
    return row_means(turned(image))  # on a large picture, reading down the columns takes seven times as long


def row_means(image: Image.Image) -> bytes:
    return image.reduce((image.width, 1)).tobytes()
