"""What is around every screen: the header, the key bar, the way back and the window's title."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.screens.core.screen import Host
from game.text import _
from game.view.chrome import draw_frame
from game.view.widgets import Action, Ui, named


def back_action(leave: Callable[[], object]) -> Action:
    return Action("back", _("Back"), ("escape",), leave, icon="back")


def draw_screen_frame(ui: Ui, app: Host, actions: Sequence[Action]) -> tuple[Rect, Rect]:
    """Draws the frame. Returns the free part of the header, and the body."""
    header, body = draw_frame(ui, actions, *named(app.shared_actions(), "help", "settings"))
    ui.buttons(header, [action for action in actions if action.name == "back"])
    return header, body


def title_for(name: str, moves: int | None = None, has_no_route: bool = False) -> str:
    """The window's title. `moves` are those of a finished route."""
    if moves is not None:
        return _("{name} - solved in {moves} moves - Clew", name=name, moves=moves)
    return _("{name} - no route - Clew", name=name) if has_no_route else f"{name} - Clew"
