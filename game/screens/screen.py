"""What the game loop asks of a screen, or of a panel that lies over one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.screens.keys import Key
from game.view.panels.dialogs import Field
from game.view.widgets import Action, Ui

if TYPE_CHECKING:
    from game.screens.app import App

Position = tuple[int, int]
HURRY = 0.008  # seconds more of a frame, for work that the user is waiting on


class Screen:
    dims = True  # as a panel, whether it darkens what is under it

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def window_title(self) -> str:
        return "Clew"

    @property
    def text_field(self) -> Field | None:
        """The field that typed text goes to, if any."""
        return None

    def actions(self) -> list[Action]:
        return []

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def update(self, seconds: float, deadline: float) -> bool:
        """Called each frame while it is in front. True if it needs drawing again."""
        return False

    def look_after(self, seconds: float) -> None:
        """Called each frame, even while it is covered."""

    def key_down(self, key: Key) -> bool:
        """True if it has dealt with the key; otherwise its actions get it."""
        return False

    def key_up(self, key: Key) -> None:
        pass

    def typed(self, text: str) -> None:
        pass

    def mouse_down(self, position: Position, button: int) -> None:
        """A press that no button or other spot took."""

    def mouse_move(self, position: Position) -> None:
        pass

    def mouse_up(self, position: Position, button: int) -> None:
        pass

    def wheel(self, position: Position, amount: float) -> None:
        pass

    def let_go(self) -> None:
        """Keys and buttons that are down will not be seen to come up."""

    def revealed(self) -> None:
        """The screen that covered it has gone."""

    def ask_to_close(self, then: Callable[[], object]) -> None:
        then()

    def closed(self) -> None:
        pass
