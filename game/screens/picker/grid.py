"""Where the cards lie."""

from pygame import Rect

from game.view.painter import Painter, take
from game.view.panels import shelf


class CardGrid:
    def __init__(self, painter: Painter, rect: Rect, count: int) -> None:
        self.gap = painter.px(shelf.GAP)
        self.rect = rect.copy()
        self.scrollbar = take(self.rect, "right", painter.px(6), painter.px(5))
        self.columns, self._across, self._down = shelf.card_layout(painter, self.rect.w)
        self.rows = -(-count // self.columns)
        self.rows_shown = (self.rect.h + self.gap) / self._down

    def place(self, index: int, scroll: float) -> Rect:
        """`scroll` is in rows of cards."""
        row, column = divmod(index, self.columns)
        corner = self.rect.x + column * self._across, self.rect.y + round((row - scroll) * self._down)
        return Rect(corner, (self._across - self.gap, self._down - self.gap))

    def index_near(self, position: tuple[int, int], scroll: float) -> int:
        """The index of the card that is nearest to the position. It may be past the last card."""
        column = max(0, min((position[0] - self.rect.x + self.gap // 2) // self._across, self.columns - 1))
        y = max(self.rect.top, min(position[1], self.rect.bottom))
        return int((y - self.rect.y + self.gap // 2) / self._down + scroll) * self.columns + column

    def in_view(self, scroll: float) -> slice:
        return slice(int(scroll) * self.columns, (int(scroll + self.rows_shown) + 1) * self.columns)

    def scroll_to_show(self, index: int, scroll: float) -> float:
        row = index // self.columns
        return max(min(scroll, row), row + 1 - self.rows_shown)

    def limited(self, scroll: float) -> float:
        return max(0, min(scroll, self.rows - self.rows_shown))

    def scroll_at(self, y: int) -> float:
        """The scroll position when the scrollbar is dragged to `y`."""
        return (y - self.scrollbar.y) / self.scrollbar.h * self.rows - self.rows_shown / 2
