"""A pack's title, author, description and order, which are in one file beside its levels. A pack need not have it.

{"version": 1, "title": "Caves", "author": "Ana", "description": "", "order": ["way-in.txt", "deep/lake.txt"]}
"""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from game.base.errors import ClewError
from game.base.files import cannot_read, write_atomic, write_errors
from game.base.reading import read_at_most
from game.base.words import one_line
from game.formats.level_files import natural
from game.packs.names import folded
from game.text import _

DETAILS_FILE = "clew-pack.json"
VERSION = 1
TEXTS = ("title", "author", "description")
LONGEST_TEXT = 1000
MOST_BYTES = 8 << 20


class Details(NamedTuple):
    title: str = ""
    author: str = ""
    description: str = ""
    order: Sequence[str] = ()  # names within the pack, with / after a subfolder


def folder_details(folder: str) -> Details:
    """A folder with no details file gets empty details, and so does a path that is not a folder."""
    return _details(_stored(folder))


def parse_details(data: bytes, name: str) -> Details:
    return _details(_parsed(data, name))


def details_text(details: Details) -> bytes:
    return _text(details._asdict())


def has_details(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, DETAILS_FILE))


def update_details(folder: str, **changes: str | Sequence[str]) -> None:
    """Changes only the given fields. A file that cannot be understood is never replaced."""
    write_atomic(os.path.join(folder, DETAILS_FILE), _text(_stored(folder) | changes))


def details_bytes(folder: str) -> bytes | None:
    """The file as it is, or None if there is none that can be read."""
    with suppress(OSError):
        return read_at_most(os.path.join(folder, DETAILS_FILE), MOST_BYTES + 1)
    return None


def restore_details(folder: str, data: bytes | None) -> None:
    path = os.path.join(folder, DETAILS_FILE)
    if data is None:
        with write_errors(path):
            os.unlink(path)
    else:
        write_atomic(path, data)


def in_order(names: Iterable[str], order: Sequence[str]) -> list[str]:
    """Sorts the names by `order`. Names that are not in it come last, and keep their own order."""
    exact = {name: place for place, name in enumerate(order)}
    alike = {folded(name): place for name, place in exact.items()}
    return sorted(names, key=lambda name: exact[name] if name in exact else alike.get(folded(name), len(order)))


def by_name(name: str) -> list[tuple[bool, list[str]]]:
    """The sort key for a pack with no order: a folder's files come before its subfolders."""
    *folders, last = name.split("/")
    return [*((True, natural(folder)) for folder in folders), (False, natural(last))]


def name_within(folder: str, path: str) -> str:
    return path.removeprefix(os.path.join(folder, "")).replace(os.sep, "/")


def _stored(folder: str) -> dict[str, Any]:
    path = os.path.join(folder, DETAILS_FILE)
    if not has_details(folder):
        return {}
    try:
        return _parsed(read_at_most(path, MOST_BYTES + 1), path)
    except OSError as error:
        raise cannot_read(path, error) from None


def _parsed(data: bytes, name: str) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = json.loads(data)
        if stored.get("version", VERSION) > VERSION:
            raise ClewError(_("{name}: this file is from a newer Clew", name=name))
        order = stored.get("order", [])
        texts = [*order, *(stored.get(key, "") for key in TEXTS)]
        if isinstance(order, list) and all(isinstance(text, str) for text in texts):
            return stored
    except json.JSONDecodeError as error:
        name = f"{name}:{error.lineno}:{error.colno}"
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise ClewError(_("{name}: the pack's details are damaged; fix this file or delete it", name=name))


def _details(stored: dict[str, Any]) -> Details:
    title, author, description = (one_line(stored.get(key, "")[:LONGEST_TEXT]).strip() for key in TEXTS)
    return Details(title, author, description, tuple(stored.get("order", ())))


def _text(stored: dict[str, Any]) -> bytes:
    text = json.dumps({"version": VERSION} | stored, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # JSON escapes a lone surrogate in the same way
