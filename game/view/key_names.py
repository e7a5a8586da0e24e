"""How keys are written on screen. A chord's "ctrl" is Ctrl, or Cmd on a Mac."""

import re
import sys
from collections.abc import Sequence

IS_MAC = sys.platform == "darwin"
NAMES = {
    "escape": "Esc", "return": "Enter", "backspace": "Bksp", "delete": "Del", "page up": "PgUp", "page down": "PgDn",
    "left": "←", "right": "→", "up": "↑", "down": "↓", "=": "+", "-": "−", "arrows": "arrows",
}  # fmt: skip
MAC_NAMES = NAMES | {"ctrl": "Cmd", "alt": "Option", "return": "Return", "backspace": "Delete"}
# The keys that a Mac laptop lacks or has only behind Fn, and Cmd+H, which hides the window.
NOT_ON_A_MAC = re.compile(r"f\d+|home|end|page up|page down|delete|ctrl\+h")


def chord_text(chord: str) -> str:
    names = MAC_NAMES if IS_MAC else NAMES
    return "+".join(names.get(part, part[:1].upper() + part[1:]) for part in chord.split("+"))


def shown_chord(chords: Sequence[str]) -> str:
    """The first that this computer has."""
    return next((chord for chord in chords if not (IS_MAC and NOT_ON_A_MAC.fullmatch(chord))), chords[0])
