"""Reads a level from a file, a drop, a paste or standard input. All of them go through this module."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from game.base.errors import ClewError
from game.base.reading import read_at_most
from game.formats.ends import apply_options
from game.formats.level_files import UnzippedPath, is_zip
from game.formats.plain import read_tidy
from game.formats.source import (
    MAX_BYTES,
    REPLACED,
    LevelError,
    Options,
    Reading,
    Unreadable,
    unforeseen,
    unreadable,
)
from game.text import _, listed

STDIN = "<stdin>"
PICTURE_SIGNATURES = (b"\x89PNG\r\n", b"GIF87a", b"GIF89a", b"\xff\xd8\xff")


def read_file(path: str | os.PathLike[str], options: Options | None = None) -> Reading:
    """`path` may be - for standard input."""
    return read_bytes(load_bytes(path), shown_name(path), options)


def shown_name(path: str | os.PathLike[str]) -> str:
    if isinstance(path, UnzippedPath):
        return path.shown
    return STDIN if path == "-" else os.fspath(path)


def load_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """Reads a file in which every word may matter. Invalid bytes are an error here, and are never replaced."""
    text = _decode(load_bytes(path), shown_name(path), encoding)
    if REPLACED in text:
        message = _("this line is not valid text; save the file as UTF-8, or name its encoding with --encoding")
        raise LevelError(shown_name(path), unreadable(message, text.count("\n", 0, text.index(REPLACED)) + 1))
    return text


def load_bytes(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path) and path != "-":
        raise _refusal(shown_name(path), _("this is a folder, not a file"))
    if is_zip(os.fspath(path)):
        raise _refusal(shown_name(path), _("this is a zip, not one level; `clew play` and `clew check` open it"))
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            data = read_at_most(path, MAX_BYTES + 1)
    except FileNotFoundError:
        raise _refusal(shown_name(path), _("no such file")) from None
    except (OSError, ValueError) as error:
        message = _("cannot read it: {cause}", cause=getattr(error, "strerror", error))
        raise _refusal(shown_name(path), message) from None
    if len(data) > MAX_BYTES:
        raise _refusal(shown_name(path), _("the file is past the limit of {limit} MiB", limit=MAX_BYTES >> 20))
    return data


def _refusal(name: str, message: str) -> LevelError:
    return LevelError(name, unreadable(message))


def _decode(data: bytes, name: str, encoding: str | None) -> str:
    import webencodings  # a tidy level needs no decoding

    codec = webencodings.Encoding(encoding, codecs.lookup(encoding)) if encoding else webencodings.UTF8
    text: str = webencodings.decode(data, codec, errors="replace")[0]
    if "\0" in text:
        raise _refusal(name, _("this is a binary file, and no PNG, BMP, GIF or JPEG picture; save a level as UTF-8"))
    return text


def is_picture(data: bytes) -> bool:
    return data.startswith(PICTURE_SIGNATURES) or (data.startswith(b"BM") and b"\0" in data[:32])


def read_bytes(data: bytes, name: str, options: Options | None = None) -> Reading:
    options = options or Options()
    if is_picture(data):
        from game.formats.pictures.picture import find_mazes
        from game.formats.readings import read_mazes

        with _reporting(name):
            return read_mazes(find_mazes(data), [], name, options)
    if not options.encoding and (tidy := _read_tidy(data, name, options)):
        return tidy
    text = _decode(data, name, options.encoding)
    is_lossy = REPLACED in text and REPLACED.encode() not in data
    del data  # a large level would be in memory three times
    try:
        reading = read_text(text, name, options)
    except LevelError as error:
        for offered in error.readings if is_lossy else ():
            _note_loss(offered, options)
        raise
    if is_lossy:
        _note_loss(reading, options)
    return reading


def _note_loss(reading: Reading, options: Options) -> None:
    loss = _(
        "some bytes outside the maze are not {encoding} and were replaced (--encoding names the right one)",
        encoding=options.encoding or "UTF-8",
    )
    reading.note, reading.is_lossy = listed([reading.note, loss], "; ") if reading.note else loss, True


def read_text(text: str, name: str, options: Options | None = None) -> Reading:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    options = options or Options()
    if len(text) > MAX_BYTES:
        raise _refusal(name, _("the text is past the limit of {limit} MiB", limit=MAX_BYTES >> 20))
    if tidy := _read_tidy(text.encode(errors="surrogatepass"), name, options):
        return tidy
    from game.formats.readings import read_page  # imported late, so that tidy files open quickly

    with _reporting(name, text):
        return read_page(text, name, options)


def _read_tidy(data: bytes, name: str, options: Options) -> Reading | None:
    with _reporting(name):
        reading = None if options.legend or options.maze else read_tidy(data, name)
        if reading:
            reading.level = apply_options(reading.level, options)
        return reading


@contextmanager
def _reporting(name: str, text: str = "") -> Iterator[None]:
    """Turns an error in reading into a LevelError that names the file, so that only this file fails."""
    try:
        yield
    except Unreadable as cause:
        raise LevelError(name, cause, text) from None
    except (ClewError, MemoryError):
        raise
    except Exception as error:
        raise LevelError(name, Unreadable(unforeseen(error))) from error
