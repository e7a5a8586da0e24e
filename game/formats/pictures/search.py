"""The guesses that are tried on a picture: which colours, which part of it, and which grid. Each gives a `Sketch`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from PIL import ImageChops, ImageFilter

from game.formats.pictures.inks import Inks, PictureColours
from game.formats.pictures.lattice import ROUGH, Lattice, guess_lattices, is_square
from game.formats.pictures.masks import Mask, PixelBox, area, column_means, count, row_means
from game.formats.pictures.regions import SMALL, floor_box, inner_boxes, outer_box, panels
from game.formats.pictures.shapes import count_gaps, has_posts, has_ring
from game.formats.pictures.sketch import Sketch
from game.formats.source import Unreadable
from game.text import _

LARGE = 2_000_000  # pixels
LEAST_PART = 7  # a part of a picture needs this many tiles a side to count as the maze


def _has_ends(sketch: Sketch) -> bool:
    return count_gaps(sketch.walls) == 2 or len(sketch.marks) == 2


def _is_typical(sketch: Sketch) -> bool:
    """Whether the sketch is so like a maze that we can trust it, even if its colours are not the picture's main two."""
    is_inverse = sketch.lattice.has_thin_ways or has_ring(sketch.walls)
    return _has_ends(sketch) and has_posts(sketch.walls) and min(sketch.size) >= LEAST_PART and not is_inverse


def _is_walled_in(sketch: Sketch) -> bool:
    """Whether more than the outer wall shows that the sketch has the right colour as its walls."""
    is_dense = count_gaps(sketch.walls) <= 2 and 3 * count(sketch.walls) < 2 * sketch.size[0] * sketch.size[1]
    return has_posts(sketch.walls) or sketch.lattice.has_thin_walls or is_dense


def _is_sure(sketch: Sketch) -> bool:
    return sketch.is_clear and sketch.is_closed and not has_ring(sketch.walls)


def search(palette: PictureColours) -> list[Sketch]:
    """Looks for the maze in the whole picture. If that shows no complete maze, looks in each panel of the picture."""
    if palette.picture.width * palette.picture.height > LARGE and _is_plainly_off_grid(palette):
        return []  # to try every guess would take long
    whole = _choose_inks(palette)
    # The window's colours may have been taken for the maze's, so a reading is made again in its own box.
    own_boxes = [each.lattice.box for each in whole if each.is_closed and not _covers(each, 0.9)]
    whole = [each for each in whole if {each.inks.wall, each.inks.floor} == set(palette.main[:2])]
    if any(_is_whole_picture(each) for each in whole):
        return whole
    boxes = chain(*(panels(palette.picture, backdrop) for backdrop in palette.main), own_boxes)
    for box in dict.fromkeys(boxes):
        with suppress(Unreadable):  # it may be all one colour
            found = _choose_inks(PictureColours(palette.picture.crop(box))) if _is_main_part(box, palette) else []
            if len(found) == 1 and _is_sure(part := found[0]) and min(part.size) >= LEAST_PART:
                is_most = all(3 * part.area > each.area or not _is_sure(each) for each in whole)
                is_uncut = count_gaps(part.walls) <= 2 and not _is_cut_out(part, box, palette)
                if is_most and is_uncut and (_has_ends(part) or has_posts(part.walls)):
                    return found
    return whole


def _is_whole_picture(sketch: Sketch) -> bool:
    """Whether there is no need to look for a panel. With blur, a whole window can fit a grid by chance."""
    is_sharp_or_marked = sketch.inks.is_crisp or len(sketch.marks) == 2
    return (is_sharp_or_marked and _covers(sketch, 0.9)) or (_covers(sketch, 0.6) and _is_typical(sketch))


def _is_cut_out(part: Sketch, panel: PixelBox, palette: PictureColours) -> bool:
    """Whether walls run on beyond one of its sides, so that the panel is only a piece of the maze."""
    left, top, right, bottom = (edge + panel[at % 2] for at, edge in enumerate(part.lattice.box))
    near, far, detail = 3, 3 + max(4, round(part.lattice.across.pitch / 2)), palette.detail
    beyond = (
        column_means(detail.crop((left - near, top - far, right + near, top - near))),
        column_means(detail.crop((left - near, bottom + near, right + near, bottom + far))),
        row_means(detail.crop((left - far, top - near, left - near, bottom + near))),
        row_means(detail.crop((right + near, top - near, right + far, bottom + near))),
    )
    return any(sum(mean > 200 for mean in side) > 1 for side in beyond)


