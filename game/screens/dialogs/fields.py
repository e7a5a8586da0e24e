"""Typing into the fields of a form."""

import pygame

from game.base.errors import ClewError
from game.base.words import is_text
from game.screens.core.keys import Key
from game.text import _
from game.view.panels.dialogs import Field

LONGEST_ENTRY = 1000


def step_field(field: Field, by: int) -> None:
    if field.choices:
        field.value = field.choices[(field.choices.index(field.value) + by) % len(field.choices)]
    elif field.numbers and by:
        try:
            number = int(field.value) + by * field.numbers.step
        except ValueError:
            number = 0
        field.value, field.caret = str(min(max(number, field.numbers.start), field.numbers.stop - 1)), None
    if field.changed and by:
        field.changed(field.value)


def number_in(field: Field) -> int:
    assert field.numbers
    try:
        if field.numbers.start <= int(field.value) < field.numbers.stop:
            return int(field.value)
    except ValueError:
        pass
    raise ClewError(
        _(
            "{field} is a whole number from {least:,} to {most:,}.",
            field=field.label,
            least=field.numbers.start,
            most=field.numbers.stop - 1,
        )
    )


def type_into(field: Field, text: str, erase: int = 0) -> None:
    """Insert at the caret, after erasing a character before it (-1) or after it (1); or replace the selection."""
    caret = field.caret
    before, after = (
        ("", "") if caret is None else (field.value[: max(0, caret - (erase < 0))], field.value[caret + (erase > 0) :])
    )
    before += "".join(char for char in text[: LONGEST_ENTRY - len(before) - len(after)] if is_text(char))
    field.value, field.caret = before + after, len(before)


def edit_field(field: Field, key: Key) -> bool:
    """True if the key is one that edits a field."""
    caret = len(field.value) if field.caret is None else field.caret
    moves = {"left": 0 if field.caret is None else caret - 1, "right": caret + 1, "home": 0, "end": len(field.value)}
    moves |= {"ctrl+left": 0, "ctrl+right": len(field.value)}
    if (field.choices or field.numbers) and key.name in ("left", "right", "space"):
        step_field(field, -1 if key.name == "left" else 1)
    elif field.choices:
        return False
    elif key.name in moves:
        field.caret = min(max(moves.get(key.chord, moves[key.name]), 0), len(field.value))
    elif key.name in ("backspace", "delete"):
        type_into(field, "", -1 if key.name == "backspace" else 1)
    elif key.chord == "ctrl+v":
        type_into(field, clipboard_text())
    elif key.chord == "ctrl+a":
        field.caret = None
    else:
        # The character arrives separately, as typed text.
        return bool(key.text.strip()) and key.text.isprintable() and key.is_plain
    return True


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""
