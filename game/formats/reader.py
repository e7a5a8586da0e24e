"""The one way into Clew for a file, a drop, a paste or standard input."""

import os
import sys

import webencodings

from game.base.errors import ClewError
from game.formats.ends import apply_options
from game.formats.plain import read_tidy
from game.formats.source import MAX_BYTES, LevelError, Options, Reading, Unreadable, unforeseen, unreadable
from game.text import _

STDIN = "<stdin>"


def read_file(path: str | os.PathLike[str], options: Options | None = None) -> Reading:
    """`path` may be - for standard input."""
    return read_text(load_text(path), shown_name(path), options)


def shown_name(path: str | os.PathLike[str]) -> str:
    return STDIN if path == "-" else os.fspath(path)


def load_text(path: str | os.PathLike[str]) -> str:
    try:
        return decode(_load_bytes(path))
    except Unreadable as cause:
        raise LevelError(shown_name(path), cause) from None


def _load_bytes(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path) and path != "-":
        raise unreadable(_("this is a folder, not a file"))
    try:
        if path == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise unreadable(_("no such file")) from None
    except (OSError, ValueError) as error:
        raise unreadable(_("cannot read it: {cause}", cause=getattr(error, "strerror", error))) from None


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise unreadable(_("the file is past the limit of {limit} MiB", limit=MAX_BYTES >> 20))
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
        byte = error.object[error.start]
        message = _("byte 0x{byte:02X} is not UTF-8 text: a binary file, or one to save as UTF-8", byte=byte)
        raise unreadable(message, line, column) from None
    if "\0" in text:
        raise unreadable(_("this is a binary file, not text; if it is a level, save it as UTF-8"))
    return text


def read_text(text: str, name: str, options: Options | None = None) -> Reading:
    options = options or Options()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        if len(text) > MAX_BYTES:
            raise unreadable(_("the text is past the limit of {limit} MiB", limit=MAX_BYTES >> 20))
        reading = None if options.legend else read_tidy(text, name)
        if reading is None:
            from game.formats.detect import read_any  # a tidy file does not pay for the tolerance

            return read_any(text, name, options)
        reading.level = apply_options(reading.level, options)
        return reading
    except Unreadable as cause:
        raise LevelError(name, cause, text) from None
    except (ClewError, MemoryError):
        raise
    except Exception as error:
        raise LevelError(name, Unreadable(unforeseen(error))) from error
