"""The guesses that are tried on a picture: which colours, which part of it, and which grid. Each gives a `Sketch`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from PIL import ImageChops, ImageFilter

from game.formats.pictures.inks import Inks, Palette
from game.formats.pictures.lattice import Lattice, guess_lattices, is_square
from game.formats.pictures.masks import Box, Mask, area, count
from game.formats.pictures.regions import SMALL, floor_box, inner_boxes, outer_box, panels
from game.formats.pictures.shapes import count_gaps, has_posts, has_ring
from game.formats.pictures.sketch import Sketch
from game.formats.source import Unreadable
from game.text import _

LEAST_PART = 7  # tiles a side, for a part of a picture to be taken for its maze


def _has_ends(sketch: Sketch) -> bool:
    return count_gaps(sketch.walls) == 2 or len(sketch.marks) == 2


def _is_typical(sketch: Sketch) -> bool:
    """Whether it is so like a maze that it can be believed, though its colours are not the picture's main two."""
    return _has_ends(sketch) and has_posts(sketch.walls) and min(sketch.size) >= LEAST_PART


def _is_sure(sketch: Sketch) -> bool:
    return sketch.is_clear and sketch.is_closed and not has_ring(sketch.walls)


def search(palette: Palette) -> list[Sketch]:
    """In the whole picture, and if that shows no whole maze, in each panel of it."""
    whole = _choose_inks(palette)
    # A reading in lesser colours may have taken the window's for the maze's, so it is made again in its own box.
    suspects = [each for each in whole if {each.inks.wall, each.inks.floor} != set(palette.main[:2])]
    whole = [each for each in whole if each not in suspects]
    if any(_fills_the_picture(each) or (_is_sure(each) and _is_typical(each)) for each in whole):
        return whole
    boxes = chain(
        *(panels(palette.picture, backdrop) for backdrop in palette.main), (each.lattice.box for each in suspects)
    )
    for box in dict.fromkeys(boxes):
        with suppress(Unreadable):  # it may be all one colour
            found = _choose_inks(Palette(palette.picture.crop(box))) if _is_main_part(box, palette) else []
            if len(found) == 1 and _is_sure(part := found[0]) and min(part.size) >= LEAST_PART:
                is_most = all(3 * part.area > each.area or not _is_sure(each) for each in whole)
                is_uncut = count_gaps(part.walls) <= 2
                if is_most and is_uncut and (_has_ends(part) or has_posts(part.walls)):
                    return found
    return whole


def _fills_the_picture(sketch: Sketch) -> bool:
    return (
        sketch.is_clear
        and not has_ring(sketch.walls)
        and sketch.area > 0.9 * sketch.inks.picture.width * sketch.inks.picture.height
    )


def _choose_inks(palette: Palette) -> list[Sketch]:
    """Walls are the darker ink, unless the picture shows that they are the lighter, or leaves it open."""
    unsure: list[Sketch] = []
    for number, (dark_walls, light_walls) in enumerate(palette.pairs()):
        if number == 0 and palette.main[0] == dark_walls.wall and 3 * palette.shares[0][0] > 2:
            light = _best_sketch(light_walls, palette)  # the picture is mostly dark, so these are the likelier
            if light and light.lattice.has_thin_walls and _is_sure(light):
                return [light]
        dark = _best_sketch(dark_walls, palette)
        if dark and _is_sure(dark) and not dark.lattice.has_thin_ways and (number == 0 or _is_typical(dark)):
            return [dark]
        found = [sketch for sketch in (dark, _best_sketch(light_walls, palette)) if sketch]
        closed = [sketch for sketch in found if sketch.is_closed]
        closed = [sketch for sketch in closed if sketch.lattice.has_thin_walls] or closed
        closed = [sketch for sketch in closed if has_posts(sketch.walls)] or closed
        closed = [sketch for sketch in closed if has_posts(sketch.walls) and count_gaps(sketch.walls) == 2] or closed
        if any(sketch.is_clear and (number == 0 or _is_typical(sketch)) for sketch in closed):
            return closed
        if number == 0:
            unsure = closed or ([] if not dark else [dark] if dark.lattice.has_thin_walls else found)
            if dark and _fills_the_picture(dark) and _has_ends(dark):
                break
    return unsure


def _best_sketch(inks: Inks, palette: Palette) -> Sketch | None:
    """One with an outer wall, if there is any; of those, the one that explains the most of the picture."""
    sketches = []
    for sketch in _sketches(inks, palette):
        if sketch.is_clear and sketch.is_closed and not _runs_on(sketch):
            return sketch
        sketches.append(sketch)
    sketches = [sketch for sketch in sketches if sketch.is_closed] or sketches
    largest = max((sketch.area for sketch in sketches), default=0)
    sketches = [sketch for sketch in sketches if sketch.area > 0.93 * largest]
    return min(sketches, key=lambda sketch: count(sketch.unclear), default=None)


def _runs_on(sketch: Sketch) -> bool:
    """Whether there is ink of any kind well outside it, which may be more of the maze."""
    inks, margin = sketch.inks, sketch.lattice.across.pitch / 4
    if area(sketch.lattice.box) == inks.picture.width * inks.picture.height:
        return False
    box = outer_box(inks.everything) or sketch.lattice.box
    return any(abs(one - other) > margin for one, other in zip(box, sketch.lattice.box, strict=True))


