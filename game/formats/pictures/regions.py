"""Where in a picture the maze may be: it can have a margin, a caption, or a whole window around it."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageOps

from game.formats.pictures.inks import Colour
from game.formats.pictures.masks import Mask, PixelBox, area, between, column_means, count, row_means

SMALL = 64  # a picture with up to this many pixels a side may have one pixel for each cell
MOST_FRAMES = 3
INKED = re.compile(b"\1+(?:\0{1,2}\1+)*")  # a pale line between cells does not split the maze


def outer_box(walls: Mask) -> PixelBox | None:
    """Returns the box around the walls, without the margin or a separate caption or arrow."""
    box = walls.getbbox()
    if not box or max(walls.size) <= SMALL:
        return box
    piece = _main_piece(walls, box)
    return piece if piece and 2 * area(piece) > area(box) else box


def inner_boxes(walls: Mask) -> Iterator[PixelBox]:
    """Yields the box of the drawing's main piece, then of the piece inside its frame, and so on inwards."""
    if max(walls.size) <= SMALL:
        return
    box = _main_piece(walls, (0, 0, *walls.size))
    for _frame in range(MOST_FRAMES):
        if not box:
            break
        yield box
        inside = _inside_frame(walls, box)
        box = inside and _main_piece(walls, inside)
        if box == inside:
            break


def panels(picture: Image.Image, backdrop: Colour) -> Iterator[PixelBox]:
    """Yields the boxes that stand out from the backdrop of a window or a page. Each may have its own colours."""
    plain = Image.new("RGB", picture.size, tuple(round(part) for part in backdrop))
    content = between(ImageChops.difference(picture.convert("RGB"), plain).convert("L"), 14)
    for box in inner_boxes(content):
        if 0.04 < area(box) / (picture.width * picture.height) < 0.9:
            yield box


def floor_box(walls: Mask) -> PixelBox | None:
    """Where the window has the colour of the walls, only the floor shows where the maze is."""
    floor = _main_piece(ImageChops.invert(walls), _inside_margin(walls))
    if not floor:
        return None
    left, top, right, bottom = floor
    return max(0, left - 3), max(0, top - 3), min(walls.width, right + 3), min(walls.height, bottom + 3)


def _main_piece(mask: Mask, box: PixelBox) -> PixelBox | None:
    """Cuts along blank rows and columns, and keeps the part with the longest outline, until nothing more comes off."""
    while True:
        left, top, right, _bottom = box
        has_ink = bytes(mask.crop(box).getprojection()[1])
        bands = [(left, top + run.start(), right, top + run.end()) for run in INKED.finditer(has_ink)]
        if not bands:
            return None
        _left, top, _right, bottom = band = _busiest(mask, bands)
        has_ink = bytes(mask.crop(band).getprojection()[0])
        piece = _busiest(mask, [(left + at.start(), top, left + at.end(), bottom) for at in INKED.finditer(has_ink)])
        if piece == box:
            return box
        box = piece


def _busiest(mask: Mask, boxes: list[PixelBox]) -> PixelBox:
    def outline(box: PixelBox) -> int:
        part = ImageOps.expand(mask.crop(box), 1)
        return count(ImageChops.difference(part, ImageChops.offset(part, 1, 1))) * min(part.size)

    return boxes[0] if len(boxes) == 1 else max(boxes, key=outline)


def _inside_frame(mask: Mask, box: PixelBox) -> PixelBox | None:
    part = mask.crop(box)
    (left, right), (top, bottom) = (_unfilled(means) for means in (column_means(part), row_means(part)))
    rim = 2  # a frame's blurred edge
    inside = box[0] + left + rim, box[1] + top + rim, box[0] + right - rim, box[1] + bottom - rim
    return inside if inside[0] < inside[2] and inside[1] < inside[3] else None


def _unfilled(means: bytes) -> tuple[int, int]:
    unfilled = [at for at, mean in enumerate(means) if mean < 200]
    return (unfilled[0], unfilled[-1] + 1) if unfilled else (0, 0)


def _inside_margin(walls: Mask) -> PixelBox:
    return _inside_frame(ImageChops.invert(walls), (0, 0, *walls.size)) or (0, 0, *walls.size)
