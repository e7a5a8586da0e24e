"""The system's text input.

It is on only while a field has focus. Otherwise an input method would treat the keys WASD as the start of a word.
"""

import pygame
from pygame import Rect

from game.view.panels.dialogs import Field


class TextInput:
    def __init__(self) -> None:
        self._field: Field | None = None
        self._place: Rect | None = None
        pygame.key.stop_text_input()

    @property
    def is_composing(self) -> bool:
        """While an input method is building a word, Enter, Esc and the arrows belong to it."""
        return bool(self._field and self._field.composing)

    def compose(self, text: str) -> None:
        if self._field:
            self._field.composing = text

    def follow(self, field: Field | None) -> None:
        """`field` is the one that has focus."""
        if field is self._field:
            return
        if field is None or self.is_composing:  # stopping drops a word that was left unfinished
            pygame.key.stop_text_input()
        if field:
            pygame.key.start_text_input()
        self.compose("")
        self._field, self._place = field, None

    def place(self, caret: Rect | None, density: float) -> None:
        """An input method lists its candidates beside the caret."""
        if self._field and caret and caret != self._place:
            self._place = caret
            pygame.key.set_text_input_rect(Rect([round(pixels / density) for pixels in caret]))
