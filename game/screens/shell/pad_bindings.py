"""What a gamepad's buttons do, and how they are written on screen."""

import re
from collections.abc import Sequence

from game.screens.core.keys import ARROWS
from game.text import _, pgettext
from game.view.widgets import Action

# A button does the first of its actions that the screen has. Start lists all the others.
BINDINGS = {
    "A": ("accept", "place", "jump", "push_twin", "play_pause", "play"),
    "B": ("stop", "stop_predicting", "back"),
    "X": ("undo", "pop", "watch", "solver", "change_solvers", "mark_ends"),
    "Y": ("hint", "predict", "race"),
    "LB": ("previous_pack", "previous_page", "restart", "previous_route", "to_start"),
    "RB": ("next_pack", "next_page", "redo", "next_route", "to_end"),
    "LT": ("zoom_out",),
    "RT": ("zoom_in", "learn"),
    "LS": ("wait",),
    "RS": ("fit",),
    "Select": ("auto_solve", "take_control", "play", "settings"),
    "Start": ("help",),
    **{f"look_{way}": (f"pan_{way}",) for way in ARROWS},
}
PAGING = ("previous_route", "next_route")  # these give up their buttons where there is only one route
PLAYSTATION = re.compile(r"\bPS\d|PlayStation|DualS", re.IGNORECASE)
PLAYSTATION_NAMES = {
    "A": "×", "B": "○", "X": "□", "Y": "△", "LB": "L1", "RB": "R1", "LT": "L2", "RT": "R2", "LS": "L3", "RS": "R3",
    "Select": "Share", "Start": "Options",
}  # fmt: skip


def bound(actions: Sequence[Action]) -> dict[str, str]:
    """The name of the action that each button does. No action has two buttons."""
    free = {action.name for action in actions if action.run and (action.enabled or action.name not in PAGING)}
    names = {}
    for button, wanted in BINDINGS.items():
        if name := next((name for name in wanted if name in free), None):
            names[button] = name
            free.remove(name)
    return names


def captions(actions: Sequence[Action], pad_name: str) -> dict[str, str]:
    """The caption of the gamepad's control for each action that has one, by the action's name."""
    written = PLAYSTATION_NAMES if PLAYSTATION.search(pad_name) else {}
    found = {name: written.get(button, button) for button, name in bound(actions).items()}
    for action in actions:
        if action.keys and action.keys[0] in ARROWS:
            found[action.name] = action.key_text
        elif action.key_caption == pgettext("key", "Arrows"):
            found[action.name] = _("D-pad")
        elif action.name == "wait" and "space" in action.keys and "jump" in found:  # off a portal, that button waits
            found[action.name] = found["jump"]
        elif action.name == "pan":
            found[action.name] = _("Right stick")
        elif action.name == "draw":  # the editor's line of help for "accept"
            found[action.name] = found["accept"]
    return found
