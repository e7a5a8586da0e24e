"""How much a grid of walls, with one pixel a tile, looks like a maze."""

import re

from game.formats.pictures.masks import (
    Mask,
    both,
    count,
    every_other,
    without,
)


def _border(walls: Mask) -> bytes:
    """The outermost tiles, clockwise."""
    tiles, width = walls.tobytes(), walls.width
    top, right, bottom, left = tiles[:width], tiles[width - 1 :: width], tiles[-width:], tiles[::width]
    return top + right + bottom[::-1] + left[::-1]


def count_gaps(walls: Mask) -> int:
    return len(re.findall(b"\0+", _border(walls)))


def is_closed(walls: Mask) -> bool:
    """Whether the border is nearly all wall, or has just two gaps."""
    border = _border(walls)
    return min(walls.size) > 2 and (10 if count_gaps(walls) > 2 else 5) * border.count(0) <= len(border)


def has_ring(walls: Mask) -> bool:
    """Whether the border has no gap and a passage runs all around inside it, as with a frame around a picture."""
    if min(walls.size) < 3:
        return False
    ring = _border(walls.crop((1, 1, walls.width - 1, walls.height - 1)))
    return not count_gaps(walls) and ring.count(255) <= 2 + len(ring) // 100


def has_posts(walls: Mask) -> bool:
    """Whether it is like most mazes: wall at each corner of a cell, and floor in each cell."""
    if not (walls.width % 2 and walls.height % 2) or both(walls, every_other(walls.size, 1, 1)).getbbox():
        return False
    corners = every_other(walls.size, 0, 0)
    return 10 * count(without(corners, walls)) <= count(corners)
