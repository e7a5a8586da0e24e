"""Small pieces of wording that every interface shares."""

import sys

from game.text import _, grouped


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that a file cannot send commands to a terminal."""
    odd = {
        ord(char): char.encode("unicode_escape").decode() for char in set(text) if not is_text(char) and char != "\n"
    }
    return text.translate(odd)


def cost_text(cost: float) -> str:
    """A cost as people read it: 14, or 5.41."""
    return grouped(cost, ",.2f").removesuffix(".00")


def as_sentence(message: str) -> str:
    """A message that is written to follow a file's name, made to stand alone."""
    return _("{message}.", message=message[:1].upper() + message[1:])


def one_line(text: str) -> str:
    """The text with a space for each character that cannot be drawn."""
    return text if text.isprintable() else "".join(char if is_text(char) else " " for char in text)


def is_text(char: str) -> bool:
    """Whether it is printable, or is Chinese's wide space, or one of the joiners of Persian and Hindi."""
    return char.isprintable() or char in "\u3000\u200c\u200d"


def columns(text: str) -> int:
    """How wide it is in a terminal, where a Chinese character takes two columns and an accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def tell(message: str) -> None:
    """Say something in the terminal that is not a command's result."""
    print(printable(message), file=sys.stderr)
