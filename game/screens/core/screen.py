"""What the game loop asks of a screen, or of a panel that lies over one, and what they may ask of it."""

from __future__ import annotations

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, Protocol, TypeVar

from game.play.own_packs import OwnPacks
from game.play.progress import Progress
from game.play.settings import Settings
from game.screens.core.keys import Key
from game.screens.core.requests import Request
from game.view.painter import Painter
from game.view.panels.dialogs import Field
from game.view.theme import Theme
from game.view.widgets import Action, Layout, Ui

T = TypeVar("T")
Position = tuple[int, int]
HURRY = 0.008  # extra seconds that a frame may take, for work that the user is waiting for


class Host(Protocol):
    """The app as a screen sees it. No other screen can be reached through it."""

    home: Path
    settings: Settings
    progress: Progress
    packs: OwnPacks
    layout: Layout
    notice: str
    uses_gamepad: bool

    @property
    def theme(self) -> Theme: ...

    @property
    def is_calm(self) -> bool: ...

    @property
    def density(self) -> float: ...

    def go(self, request: Request, then: Callable[[Any], object] | None = None, replace: bool = False) -> None:
        """Open a screen over this one, or in its place. If it closes with a result, `then` gets that."""

    def back(self) -> None:
        """Close the screen in front."""

    def back_to(self, kind: type[Request]) -> None:
        """Close screens until the front screen is one that was opened by this kind of request."""

    def leave(self) -> None:
        """Close the screen in front, which may ask first."""

    def show(self, panel: Screen) -> None: ...

    def dismiss(self, panel: Screen) -> None: ...

    def tell(self, text: str) -> None: ...

    def sound(self, name: str) -> None: ...

    def start(self, job: Generator[None, None, T], then: Callable[[T], object]) -> None: ...

    def shared_actions(self) -> list[Action]: ...


class MouseHandler:
    """Gets what the mouse does away from buttons and other hotspots."""

    def mouse_down(self, position: Position, button: int) -> None:
        pass

    def mouse_move(self, position: Position) -> None:
        pass

    def mouse_up(self, position: Position, button: int) -> None:
        pass

    def wheel(self, position: Position, amount: float) -> None:
        pass

    def let_go(self) -> None:
        """Called when the release of any held keys and buttons will not be reported, so treat them as released."""


class Screen(MouseHandler):
    dims = True  # as a panel, whether it darkens what is under it

    def __init__(self, app: Host, mouse: MouseHandler | None = None) -> None:
        """`mouse` is the part that gets the mouse events which the screen does not take itself."""
        self.app = app
        self._mouse = mouse or MouseHandler()

    @property
    def window_title(self) -> str:
        return "Clew"

    @property
    def text_field(self) -> Field | None:
        """The field that typed text goes to, if any."""
        return None

    @property
    def result(self) -> object:
        """The value that is passed, when this screen closes, to the screen that opened it."""
        return None

    def actions(self) -> list[Action]:
        return []

    def lay_out(self, painter: Painter) -> None:
        """Called before `draw`, for state that depends on the window's size or look."""

    def draw(self, ui: Ui) -> None:
        """Changes nothing in the screen or its model."""
        raise NotImplementedError

    def update(self, seconds: float, deadline: float) -> bool:
        """Called each frame while it is in front. True if it needs drawing again."""
        return False

    def update_in_background(self, seconds: float) -> None:
        """Called each frame, even while it is covered."""

    def key_down(self, key: Key) -> bool:
        """True if it has dealt with the key; otherwise its actions get it."""
        return False

    def key_up(self, key: Key) -> None:
        pass

    def typed(self, text: str) -> None:
        pass

    def mouse_down(self, position: Position, button: int) -> None:
        self._mouse.mouse_down(position, button)

    def mouse_move(self, position: Position) -> None:
        self._mouse.mouse_move(position)

    def mouse_up(self, position: Position, button: int) -> None:
        self._mouse.mouse_up(position, button)

    def wheel(self, position: Position, amount: float) -> None:
        self._mouse.wheel(position, amount)

    def let_go(self) -> None:
        self._mouse.let_go()

    def revealed(self) -> None:
        """Called when the screen that covered this one has closed."""

    def reword(self) -> None:
        """Called when the language changes, so that the screen can replace any text that it keeps."""

    def ask_to_close(self, then: Callable[[], object]) -> None:
        then()

    def closed(self) -> None:
        pass
