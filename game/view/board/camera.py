"""Which part of the board is in view, and how large."""

from math import ceil, floor

from pygame import Rect

from game.edit.block import Box
from game.maze.level import Cell
from game.view.board.scene import BoardPoint
from game.view.painter import Point

LARGEST_CELL = 128  # pixels
LONGEST_BOARD = 2**30  # pixels; a Rect holds 32-bit numbers
WHOLE_FROM = 4  # from this size up, a cell is a whole number of pixels, so that all cells look alike
ZOOM_STEP = 1.3


class Camera:
    def __init__(self) -> None:
        self.rect = Rect(0, 0, 1, 1)
        self.rows = self.cols = 1
        self.size = 1.0  # of a cell, in pixels
        self.fitted = True
        self._centre: BoardPoint = (0.5, 0.5)  # in cells from the grid's top left corner

    def frame(self, rect: Rect, rows: int, cols: int) -> None:
        self.rect, self.rows, self.cols = rect, rows, cols
        if self.fitted or self.size <= self.fitting_size:
            self.fit()
        self._keep_in_view()

    @property
    def fitting_size(self) -> float:
        size = min(max(1, self.rect.h) / self.rows, max(1, self.rect.w) / self.cols, LARGEST_CELL)
        return floor(size) if size >= WHOLE_FROM else size

    def fit(self) -> None:
        self.size, self.fitted, self._centre = self.fitting_size, True, (self.rows / 2, self.cols / 2)

    def zoom(self, steps: float, around: Point | None = None) -> None:
        size = self.size * ZOOM_STEP**steps
        self.zoom_to((ceil(size) if steps > 0 else floor(size)) if size >= WHOLE_FROM else size, around)

    def zoom_to(self, size: float, around: Point | None = None) -> None:
        """Zooms so that the part of the board under the pixel `around` does not move."""
        size = min(size, LARGEST_CELL, LONGEST_BOARD // max(self.rows, self.cols))
        if size <= self.fitting_size:
            self.fit()
            return
        x, y = around or self.rect.center
        change = 1 / self.size - 1 / size
        row, col = self._centre
        self._centre = row + (y - self.rect.centery) * change, col + (x - self.rect.centerx) * change
        self.size, self.fitted = size, False
        self._keep_in_view()

    def pan(self, right: float, down: float) -> None:
        """Move the board by that many pixels."""
        self.look_at((self._centre[0] - 0.5 - down / self.size, self._centre[1] - 0.5 - right / self.size))

    def look_at(self, place: BoardPoint) -> None:
        self._centre = place[0] + 0.5, place[1] + 0.5
        self._keep_in_view()

    @property
    def middle(self) -> Rect:
        return self.rect.inflate(-self.rect.w // 2, -self.rect.h // 2)

    def follow(self, place: BoardPoint, eagerness: float = 1.0) -> bool:
        """Move that share of the way to having `place` in the middle half of the view. True if it moved."""
        before, (x, y), middle = self.origin, self.point(place), self.middle
        right, down = min(max(x, middle.left), middle.right) - x, min(max(y, middle.top), middle.bottom) - y
        self.pan(right * eagerness, down * eagerness)
        return self.origin != before

    def _keep_in_view(self) -> None:
        def kept(centre: float, cells: int, pixels: int) -> float:
            half = pixels / self.size / 2
            return cells / 2 if cells <= 2 * half else min(max(centre, half), cells - half)

        self._centre = kept(self._centre[0], self.rows, self.rect.h), kept(self._centre[1], self.cols, self.rect.w)

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at the grid's top left corner."""
        (row, col), (x, y, width, height) = self._centre, self.rect
        return round(x + width / 2 - col * self.size), round(y + height / 2 - row * self.size)

    def point(self, place: BoardPoint) -> Point:
        """The pixel at a cell's centre."""
        x, y = self.origin
        return x + (place[1] + 0.5) * self.size, y + (place[0] + 0.5) * self.size

    def cell_at(self, point: Point) -> Cell:
        x, y = self.origin
        return floor((point[1] - y) / self.size), floor((point[0] - x) / self.size)

    def pixels(self, box: Box) -> Rect:
        x, y = self.origin
        left, top = x + round(box.left * self.size), y + round(box.top * self.size)
        right, bottom = x + round((box.left + box.cols) * self.size), y + round((box.top + box.rows) * self.size)
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    @property
    def visible(self) -> Box:
        corners = self.cell_at(self.rect.topleft), self.cell_at((self.rect.right - 1, self.rect.bottom - 1))
        return Box.spanning(*corners).within(self.rows, self.cols)

    @property
    def shown(self) -> Rect:
        """The pixels that the grid covers."""
        return self.pixels(Box(0, 0, self.rows, self.cols)).clip(self.rect)
