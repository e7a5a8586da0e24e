"""How keys are written on screen. A chord's "ctrl" is Ctrl, or Cmd on a Mac."""

import re
import sys
from collections.abc import Sequence
from itertools import filterfalse

from game.text import NP_, _

IS_MAC = sys.platform == "darwin"
NAMES = {
    "ctrl": NP_("key", "Ctrl"),
    "shift": NP_("key", "Shift"),
    "alt": NP_("key", "Alt"),
    "space": NP_("key", "Space"),
    "tab": NP_("key", "Tab"),
    "escape": NP_("key", "Esc"),
    "return": NP_("key", "Enter"),
    "backspace": NP_("key", "Bksp"),
    "delete": NP_("key", "Del"),
    "home": NP_("key", "Home"),
    "end": NP_("key", "End"),
    "page up": NP_("key", "PgUp"),
    "page down": NP_("key", "PgDn"),
    "arrows": NP_("key", "arrows"),
}
MAC_NAMES = NAMES | {
    "ctrl": NP_("key", "Cmd"),
    "alt": NP_("key", "Option"),
    "return": NP_("key", "Return"),
    "backspace": NP_("key", "Delete"),
}
SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "=": "+", "-": "−"}
# The keys that a Mac laptop lacks or has only behind Fn, and Cmd+H, which hides the window.
NOT_ON_A_MAC = re.compile(r"f\d+|home|end|page up|page down|delete|ctrl\+h")


def chord_text(chord: str) -> str:
    names = MAC_NAMES if IS_MAC else NAMES
    return "+".join(_(names[key]) if key in names else SIGNS.get(key, key.upper()) for key in chord.split("+"))


def shown_chord(chords: Sequence[str]) -> str:
    """The first of the chords that this computer's keyboard has."""
    return next(filterfalse(NOT_ON_A_MAC.fullmatch, chords), chords[0]) if IS_MAC else chords[0]