def _sketches(inks: Inks, palette: Palette) -> Iterator[Sketch]:
    for walls in inks.wall_masks():
        if not (box := outer_box(walls)):
            continue
        sketch = _on_a_grid(inks, walls, box, palette)
        if not sketch and _has_a_pixel_a_tile(inks, walls, box, palette):
            sketch = Sketch(inks, Lattice.of_pixels(box))
        for inner in inner_boxes(walls):
            if sketch and sketch.is_closed and not _is_mere_frame(walls, sketch, inner):
                continue
            part = _on_a_grid(inks, walls, inner, palette) if inner != box else None
            if part and part.is_closed and min(part.size) >= LEAST_PART:
                sketch = part
        if not sketch and (inner_box := floor_box(walls)):
            part = _on_a_grid(inks, walls, inner_box, palette)
            sketch = part if part and min(part.size) >= LEAST_PART else None
        if sketch:
            yield sketch
            if area(box) < walls.width * walls.height and not sketch.is_closed:
                yield from filter(None, [_to_the_edges(sketch, walls, palette)])


def _is_mere_frame(walls: Mask, sketch: Sketch, inner: Box) -> bool:
    """Whether most of its ink is in `inner`, which stands well clear of its outer wall."""
    box, pitch = sketch.lattice.box, sketch.lattice.across.pitch
    room = max(abs(one - other) for one, other in zip(box, inner, strict=True))
    return room > 2.5 * pitch and 2 * count(walls.crop(inner)) > count(walls.crop(box))


def _on_a_grid(inks: Inks, walls: Mask, box: Box, palette: Palette) -> Sketch | None:
    for lattice in guess_lattices(walls, box, palette.is_crisp):
        if lattice.size == (box[2] - box[0], box[3] - box[1]) and not _has_a_pixel_a_tile(inks, walls, box, palette):
            continue
        if not _is_main_part(lattice.box, palette):
            continue
        sketch = Sketch(inks, lattice)
        if sketch.is_rough or min(sketch.size) < 3 or sum(sketch.size) < 8:
            continue
        is_whole_pixels = lattice.is_exact and len({end - first for first, end in lattice.across.strips}) == 1
        if not (is_whole_pixels or lattice.has_thin_walls or lattice.across.pitch >= 8 or _is_fine(sketch.walls)):
            continue  # so fine a grid fits any drawing
        if sketch.lattice.has_thin_ways and count_gaps(sketch.walls) != 2:
            continue  # these are the cells of a maze with thin walls in the other ink
        if (sketch.is_clear and sketch.is_closed) or lattice.is_exact or is_square(walls.crop(box)):
            return sketch
    return None


def _is_main_part(box: Box, palette: Palette) -> bool:
    """Any scrap of a picture may fit some grid. The maze has much of the picture's detail."""
    whole = palette.picture.width * palette.picture.height
    return 2 * area(box) > whole or 8 * count(palette.detail.crop(box)) > count(palette.detail)


def _to_the_edges(sketch: Sketch, walls: Mask, palette: Palette) -> Sketch | None:
    """With no outer wall, open ground at the edge of the picture is no margin, if whole tiles fill it."""
    whole = (0, 0, *walls.size)
    if sketch.lattice.across.pitch <= 2 and max(walls.size) <= SMALL:
        return Sketch(sketch.inks, Lattice.of_pixels(whole))
    wider = _on_a_grid(sketch.inks, walls, whole, palette)
    if not wider or wider.lattice.has_thin_walls:
        return None
    widths = [end - first for axis in (wider.lattice.across, wider.lattice.down) for first, end in axis.strips]
    return wider if max(widths) < 1.3 * min(widths) else None


def _has_a_pixel_a_tile(inks: Inks, walls: Mask, box: Box, palette: Palette) -> bool:
    """Any picture fits that grid, so it takes other evidence: sharp pixels, and walls and ways that are narrow."""
    if inks.is_blurred() and not palette.is_crisp:
        return False
    return max(walls.size) <= SMALL or (_is_fine(walls.crop(box)) and not palette.is_photograph())


def _is_fine(walls: Mask) -> bool:
    left, top = max(0, walls.width // 2 - 200), max(0, walls.height // 2 - 200)
    middle = walls.crop((left, top, min(walls.width, left + 400), min(walls.height, top + 400)))
    inks = middle, ImageChops.invert(middle)
    return all(3 * ink.filter(ImageFilter.MaxFilter(3)).histogram()[0] <= ink.histogram()[0] for ink in inks)


def why_unread(palette: Palette) -> str:
    """Names a cause only if the picture shows it."""
    inks = next(palette.pairs())[0]
    box = outer_box(inks.faint) or (0, 0, *inks.picture.size)
    walls = inks.faint.crop(box)
    is_on_lines = any(is_square(each.faint) and not _is_fine(each.solid) for each, _light in palette.pairs())
    if not is_on_lines and palette.is_photograph() and not _is_fine(inks.solid.crop(box)):
        return _("this looks like a photograph; Clew reads flat drawings of a grid maze, in two main colours")
    if max(walls.size) <= SMALL or _is_fine(inks.solid.crop(box)):
        return _("this picture is too small or too blurred to tell its walls apart; use a larger or sharper copy")
    if not is_on_lines:
        return _("the walls in this picture are not on a square grid; Clew cannot read a round or slanted maze")
    return _("Clew finds no even grid that explains this picture; if it shows more than the maze, crop it to the maze")
