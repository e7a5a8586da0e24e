"""A maze on a page, in black and white and with little ink."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, ICE, START, WALL
from game.maze.yarn import Yarn, chevrons, curve_of
from game.paper.pages import BLACK, WHITE, PagePoint, Pages
from game.paper.symbols import draw_far_end, draw_symbol

WALL_GREY, GRID_GREY, ROUTE_GREY = 218, 175, 130
SMALLEST_SYMBOL = 1.75  # millimetres
SMALLEST_GRID = 1.75  # millimetres; smaller cells get no grid lines
SMALLEST_YARN = 4  # millimetres; in smaller cells the route is a plain line
AS_BITS = bytes(ord("1") if tile == WALL else ord("0") for tile in range(256))


def has_only_ends(level: Level) -> bool:
    return set(level.kinds) <= {START, EXIT}


class Drawing:
    """Where a maze is only corridors, its walls are lines, as in a puzzle book. Otherwise they are grey cells."""

    def __init__(self, level: Level, as_cells: bool = False) -> None:
        self.level = level
        bits = level.tiles.translate(AS_BITS).decode()
        self._rows = [bits[first : first + level.cols] for first in range(0, len(bits), level.cols)]
        self._cols = [bits[col :: level.cols] for col in range(level.cols)]
        self.as_lines = not as_cells and self._suits_lines()

    def _suits_lines(self) -> bool:
        """Whether walls can be drawn as lines.

        Lines would show false paths through thick walls, between walls that meet only at a corner, and around an open
        edge.
        """
        level = self.level
        edge = level.row(0) + level.row(level.rows - 1) + level.tiles[:: level.cols]
        edge += level.tiles[level.cols - 1 :: level.cols]
        if not has_only_ends(level) or level.moves == 8 or level.has_tight_thread or FLOOR in edge:
            return False
        for upper, lower in pairwise(int(row, 2) for row in self._rows):
            one, other = upper & lower >> 1, upper >> 1 & lower  # the two diagonals of each 2x2 block
            if one & other or one & ~(upper >> 1 | lower) or other & ~(upper | lower >> 1):
                return False
        return min(level.rows, level.cols) >= 3

    def symbol_size(self, side: float) -> float:
        """The size of a symbol. Where walls are lines, a corridor is two cells wide, so symbols can be larger."""
        return side * 1.7 if self.as_lines and side < 6 else side

    def is_far(self, side: float) -> bool:
        """Whether the start and exits are too small to show their letters."""
        return self.symbol_size(side) < SMALLEST_SYMBOL and has_only_ends(self.level)

    def draw(self, pages: Pages, corner: PagePoint, side: float, route: Sequence[Cell] = ()) -> None:
        """`side` is the side of a cell. `route` has every cell that the route passes over."""
        middle = corner[0] + side / 2, corner[1] + side / 2
        if self.as_lines:
            pages.paint(self._wall_lines(), middle, side, BLACK, min(0.7, max(0.18, side / 6)))
        else:
            self._draw_cells(pages, corner, side)
        width = min(2.4, side * 0.8) if self.as_lines or side < SMALLEST_GRID else min(1.5, side * 0.25)
        if side >= SMALLEST_YARN:
            _draw_yarn(pages, route, middle, side, width if self.as_lines else side * 0.18)
        else:
            pages.paint(_route_lines(route), middle, side, ROUTE_GREY, width)  # far wider than a wall's line
        size = self.symbol_size(side)
        if not self.is_far(side):
            marked = [cell for cell in route if self.level.tile(cell) not in (FLOOR, ICE)]  # ice would cut it to bits
            clearings = (f"{col} {row} m {col} {row} l " for row, col in marked)
            pages.paint(clearings, middle, side, WHITE, size * 0.62)  # a glyph on the route can still be read
        draw = draw_far_end if self.is_far(side) else draw_symbol
        for tile in self.level.kinds:
            for row, col in self.level.find(tile):
                draw(pages, tile, (middle[0] + col * side, middle[1] + row * side), size)

    def _wall_lines(self) -> Iterator[str]:
        for row, first, end in _runs(self._rows, "11+"):
            yield f"{first} {row} m {end - 1} {row} l "
        for col, first, end in _runs(self._cols, "11+"):
            yield f"{col} {first} m {col} {end - 1} l "
        for row, col, _end in _runs(self._rows, "(?<!1)1(?!1)"):
            if self._cols[col][max(0, row - 1) : row + 2].count("1") == 1:  # a pillar
                yield f"{col - 0.15} {row - 0.15} .3 .3 re "

    def _draw_cells(self, pages: Pages, corner: PagePoint, side: float) -> None:
        rows, cols = self.level.rows, self.level.cols
        walls = (f"{first} {row} {end - first} 1 re " for row, first, end in _runs(self._rows, "1+"))
        pages.paint(walls, corner, side, WALL_GREY)
        if side >= SMALLEST_GRID:
            grid = [f"0 {row} m {cols} {row} l " for row in range(1, rows)]
            grid += [f"{col} 0 m {col} {rows} l " for col in range(1, cols)]
            pages.paint(grid, corner, side, GRID_GREY, 0.12)
        outline = [f"{first} {row} m {end} {row} l " for row, first, end in _runs(_changes(self._rows), "1+")]
        outline += [f"{col} {first} m {col} {end} l " for col, first, end in _runs(_changes(self._cols), "1+")]
        pages.paint([*outline, f"0 0 {cols} {rows} re "], corner, side, BLACK, min(0.4, max(0.1, side / 14)))


def _runs(lines: Sequence[str], pattern: str) -> Iterator[tuple[int, int, int]]:
    """The line, the start and the end of each match."""
    matches = re.compile(pattern).finditer
    return ((index, match.start(), match.end()) for index, line in enumerate(lines) for match in matches(line))


def _changes(lines: Sequence[str]) -> list[str]:
    """For each line, a 1 where it differs from the line before."""
    return ["", *(f"{int(one, 2) ^ int(other, 2):0{len(one)}b}" for one, other in pairwise(lines))]


def _draw_yarn(pages: Pages, route: Sequence[Cell], middle: PagePoint, side: float, width: float) -> None:
    """A piece that comes back to a cell has a white edge, so it is seen to pass over what lies there."""
    unit, visited = side / 100, set()
    lines: list[str] = []
    heads: list[str] = []

    def paint() -> None:
        pages.paint(lines, middle, unit, ROUTE_GREY, width)
        pages.paint(heads, middle, unit, WHITE, width / 5)
        lines.clear()
        heads.clear()

    for _order, row, col, piece in Yarn(route).passes:
        if curve := curve_of(piece):
            centre = complex(100 * col, 100 * row)
            line = "{} m {} {} {} c ".format(*_places(curve, centre))
            if (row, col) in visited:
                last_line, last_heads = lines[-1:], heads[-2:]  # the white edge has a round end, which cuts into them
                paint()
                pages.paint([line], middle, unit, WHITE, 1.5 * width)
                lines += last_line
                heads += last_heads
            visited.add((row, col))
            lines.append(line)
            heads += ("{} m {} l {} l ".format(*_places(head, centre)) for head in chevrons(curve, 2, width / unit / 2))
    paint()


def _places(points: Sequence[complex], centre: complex) -> list[str]:
    return [f"{(centre + point).real:.0f} {(centre + point).imag:.0f}" for point in points]


def _route_lines(route: Sequence[Cell]) -> Iterator[str]:
    for before, (row, col) in zip([None, *route], route, strict=False):
        is_joined = before and max(abs(before[0] - row), abs(before[1] - col)) <= 1  # not a jump
        yield f"{col} {row} {'l' if is_joined else 'm'} "