def _is_plainly_off_grid(palette: PictureColours) -> bool:
    """The middle is looked at first, since that is quick and settles it for most mazes."""
    inks = next(palette.pairs())[0]
    x, y = (side // 2 for side in palette.picture.size)
    middle = palette.picture.crop((max(0, x - 400), max(0, y - 400), min(2 * x, x + 400), min(2 * y, y + 400)))
    walls = Inks(middle, inks.wall, inks.floor, palette.is_crisp).faint
    is_doubtful = len(set(walls.getextrema())) == 1 or not (is_square(walls) or _is_fine(walls))
    return is_doubtful and not is_square(inks.solid) and not _is_fine(inks.solid)


def _covers(sketch: Sketch, share: float) -> bool:
    """Whether the sketch explains at least this share of the picture."""
    width, height = sketch.inks.picture.size
    return sketch.is_clear and not has_ring(sketch.walls) and sketch.area > share * width * height


def _choose_inks(palette: PictureColours) -> list[Sketch]:
    """Takes the darker ink as the walls, unless the picture shows the opposite. If it is unclear, returns both."""
    unsure: list[Sketch] = []
    for number, (dark_walls, light_walls) in enumerate(palette.pairs()):
        if number == 0 and palette.main[0] == dark_walls.wall and 3 * palette.shares[0][0] > 2:
            light = _best_sketch(light_walls, palette)  # the picture is mostly dark, so these are the likelier
            if light and light.lattice.has_thin_walls and _is_sure(light):
                return [light]
        dark = _best_sketch(dark_walls, palette)
        is_main = number == 0 and dark and _covers(dark, 0.6) and not dark.lattice.has_thin_ways
        if dark and _is_sure(dark) and (is_main or _is_typical(dark)):
            return [dark]
        found = [sketch for sketch in (dark, _best_sketch(light_walls, palette)) if sketch]
        closed = [sketch for sketch in found if sketch.is_closed]
        closed = [sketch for sketch in closed if sketch.lattice.has_thin_walls] or closed
        closed = [sketch for sketch in closed if has_posts(sketch.walls)] or closed
        closed = [sketch for sketch in closed if has_posts(sketch.walls) and count_gaps(sketch.walls) == 2] or closed
        if number == 0 and dark and dark not in closed and not any(map(_is_walled_in, closed)):
            closed = []  # open ground with a few obstacles looks closed in its own colour
        if any(sketch.is_clear and (number == 0 or _is_typical(sketch)) for sketch in closed):
            return closed
        if number == 0:
            unsure = closed or ([] if not dark else [dark] if dark.lattice.has_thin_walls else found)
            if dark and _covers(dark, 0.9) and _has_ends(dark):
                break
    return unsure


def _best_sketch(inks: Inks, palette: PictureColours) -> Sketch | None:
    """Prefers a sketch with an outer wall, and then the sketch that explains the most of the picture."""
    sketches: list[Sketch] = []
    for sketch in _sketches(inks, palette):
        if any(each.is_closed and each.area > 0.8 * sketch.area and _is_coarser(each, sketch) for each in sketches):
            continue  # a finer grid explains more of any picture, so that is no evidence for it
        if sketch.is_clear and sketch.is_closed and not _runs_on(sketch):
            return sketch
        if count_gaps(sketch.walls) <= 2 or not _runs_on(sketch):  # else it is a piece of a larger maze
            sketches.append(sketch)
    sketches = [sketch for sketch in sketches if sketch.is_closed] or sketches
    largest = max((sketch.area for sketch in sketches), default=0)
    sketches = [sketch for sketch in sketches if sketch.area > 0.93 * largest]
    return min(sketches, key=lambda sketch: count(sketch.unclear), default=None)


def _is_coarser(one: Sketch, other: Sketch) -> bool:
    return all(1.3 * side < other_side for side, other_side in zip(one.size, other.size, strict=True))


def _runs_on(sketch: Sketch) -> bool:
    """Whether there is any ink well outside the sketch. That ink may be more of the maze."""
    inks, margin = sketch.inks, sketch.lattice.across.pitch / 4
    if area(sketch.lattice.box) == inks.picture.width * inks.picture.height:
        return False
    box = outer_box(inks.everything) or sketch.lattice.box
    return any(abs(one - other) > margin for one, other in zip(box, sketch.lattice.box, strict=True))


def _sketches(inks: Inks, palette: PictureColours) -> Iterator[Sketch]:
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
            has_margin = area(box) < walls.width * walls.height and not sketch.is_closed
            yield (_to_the_edges(sketch, walls, palette) if has_margin else None) or sketch


def _is_mere_frame(walls: Mask, sketch: Sketch, inner: PixelBox) -> bool:
    """Whether the sketch is only a frame: most of its ink is in `inner`, which is far from its outer wall."""
    box, pitch = sketch.lattice.box, sketch.lattice.across.pitch
    room = max(abs(one - other) for one, other in zip(box, inner, strict=True))
    return room > 2.5 * pitch and 2 * count(walls.crop(inner)) > count(walls.crop(box))


def _on_a_grid(inks: Inks, walls: Mask, box: PixelBox, palette: PictureColours) -> Sketch | None:
    for lattice in guess_lattices(walls, box, palette.is_crisp):
        is_pixels = 2 * lattice.size[0] * lattice.size[1] > area(lattice.box)
        if is_pixels and not _has_a_pixel_a_tile(inks, walls, box, palette):
            continue
        if not _is_main_part(lattice.box, palette):
            continue
        sketch = Sketch(inks, lattice)
        if sketch.is_rough or min(sketch.size) < 3 or sum(sketch.size) < 8:
            continue
        is_whole_pixels = lattice.is_exact and len({end - first for first, end in lattice.across.strips}) == 1
        if not (is_whole_pixels or lattice.has_thin_walls or lattice.across.pitch >= 8 or _is_fine(sketch.walls)):
            continue  # so fine a grid fits any drawing
        if _leaves_out_much(sketch.lattice.box, box, palette):
            continue
        if sketch.lattice.has_thin_ways and count_gaps(sketch.walls) != 2:
            return None  # these are the cells of a maze with thin walls in the other ink
        if (sketch.is_clear and sketch.is_closed) or lattice.is_exact or is_square(walls.crop(box)):
            return sketch
    return None


def _is_main_part(box: PixelBox, palette: PictureColours) -> bool:
    """Whether the box is large or has much of the picture's detail. Any small piece may fit some grid by chance."""
    whole = palette.picture.width * palette.picture.height
    return 2 * area(box) > whole or 8 * count(palette.detail.crop(box)) > count(palette.detail)


def _leaves_out_much(part: PixelBox, box: PixelBox, palette: PictureColours) -> bool:
    detail = (count(palette.detail.crop(each)) for each in (part, box))
    return area(part) < 0.8 * area(box) and next(detail) < 0.75 * next(detail)


def _to_the_edges(sketch: Sketch, walls: Mask, palette: PictureColours) -> Sketch | None:
    """Extends a maze with no outer wall to the edges of the picture, if whole tiles fill the margin."""
    whole = (0, 0, *walls.size)
    if sketch.lattice.across.pitch <= 2 and max(walls.size) <= SMALL:
        return Sketch(sketch.inks, Lattice.of_pixels(whole))
    wider = _on_a_grid(sketch.inks, walls, whole, palette)
    if not wider or wider.lattice.has_thin_walls:
        return None
    widths = [end - first for axis in (wider.lattice.across, wider.lattice.down) for first, end in axis.strips]
    return wider if max(widths) < 1.3 * min(widths) else None


def _has_a_pixel_a_tile(inks: Inks, walls: Mask, box: PixelBox, palette: PictureColours) -> bool:
    """Whether each pixel is a tile. Any picture fits such a grid, so this needs sharp pixels and narrow passages."""
    pitches = (lattice.across.pitch for lattice in guess_lattices(walls, box, palette.is_crisp))
    if not palette.is_crisp and (inks.is_blurred() or max(pitches, default=0) >= ROUGH):
        return False
    return max(walls.size) <= SMALL or (_is_fine(walls.crop(box)) and not palette.is_photograph())


def _is_fine(walls: Mask) -> bool:
    left, top = max(0, walls.width // 2 - 200), max(0, walls.height // 2 - 200)
    middle = walls.crop((left, top, min(walls.width, left + 400), min(walls.height, top + 400)))
    inks = middle, ImageChops.invert(middle)
    return all(3 * ink.filter(ImageFilter.MaxFilter(3)).histogram()[0] <= ink.histogram()[0] for ink in inks)


def why_unread(palette: PictureColours) -> str:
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
        return _(
            "the edges in this picture are not on a square grid; Clew cannot read a round, slanted or textured maze"
        )
    return _("Clew finds no even grid that explains this picture; if it shows more than the maze, crop it to the maze")
