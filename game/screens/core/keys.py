"""Key events by name."""

from typing import NamedTuple

import pygame

from game.maze.directions import DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT, UP, UP_LEFT, UP_RIGHT
from game.view import key_names

ARROWS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
KEYPAD = {"[8]": UP, "[2]": DOWN, "[4]": LEFT, "[6]": RIGHT}
KEYPAD |= {"[9]": UP_RIGHT, "[3]": DOWN_RIGHT, "[1]": DOWN_LEFT, "[7]": UP_LEFT}
# By place on the keyboard, so that they lie the same on AZERTY and QWERTZ.
WASD = {pygame.KSCAN_W: UP, pygame.KSCAN_S: DOWN, pygame.KSCAN_A: LEFT, pygame.KSCAN_D: RIGHT}
ALIASES = {"enter": "return", "[+]": "=", "+": "=", "[-]": "-"}
# With text input off, SDL names a key by what it types without Shift. These are the symbols that Clew uses, and the
# keys that have them with Shift or AltGr on US, UK, Spanish, Latin American, German, Italian and French keyboards.
SHIFTED = {"3": "#", "4": "$", "=": "+", "0": "=", ";": ".", "/": "?", "'": "?", "ß": "?", ",": "?"}
WITH_ALT_GR = {"3": "#", "à": "#", "8": "[", "9": "]", "`": "[", "+": "]"}
ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE


class Key(NamedTuple):
    name: str  # such as "a" or "left"
    chord: str  # such as "ctrl+shift+z"
    text: str = ""
    scancode: int = 0
    is_repeat: bool = False

    @classmethod
    def of(cls, event: pygame.Event, is_repeat: bool = False) -> "Key":
        scancode, mod, text = event.dict.get("scancode", 0), event.dict.get("mod", 0), event.dict.get("unicode", "")
        name = pygame.key.name(event.key)
        if symbol := _symbol(event.key, mod):
            name, text, mod = symbol, symbol, pygame.KMOD_NONE
        if not (name and name.isascii()) and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
            name = chr(ord("a") + scancode - pygame.KSCAN_A)  # shortcuts work on a Cyrillic or Greek layout
        if text and text in "+-=[],.0123456789" and not name.startswith("["):
            # Match the character that is typed, whichever key has it on this layout.
            name, mod = text, mod & ~pygame.KMOD_SHIFT
        name = ALIASES.get(name, name)
        held = (
            ("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI),
            ("alt", pygame.KMOD_ALT if key_names.IS_MAC else pygame.KMOD_LALT),
            ("shift", pygame.KMOD_SHIFT),
        )
        return cls(name, "+".join([word for word, bits in held if mod & bits] + [name]), text, scancode, is_repeat)

    @property
    def is_plain(self) -> bool:
        return self.chord in (self.name, f"shift+{self.name}")

    @property
    def direction(self) -> int | None:
        return (ARROWS | KEYPAD).get(self.name, WASD.get(self.scancode))


def _symbol(code: int, mod: int) -> str | None:
    """The symbol that a key types with these modifiers, where that is not the key's own."""
    character = chr(code) if 0 < code < 256 else ""
    if mod & (ALT_GR | (pygame.KMOD_LALT if key_names.IS_MAC else 0)):
        return WITH_ALT_GR.get(character)
    if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT):
        return None
    if character.isdecimal() and _is_azerty():  # its digits are typed with Shift, and - lies under 6
        return "-" if character == "6" and not mod & pygame.KMOD_SHIFT else None
    return SHIFTED.get(character) if mod & pygame.KMOD_SHIFT else None


def _is_azerty() -> bool:
    """Whether A lies where Q usually does. The wrapper finds a key's place in the current layout."""
    return pygame.key.ScancodeWrapper([False] * pygame.KSCAN_Q + [True] + [False] * 512)[pygame.K_a]
