"""The mouse on the cards: a click opens, a right click opens a menu, and a drag reorders or changes pack."""

from math import dist

from pygame import BUTTON_LEFT, BUTTON_RIGHT, Rect

from game.screens.core.opened_level import Source
from game.screens.core.screen import MouseHandler, Position
from game.screens.picker.arranger import Arranger
from game.screens.picker.protocol import Picker
from game.text import _
from game.view.painter import Painter
from game.view.panels import shelf

SLACK = 10  # points that the pointer may wander during a click
EDGE = 0.07  # of a list's height: the band at each end that scrolls it during a drag
SCROLL_SPEED = 4  # rows a second


class PickerPointer(MouseHandler):
    def __init__(self, picker: Picker, arranger: Arranger) -> None:
        self._picker, self._arranger = picker, arranger
        self._held: int | None = None  # the index of the card
        self._start = self._position = 0, 0
        self.is_dragging = False

    @property
    def target_pack(self) -> int | None:
        """The other pack that the card is over, if that one can take it."""
        picker = self._picker
        index = picker.sidebar.pack_at(self._position) if self.is_dragging else None
        if index is None or picker.packs[index] is picker.pack or not picker.packs[index].is_editable:
            return None
        return index

    @property
    def target_place(self) -> int | None:
        picker, grid = self._picker, self._picker.grid
        if not (self.is_dragging and grid and picker.pack.is_editable) or self._position[0] < grid.rect.left:
            return None
        return min(grid.index_near(self._position, picker.scroll), len(picker.pack.sources) - 1)

    def as_dragged(self) -> list[Source]:
        """The levels as they would lie if the card were let go now."""
        sources = self._picker.pack.sources
        if self._held is not None and (place := self.target_place) is not None:
            sources = list(sources)
            sources.insert(place, sources.pop(self._held))
        return sources

    def mouse_down(self, position: Position, button: int) -> None:
        picker, grid = self._picker, self._picker.grid
        self.let_go()
        if not (grid and grid.rect.collidepoint(position)):
            return
        index = grid.index_near(position, picker.scroll)
        is_on_card = index < len(picker.pack.sources) and grid.place(index, picker.scroll).collidepoint(position)
        if button == BUTTON_RIGHT:
            picker.show_menu(index if is_on_card else None, position)
        elif button == BUTTON_LEFT and is_on_card:
            picker.chosen = self._held = index
            self._start = self._position = position

    def mouse_move(self, position: Position) -> None:
        self._position = position
        self.is_dragging |= self._held is not None and dist(self._start, position) > SLACK * self._picker.app.density

    def mouse_up(self, position: Position, button: int) -> None:
        picker, held, was_dragging = self._picker, self._held, self.is_dragging
        pack, place = self.target_pack, self.target_place
        self.let_go()
        if held is None or button != BUTTON_LEFT:
            return
        picker.chosen = held
        if not was_dragging:
            picker.use_chosen()
        elif pack is not None:
            send = self._arranger.move_to if picker.pack.is_editable else self._arranger.copy_to
            send(picker.packs[pack].folder)
        elif place is not None:
            self._arranger.reorder(place)

    def let_go(self) -> None:
        self._held, self.is_dragging = None, False

    def wheel(self, position: Position, amount: float) -> None:
        if self._picker.sidebar.rect.collidepoint(position):
            self._picker.sidebar.scroll(amount)
        else:
            self._picker.scroll -= amount / 2

    def update(self, seconds: float) -> bool:
        """True if a list has scrolled."""
        picker, grid = self._picker, self._picker.grid
        if not (self.is_dragging and grid):
            return False
        packs, cards = self._pull(picker.sidebar.rect), self._pull(grid.rect)
        picker.sidebar.scroll(-packs * SCROLL_SPEED * seconds)
        picker.scroll = grid.limited(picker.scroll + cards * SCROLL_SPEED * seconds)
        return bool(packs or cards)

    def _pull(self, rect: Rect) -> int:
        """-1 near the top of a list, 1 near its bottom, and otherwise 0."""
        x, y = self._position
        if not rect.left <= x < rect.right:
            return 0
        return (y > rect.bottom - EDGE * rect.h) - (y < rect.top + EDGE * rect.h)

    def draw(self, painter: Painter) -> None:
        picker = self._picker
        if self._held is None or not self.is_dragging:
            return
        caption = _("Drag it to a pack") if picker.pack.is_editable else _("Drag it to your pack")
        if (pack := self.target_pack) is not None:
            painter.box(picker.sidebar.place_of(pack), None, 8, painter.theme.accent, 2)
            caption = _("Move it here") if picker.pack.is_editable else _("Copy it here")
        elif (place := self.target_place) is not None:
            caption = _("{number:,} of {total:,}", number=place + 1, total=len(picker.pack.sources))
        shelf.draw_carried(painter, self._position, picker.cards.get(picker.pack.sources[self._held]), caption)
