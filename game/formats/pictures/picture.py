"""Pictures of a grid maze: one pixel a cell or many, thick or thin walls, a margin, gaps or coloured ends."""

import re
from array import array
from bisect import bisect
from copy import copy
from functools import partial
from statistics import median_low

from PIL import Image, ImageChops, ImageFilter

from game.formats.legends import CLEW
from game.formats.pictures.inks import Inks, find_inks, widened
from game.formats.pictures.lattice import Axis, Lattice, find_lattice
from game.formats.source import Place, Unreadable, check_size, unreadable
from game.formats.table import Maze, Row, Table
from game.maze.level import Cell
from game.text import N_, _

GLYPHS = b"." + b"#" * 255
SMALL = 64  # pixels a side, up to which any picture may have one pixel a cell
SCANS = 25  # lines across the picture that are enough to measure its walls
WHY_SEVERAL = N_("in this picture the walls may be the dark colour or the light one")

Box = tuple[int, int, int, int]


def find_mazes(data: bytes) -> list[Maze]:
    """Walls are the darker ink, unless the picture shows that they are the lighter, or leaves it open."""
    inks = find_inks(data)
    light = ImageChops.invert(inks.dark)
    is_framed_in_dark = _is_inside(light.getbbox(), light.size)
    tables, failures = [], []
    for walls in [inks.dark, light] if is_framed_in_dark or not _is_closed(_border(inks.dark)) else [inks.dark]:
        try:
            tables.append(_table(walls, inks, is_dark=walls is inks.dark))
        except Unreadable as failure:
            failures.append(failure)
    if not tables:
        raise failures[0]
    if len(tables) == 2:
        closed = [table for table in tables if _is_closed([row.cells for row in table.rows])]
        tables = [table for table in closed if _has_posts(table)] or closed or tables
    return [partial(copy, table) for table in tables]


def _is_inside(box: Box | None, size: tuple[int, int]) -> bool:
    return bool(box and min(box[:2]) > 0 and box[2] < size[0] and box[3] < size[1])


def _border(walls: Image.Image) -> list[str]:
    """The top and bottom rows of pixels, and between them just the two ends of each row."""
    walls = walls.crop(_outer_wall(walls))
    width, height = walls.size
    top, bottom, left, right = (
        walls.crop(box).tobytes().translate(GLYPHS).decode()
        for box in ((0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height))
    )
    return [top, *map("".join, zip(left[1:-1], right[1:-1], strict=True)), bottom]


def _is_closed(rows: list[str]) -> bool:
    """Whether the border is nearly all wall, or has just two gaps."""
    border = rows[0] + "".join(row[-1] for row in rows) + rows[-1][::-1] + "".join(row[0] for row in rows[::-1])
    gaps = re.findall(r"\.+", border)
    return 10 * border.count(".") <= len(border) or (len(gaps) <= 2 and 4 * border.count(".") <= len(border))


def _has_posts(table: Table) -> bool:
    """Whether it is like most mazes: wall at each corner of a cell, and floor in each cell."""
    rows = [row.cells for row in table.rows]
    corners, cells = "".join(row[::2] for row in rows[::2]), "".join(row[1::2] for row in rows[1::2])
    return bool(len(rows) % 2 and len(rows[0]) % 2) and 10 * corners.count(".") <= len(corners) and "#" not in cells


