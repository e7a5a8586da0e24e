"""What the line under the board tells a player: its text, and its tone."""

from game.maze.directions import JUMP, NAMES, WAIT
from game.maze.states import coins_held
from game.maze.tiles import EXIT
from game.play.hints import Hint
from game.play.walk import Walk
from game.text import _, ngettext

Message = tuple[str, str]


def after_move(walk: Walk, uses_gamepad: bool) -> Message | None:
    if walk.catch and uses_gamepad:
        return _("The Minotaur caught you. Undo that move."), "bad"
    if walk.catch:
        return _("The Minotaur caught you. Undo that move with U, or with a click."), "bad"
    if walk.rules.tile(walk.state) == EXIT and not walk.won:
        left = len(walk.rules.coins) - coins_held(walk.held)
        return _("The exit opens once you hold every coin: {left} to go.", left=left), ""
    return None


def hint_message(hint: Hint, walk: Walk, uses_gamepad: bool) -> Message:
    if hint.undos:
        return ngettext(
            "There is no way out from here. Undo {count:,} move.",
            "There is no way out from here. Undo {count:,} moves.",
            hint.undos,
        ), "bad"
    if hint.gave_up:
        return _("There are too many ways to try from here, so there is no hint."), ""
    if hint.direction is None:
        return _("No good move is left: there is no route from here."), "bad"
    if hint.direction in (WAIT, JUMP) and uses_gamepad:  # the key bar has its button
        return _("Wait a turn.") if hint.direction == WAIT else _("Jump through the portal."), "good"
    if hint.direction == WAIT:
        return _("Wait: press Shift+Space.") if walk.is_on_portal else _("Wait: press Space."), "good"
    if hint.direction == JUMP:
        return _("Jump: press Space."), "good"
    return _("Go {direction}.", direction=_(NAMES[hint.direction])), "good"
