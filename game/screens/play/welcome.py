"""What the first level tells a new player: what Clew is, the keys, and why the thread winds back."""

from game.maze.directions import JUMP
from game.maze.moves import Move
from game.play.campaign import campaign_paths
from game.play.walk import Walk
from game.screens.core.opened_level import OpenedLevel
from game.text import _

FIRST_WATCH_SPEED = 5  # steps a second, which is slow enough to see each retreat


def is_first_level(opened: OpenedLevel) -> bool:
    return not opened.is_trial and opened.path == campaign_paths()[0]


def what_clew_is() -> str:
    return _("Clew is a maze game in which your thread is a stack.")


def coaching(walk: Walk, uses_gamepad: bool) -> str:
    ways = sum(isinstance(walk.rules.attempt(walk.state, direction), Move) for direction in range(JUMP))
    laid = len(walk.thread.states) - 1
    if laid and ways == 1:
        return _("This is a dead end. Walk back, and see the thread wind in.")
    if laid < walk.moves:
        return _("The thread winds back when you retrace it, as a stack pops. Try another way.")
    if uses_gamepad:
        return _("Walk to the exit with the d-pad or the left stick.")
    return _("Walk to the exit with the arrow keys or WASD, or click a cell.")


def invitation() -> str:
    return _("Now watch a stack do the same: it pushes each step, and pops at a dead end.")