def _table(walls: Image.Image, inks: Inks, is_dark: bool) -> Table:
    marks = inks.marks
    if marks:
        walls = ImageChops.subtract(walls, marks)
    box = _outer_wall(walls)
    if marks and min(_run_width(walls.crop(box), b"\xff"), _run_width(walls.crop(box), b"\0") // 2) > 3:
        walls = ImageChops.subtract(walls, widened(marks))
    if max(walls.size) <= SMALL and not _is_closed(_border(walls)):
        box = (0, 0, *walls.size)  # with no outer wall, open ground at the edge is no margin
    walls = walls.crop(box)
    turned = walls.transpose(Image.Transpose.TRANSPOSE)
    cell = min(_run_width(each, ink) for each in (walls, turned) for ink in (b"\0", b"\xff"))
    across, down = (find_lattice(_axis(each), _run_width(each, b"\xff"), cell) for each in (walls, turned))
    if len(across.samples) == walls.width or len(down.samples) == walls.height:
        across, down = Lattice(list(range(walls.width))), Lattice(list(range(walls.height)))
        _refuse_off_grid(walls)
    check_size(len(down.samples), len(across.samples))
    rows = _sampled(turned, across, down)
    table = Table([], "picture", CLEW, why_several=WHY_SEVERAL)
    note = (
        N_("a picture of {rows}x{cols} tiles") if is_dark else N_("a picture of {rows}x{cols} tiles, with light walls")
    )
    table.notes.append(_(note, rows=len(rows), cols=len(rows[0])))
    if marks:
        _mark_ends(rows, _find_marks(marks, inks.picture, box, across, down))
    table.rows = [Row(row.decode(), partial(_place, at)) for at, row in enumerate(rows)]
    return table


def _place(row: int, index: int) -> Place:
    return row + 1, index + 1


def _shares(image: Image.Image) -> list[float]:
    """For each column, the share of it that is set."""
    return list(array("f", image.convert("F").resize((image.width, 1), Image.Resampling.BOX).tobytes()))


def _outer_wall(walls: Image.Image) -> Box:
    """Without the margin, and without a caption or an arrow that stands apart in it."""
    box = walls.getbbox()
    if not box:
        raise unreadable(_("this picture is all one colour, or nearly"))
    if max(walls.size) <= SMALL:
        return box
    top, bottom = _longest_run(walls.getprojection()[1])
    left, right = _longest_run(walls.crop((0, top, walls.width, bottom)).getprojection()[0])
    inner = walls.crop((left, top, right, bottom)).getbbox() or box
    is_most = 2 * (right - left) * (bottom - top) > (box[2] - box[0]) * (box[3] - box[1])
    return (left, top + inner[1], right, top + inner[3]) if is_most else box


def _longest_run(has_wall: list[int]) -> tuple[int, int]:
    return max(re.finditer(b"\x01+", bytes(has_wall)), key=lambda run: len(run[0])).span()


def _run_width(walls: Image.Image, ink: bytes) -> int:
    """The usual width, across the picture, of a wall or of a way."""
    ys = {walls.height * (2 * scan + 1) // (2 * SCANS) for scan in range(SCANS)}
    lines = [walls.crop((0, y, walls.width, y + 1)).tobytes() for y in ys]
    widths = sorted(len(run) for line in lines for run in re.findall(ink + b"+", line))
    return median_low(widths[: len(widths) // 2 + 1]) if widths else 1


def _axis(walls: Image.Image) -> Axis:
    return Axis(_shares(walls), _shares(ImageChops.difference(walls, ImageChops.offset(walls, 1, 0))))


def _refuse_off_grid(walls: Image.Image) -> None:
    """At one pixel a cell, walls and ways are narrow. Wide ones that fit no grid are round or slanted."""
    if max(walls.size) <= SMALL:
        return
    left, top = max(0, walls.width // 2 - 200), max(0, walls.height // 2 - 200)
    middle = walls.crop((left, top, min(walls.width, left + 400), min(walls.height, top + 400)))
    inks = middle, ImageChops.invert(middle)
    if any(3 * ink.filter(ImageFilter.MaxFilter(3)).histogram()[0] > ink.histogram()[0] for ink in inks):
        message = _("the walls in this picture are not on a square grid; Clew cannot read a round or slanted maze")
        raise unreadable(message)


def _sampled(turned: Image.Image, across: Lattice, down: Lattice) -> list[bytearray]:
    pixels, height = turned.tobytes(), turned.width
    columns = b"".join(pixels[x * height : (x + 1) * height] for x in across.samples)
    width = len(across.samples)
    lines = Image.frombytes("L", (height, width), columns).transpose(Image.Transpose.TRANSPOSE).tobytes()
    rows = [bytearray(lines[y * width : (y + 1) * width].translate(GLYPHS)) for y in down.samples]
    if across.is_thin and down.is_thin:
        for row in rows[::2]:  # strokes may leave out the corner where they meet
            row[::2] = b"#" * len(row[::2])
    return rows


def _find_marks(
    marks: Image.Image, picture: Image.Image, box: Box, across: Lattice, down: Lattice
) -> list[tuple[float, Cell]]:
    """How red each of two small marks is, and its tile. With more, or a drawn route, there are none."""
    marks = marks.copy()
    reach = max(1, round(2.5 * (box[2] - box[0]) / len(across.samples))) if len(across.samples) < box[2] - box[0] else 0
    found: list[tuple[float, Cell]] = []
    while (rest := marks.getbbox()) and len(found) < 3:
        x, y = marks.crop((0, rest[1], marks.width, rest[1] + 1)).tobytes().index(255), rest[1]
        window = (max(0, x - reach), y, min(marks.width, x + reach + 1), min(marks.height, y + reach + 1))
        left, top, right, bottom = marks.crop(window).getbbox() or (0, 0, 1, 1)
        x, y = window[0] + (left + right) // 2, window[1] + (top + bottom) // 2
        red, green, _blue = picture.crop((x, y, x + 1, y + 1)).tobytes()
        found.append((red - green, (_nearest(down, y - box[1]), _nearest(across, x - box[0]))))
        marks.paste(0, window)
    return found if len(found) == 2 else []


def _nearest(lattice: Lattice, pixel: int) -> int:
    after = min(bisect(lattice.samples, pixel), len(lattice.samples) - 1)
    return min((max(0, after - 1), after), key=lambda at: abs(lattice.samples[at] - pixel))


def _mark_ends(rows: list[bytearray], marks: list[tuple[float, Cell]]) -> None:
    """The redder is the exit. A mark that is on no open tile, such as an arrow in the margin, is passed over."""
    if marks and marks[0][0] > marks[1][0] + 60:
        marks.reverse()
    cells = [cell for _redness, cell in marks]
    if len(set(cells)) == 2 and all(rows[row][col] == ord(".") for row, col in cells):
        for (row, col), glyph in zip(cells, b"SE", strict=True):
            rows[row][col] = glyph
