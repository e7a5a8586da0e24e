"""Reading the tiles on a guessed grid, and testing the guess by laying the reading back over the picture.

Every wall must have ink under it. All other ink in the maze must be a grid line, a label, a mark or a route.
A tile that fails is *unclear*.
"""

from collections import defaultdict
from itertools import accumulate, islice
from math import prod

from PIL import Image, ImageChops, ImageOps

from game.formats.pictures.colours import ColourMark, Paint, as_marks, group_by_colour, patches
from game.formats.pictures.grid_lines import without_grid_lines
from game.formats.pictures.inks import Colour, Inks
from game.formats.pictures.lattice import Lattice
from game.formats.pictures.masks import (
    Mask,
    area,
    between,
    both,
    cells_of,
    count,
    either,
    every_other,
    without,
)
from game.formats.pictures.shapes import count_gaps, has_posts, is_closed
from game.maze.level import Cell

# These are shares of a tile's area, out of 255.
FULL = 180
TRACE = 10
SPECK = 5

LEAST_RIDGE = 26  # how far a line's colour must be from that of the cells beside it, to be a wall
MOST_LABELS = 3000
MOST_PAINTED = 200_000  # tiles in other colours that are worth looking at one by one


class Sketch:
    """One reading of a picture. Its masks have one pixel a tile."""

    def __init__(self, inks: Inks, lattice: Lattice) -> None:
        self.inks = inks
        self.lattice = lattice = without_grid_lines(inks, lattice)
        self.size = lattice.size
        self._blank = Image.new("L", self.size)
        self._solid = lattice.means(inks.solid)
        self._coloured = lattice.means(inks.coloured) if inks.coloured else self._blank
        self._colours = lattice.means(inks.picture)
        self.walls = between(self._solid, 128)
        self.unclear = self._blank
        self.marks: list[ColourMark] = []
        # Whether so much is unclear that the grid itself must be wrong.
        self.is_rough = lattice.is_exact and bool(
            without(between(self._solid, 1, 254), between(self._coloured, 1)).getbbox()
        )
        if self.is_rough:
            return
        if lattice.has_thin_walls:
            self._read_lines()
            self._close_cut_sides()
        else:
            self._read_blocks()
        self.is_rough |= (
            4 * count(self.unclear) > prod(self.size) or not 0.02 < count(self.walls) / prod(self.size) < 0.9
        )

    @property
    def is_clear(self) -> bool:
        return not self.unclear.getbbox()

    @property
    def is_closed(self) -> bool:
        return is_closed(either(self.walls, self.unclear))

    @property
    def area(self) -> int:
        """The area in pixels."""
        return area(self.lattice.box)

    def _close_cut_sides(self) -> None:
        """Programs often draw an outer wall just off the edge of the picture."""
        (cols, rows), lattice, picture = self.size, self.lattice, self.inks.picture
        first_col, first_row = lattice.across.first_wall, lattice.down.first_wall
        is_cell = first_col, first_row, (cols + first_col + 1) % 2, (rows + first_row + 1) % 2
        room = *lattice.box[:2], picture.width - lattice.box[2], picture.height - lattice.box[3]
        left, top, right, bottom = (
            int(cell and 3 * spare < lattice.across.pitch) for cell, spare in zip(is_cell, room, strict=True)
        )
        self.walls = ImageOps.expand(self.walls, (left, top, right, bottom), 255)
        self.unclear = ImageOps.expand(self.unclear, (left, top, right, bottom))
        self.marks = [
            ColourMark(mark.redness, [(row + top, col + left) for row, col in mark.cells]) for mark in self.marks
        ]
        self.size = self.walls.size

    def _lattice_points(self, row: int, col: int) -> Mask:
        """(0, 0) gives the corners where thin walls meet, and (1, 1) the cells between them."""
        first_row, first_col = self.lattice.down.first_wall, self.lattice.across.first_wall
        return every_other(self.size, (first_row + row) % 2, (first_col + col) % 2)

    def _read_lines(self) -> None:
        posts, cells = self._lattice_points(0, 0), self._lattice_points(1, 1)
        sides = ImageChops.invert(either(posts, cells))
        ridges = self._ridges()
        # Faint lines that run through the open sides too are a grid, and a wall must stand out from that.
        others = list(accumulate(ridges.histogram(without(sides, self.walls))))
        grid = next(ridge for ridge, total in enumerate(others) if 4 * total >= others[-1])
        least = max(LEAST_RIDGE * min(1, self.inks.contrast / 250), 2.5 * grid)
        inked = ImageChops.add(self.lattice.means(self.inks.faint), self._coloured)
        drawn = either(between(self._solid, FULL), both(between(ridges, 1.4 * least), between(inked, FULL)))
        empty = both(between(self._solid, 0, 60), between(ridges, 0, least))
        crossed = both(between(self._solid, 0, 60), both(between(self._coloured, TRACE, 128), between(inked, 0, 100)))
        self.walls = either(posts, either(both(cells, self.walls), both(sides, drawn)))
        self.unclear = without(sides, either(drawn, either(empty, crossed)))
        self._check_tiles(cells)
        paints = self._paints(ImageChops.invert(self.walls), cells)
        marks = [as_marks(paint, self.size) for paint in paints]
        # JPEG leaves specks of colour beside walls and routes. A speck is a mark only where nothing else can be an end.
        has_gaps = count_gaps(self.walls) == 2
        is_alone = all(marks) and not has_gaps
        places = between(self._coloured, 128 if has_gaps and not self.inks.is_crisp else 64)
        if is_alone or self.inks.is_crisp:
            places = either(places, cells)
        self.marks = [
            mark for each in marks for mark in each if any(places.getpixel(cell[::-1]) for cell in mark.cells)
        ]
        closed_in = both(cells, ImageChops.invert(self.walls))
        for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            closed_in = both(closed_in, ImageChops.offset(self.walls, *step))
        self.is_rough |= 3 * count(closed_in) > count(cells) or 16 * count(self.unclear) > count(sides)

    def _ridges(self) -> Image.Image:
        """For each side of a cell, how much its colour differs from the floor and from the two cells beside it."""
        colours = self._colours.convert("RGB")
        floor = Image.new("RGB", self.size, tuple(round(part) for part in self.inks.floor))

        def distance(other: Image.Image) -> Image.Image:
            red, green, blue = ImageChops.difference(colours, other).split()
            return either(red, either(green, blue))

        def neighbours(step: tuple[int, int]) -> Image.Image:
            shifted = floor.copy()
            shifted.paste(colours, step)
            return shifted

        level, upright = (
            both(distance(neighbours((x, y))), distance(neighbours((-x, -y)))) for x, y in ((0, 1), (1, 0))
        )
        return both(distance(floor), Image.composite(level, upright, self._lattice_points(0, 1)))

    def _read_blocks(self) -> None:
        everywhere = ImageChops.invert(self._blank)
        if not self.lattice.is_exact:
            self._check_tiles(everywhere)
        if self.is_rough:
            return
        paints = self._paints(everywhere, everywhere)
        marks = [as_marks(paint, self.size) for paint in paints]
        self.marks = [mark for each in marks for mark in each]
        painted = {cell for paint in paints for cell in paint.cells}
        if not painted:
            return
        self._set(self.walls, painted, 0)
        covered = ImageChops.invert(between(self._coloured, SPECK, 127)).tobytes()  # more than a fringe or a line
        routes: set[Cell] | None = None
        for paint in [paint for paint, each in zip(paints, marks, strict=True) if not each]:
            filled = {(row, col) for row, col in paint.cells if covered[row * self.size[0] + col]}
            is_wall = self._is_wall(filled)
            if is_wall:
                self._set(self.walls, filled, 255)
            elif is_wall is None:
                routes = self._routes(painted) if routes is None else routes
                self.unclear = self.unclear.copy()
                is_on_posts = has_posts(self.walls) and any(row % 2 == 0 == col % 2 for row, col in paint.cells)
                self._set(self.unclear, paint.cells if is_on_posts else paint.cells - routes, 255)

    def _is_wall(self, cells: set[Cell]) -> bool | None:
        """Whether the cells of one colour are walls, or None if that is unclear.

        Their position decides: most mazes have wall at each corner of a cell, and floor in each cell.
        """
        with_it = self.walls.copy()
        self._set(with_it, cells, 255)
        as_wall, as_floor = has_posts(with_it), has_posts(self.walls)
        if as_wall != as_floor:
            return as_wall
        return True if is_closed(with_it) and not is_closed(self.walls) else None

    def _routes(self, painted: set[Cell]) -> set[Cell]:
        """Returns the painted tiles that are connected to the ends. An end is a mark, or else a tile at the edge."""
        cols, rows = self.size
        marked = {cell for mark in self.marks for cell in mark.cells}
        ends = marked or {(row, col) for row, col in painted if row in (0, rows - 1) or col in (0, cols - 1)}
        return {cell for patch in patches(painted) if len(ends.intersection(patch)) > 1 for cell in patch}

    @staticmethod
    def _set(mask: Mask, cells: set[Cell], value: int) -> None:
        pixels = mask.load()
        assert pixels is not None
        for row, col in cells:
            pixels[col, row] = value

    def _paints(self, tiles: Mask, whole_tiles: Mask) -> list[Paint]:
        """Groups the `tiles` that have a third colour. In `whole_tiles`, a shade between the two inks also counts."""
        shaded = both(whole_tiles, between(self.inks.strength(self._colours), 70, 185))
        if shaded.getbbox():
            shaded = both(shaded, between(self.lattice.means(self.inks.faint), 245))
            shaded = without(shaded, between(self._solid, 25, 230))
        tinted = without(both(tiles, between(self._coloured, SPECK)), self.walls) if self.inks.coloured else self._blank
        painted = either(shaded, tinted)
        if not painted.getbbox():
            return []
        if count(painted) > MOST_PAINTED:
            self.unclear = either(self.unclear, painted)
            return []
        means, shares = self._colours.convert("RGB").tobytes(), either(shaded, self._coloured).tobytes()
        found: dict[tuple[bytes, int], list[Cell]] = defaultdict(list)
        for row, col in cells_of(painted):
            at = row * self.size[0] + col
            found[means[3 * at : 3 * at + 3], shares[at]].append((row, col))
        colours: dict[Colour, list[Cell]] = defaultdict(list)
        for (mean, share), cells in found.items():  # a dot's colour is its tile's, without the floor around it
            parts = (floor + (part - floor) * 255 / share for part, floor in zip(mean, self.inks.floor, strict=True))
            colours[tuple(min(255, max(0, part)) // 16 * 16 for part in parts)] += cells
        return group_by_colour(colours)

    def _check_tiles(self, tiles: Mask) -> None:
        """Marks tiles that mix the inks as unclear. A label is allowed, but ink across a whole tile may be a wall."""
        plain = without(tiles, between(self._coloured, TRACE))
        faint = self.lattice.means(self.inks.faint)
        mixed = both(plain, between(self._solid, 100, FULL))
        spotted = without(without(both(plain, between(faint, TRACE, 244)), self.walls), mixed)
        across, down = self.lattice.cores()
        barred = set()
        for row, col in islice(cells_of(spotted), MOST_LABELS):
            (left, right), (top, bottom) = across[col], down[row]
            ink = self.inks.faint.crop((left, top, right, bottom))
            middle = ink.crop(
                (ink.width // 4, ink.height // 4, ink.width - ink.width // 4, ink.height - ink.height // 4)
            )
            if middle.getbbox() and any(all(line) for line in ink.getprojection()):
                barred.add((row, col))
        self._set(mixed, barred, 255)
        self.unclear = either(self.unclear, mixed)
        self.is_rough |= count(spotted) > MOST_LABELS or count(mixed) > max(2, count(tiles) / 25)
