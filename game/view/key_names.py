"""How keys are written on screen. A chord's "ctrl" is Ctrl, or Cmd on a Mac."""

import re
import sys
from collections.abc import Sequence
from itertools import filterfalse

from game.text import N_, NP_, _

IS_MAC = sys.platform == "darwin"
NAMES = {
    "ctrl": N_("Ctrl"), "shift": N_("Shift"), "alt": N_("Alt"), "space": N_("Space"), "tab": N_("Tab"),
    "escape": N_("Esc"), "return": N_("Enter"), "backspace": N_("Bksp"), "delete": N_("Del"),
    "home": N_("Home"), "end": N_("End"), "page up": N_("PgUp"), "page down": N_("PgDn"), "arrows": N_("arrows"),
}  # fmt: skip
MAC_NAMES = NAMES | {"ctrl": N_("Cmd"), "alt": N_("Option"), "return": N_("Return"), "backspace": NP_("key", "Delete")}
SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "=": "+", "-": "−"}
# The keys that a Mac laptop lacks or has only behind Fn, and Cmd+H, which hides the window.
NOT_ON_A_MAC = re.compile(r"f\d+|home|end|page up|page down|delete|ctrl\+h")


def chord_text(chord: str) -> str:
    names = MAC_NAMES if IS_MAC else NAMES
    return "+".join(_(names[key]) if key in names else SIGNS.get(key, key.upper()) for key in chord.split("+"))


def shown_chord(chords: Sequence[str]) -> str:
    """The first that this computer has."""
    return next(filterfalse(NOT_ON_A_MAC.fullmatch, chords), chords[0]) if IS_MAC else chords[0]
