"""Commands that mean the same on every screen and device. The keyboard also has held keys and key combinations."""

from collections.abc import Callable
from functools import partial

from game.maze.directions import DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT, STRAIGHT, UP, UP_LEFT, UP_RIGHT
from game.view.widgets import Action

MOVE_COMMANDS = {
    UP: "move_up",
    DOWN: "move_down",
    LEFT: "move_left",
    RIGHT: "move_right",
    UP_RIGHT: "move_up_right",
    DOWN_RIGHT: "move_down_right",
    DOWN_LEFT: "move_down_left",
    UP_LEFT: "move_up_left",
}


def command(name: str, run: Callable[[], object]) -> Action:
    """An action with no key, button or line of help of its own."""
    return Action(name, "", run=run, repeats=True)


def move_commands(move: Callable[[int], object], diagonals: bool = False) -> list[Action]:
    """`move` gets the direction."""
    return [command(name, partial(move, way)) for way, name in MOVE_COMMANDS.items() if diagonals or way in STRAIGHT]
