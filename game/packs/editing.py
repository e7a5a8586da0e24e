"""Changing a pack. Even if a change is interrupted, each level stays whole and in its place.

A level's new file is written before its old one is removed, and the pack's order lists a file before that file exists.
If Clew is killed, the worst result is a level that is in both places.
"""

import os
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.files import write_atomic, write_errors
from game.formats.level_files import ORDERING_NUMBER, is_bundled, is_level_name, short_name
from game.formats.plain import write_level
from game.formats.reader import load_bytes, read_file
from game.formats.source import LevelError, Options
from game.maze.level import Level
from game.packs.details import by_name, has_details, name_within, update_details
from game.packs.names import folded, free_name, slug
from game.packs.reading import details_of, pack_files
from game.text import _

MOST_NAMES = 10_000  # so that a whole disk, opened as a pack, does not stall the window


class LevelInPack(NamedTuple):
    """A level, and the folder of the pack that it is in."""

    pack: str
    path: str

    @property
    def position(self) -> int:
        paths = pack_files(self.pack, MOST_NAMES)
        if self.path not in paths:
            raise ClewError(_("{name} is no longer in the pack.", name=os.path.basename(self.path)))
        return paths.index(self.path)


def is_read_only(folder: str) -> bool:
    return is_bundled(os.path.join(folder, "level"))


def describe(folder: str, title: str, author: str, description: str) -> None:
    _prepare(folder)
    update_details(folder, title=title.strip(), author=author.strip(), description=description.strip())


def reorder(level: LevelInPack, position: int) -> LevelInPack:
    _prepare(level.pack)
    _set_order(level.pack, _order_with(level, position))
    return level


def list_last(level: LevelInPack) -> None:
    """Puts a newly saved file last in the order, if the pack has details and does not list the file yet."""
    if has_details(level.pack) and name_within(level.pack, level.path) not in details_of(level.pack).order:
        reorder(level, MOST_NAMES)


def add(level: Level, pack: str) -> LevelInPack:
    path = os.path.join(pack, free_name(pack, slug(level.title), ".txt"))
    return _create(LevelInPack(pack, path), write_level(level))


def copy(path: str, pack: str) -> LevelInPack:
    return _create(_free_place(pack, os.path.basename(path)), load_bytes(path))


def duplicate(level: LevelInPack) -> LevelInPack:
    plain = _plain_level(level.path)
    title = _("{title} copy", title=(plain and plain.title) or short_name(level.path))
    data = write_level(plain.with_setting("title", title)) if plain else load_bytes(level.path)
    return _create(level._replace(path=_path_for(level.path, title, bool(plain))), data, level.position + 1)


def move(level: LevelInPack, pack: str, name: str = "", position: int = MOST_NAMES) -> LevelInPack:
    """Moves a level to another pack.

    `name` is the level's earlier path in that pack, which it gets back if it is free.
    """
    _refuse_bundled(level.path)
    left = [path for path in pack_files(level.pack, MOST_NAMES) if path != level.path]
    place = LevelInPack(pack, os.path.join(pack, *name.split("/")))
    if not name or os.path.lexists(place.path) or not os.path.isdir(os.path.dirname(place.path)):
        place = _free_place(pack, name or os.path.basename(level.path))
    moved = _create(place, load_bytes(level.path), position)
    try:
        os.unlink(level.path)
    except OSError as error:
        with suppress(OSError):
            if os.path.exists(level.path):
                os.unlink(moved.path)
        raise ClewError(_("{path}: cannot remove it: {cause}", path=level.path, cause=error.strerror)) from error
    with suppress(ClewError):  # a name that is left in the order does no harm
        _set_order(level.pack, left)
    return moved


def title_of(path: str) -> str:
    """The title that is written inside the file, or "" if there is none."""
    try:
        return read_file(path, Options(unfinished=True)).level.title
    except LevelError:
        return ""


def rename(level: LevelInPack, title: str) -> LevelInPack:
    """A plain level gets the title, and its file a name to match. Any other file gets only the name."""
    _refuse_bundled(level.path)
    position, plain = level.position, _plain_level(level.path)
    if not plain and title_of(level.path):
        raise ClewError(_("Clew cannot change the title inside this file. Change it in the editor, with Ctrl+I."))
    _set_title(level.path, plain, title)
    return _set_path(level, position, _path_for(level.path, title, bool(plain), os.path.basename(level.path)))


def undo_rename(level: LevelInPack, name: str, title: str, before: bytes, after: bytes) -> LevelInPack:
    """`before` and `after` are the file's bytes before and after the rename.

    A later edit is kept, with the old title.
    """
    position = level.position
    if load_bytes(level.path) != after:
        _set_title(level.path, _plain_level(level.path), title)
    elif before != after:
        write_atomic(level.path, before)
    folder, own = os.path.split(level.path)
    if _is_taken(os.path.join(folder, name), level.path):
        name = free_name(folder, *os.path.splitext(name), own)
    return _set_path(level, position, os.path.join(folder, name))


def _set_title(path: str, plain: Level | None, title: str) -> None:
    if plain and plain.title != title:
        with write_errors(path), open(path, "rb") as file:
            line_end = b"\r\n" if file.readline().endswith(b"\r\n") else b"\n"
        write_atomic(path, write_level(plain.with_setting("title", title)).replace(b"\n", line_end))


def _set_path(level: LevelInPack, position: int, path: str) -> LevelInPack:
    if path != level.path:
        order = pack_files(level.pack, MOST_NAMES)
        order[position : position + 1] = [path]
        if _needs_order(level.pack, order):
            _set_order(level.pack, [*order[:position], level.path, *order[position:]], always=True)
        with write_errors(path):
            if _is_taken(path, level.path):
                raise OSError(_("another file has just taken this name"))
            os.rename(level.path, path)
        with suppress(ClewError):
            _set_order(level.pack, order)
    return level._replace(path=path)


def _is_taken(path: str, own: str) -> bool:
    """Whether a file other than `own` has this path.

    On Windows and macOS, `own` also exists under its name with other capitals, so the folder's listing decides.
    """
    if path == own or not os.path.lexists(path):
        return False
    return folded(path) != folded(own) or os.path.basename(path) in os.listdir(os.path.dirname(path))


def _plain_level(path: str) -> Level | None:
    """The level, if writing it again would lose nothing that the file has."""
    try:
        reading = read_file(path, Options(unfinished=True))
    except LevelError:
        return None
    return None if reading.note else reading.level


def _path_for(path: str, title: str, holds_title: bool, own: str = "") -> str:
    """A free path for this title, in the same folder and with the same ordering number as `path`.

    If the file cannot hold a title, its name is the title.
    """
    folder, name = os.path.split(path)
    number = re.match(ORDERING_NUMBER, name)
    stem = (number[0] if number else "") + (slug(title) if holds_title else title)
    suffix = os.path.splitext(name)[1]
    return os.path.join(folder, free_name(folder, stem, suffix if suffix[1:].isalnum() else ".txt", own))


def _free_place(pack: str, name: str) -> LevelInPack:
    folder, name = os.path.split(os.path.join(pack, *name.split("/")))
    folder = folder if os.path.isdir(folder) else pack
    stem, suffix = os.path.splitext(name)
    name = free_name(folder, stem, suffix)
    return LevelInPack(pack, os.path.join(folder, name if is_level_name(name) else free_name(folder, name, ".txt")))


def _create(level: LevelInPack, data: bytes, position: int = MOST_NAMES) -> LevelInPack:
    _prepare(level.pack)
    _refuse_bundled(level.path)
    _set_order(level.pack, _order_with(level, position))
    write_atomic(level.path, data, replace=False)
    return level


def _order_with(level: LevelInPack, position: int) -> list[str]:
    paths = [path for path in pack_files(level.pack, MOST_NAMES) if path != level.path]
    paths.insert(position, level.path)
    return paths


def _needs_order(pack: str, paths: list[str]) -> bool:
    """Whether the order must be stored. A folder needs no details file while its file names sort in the right order."""
    if has_details(pack):
        return True
    keys = [by_name(name_within(pack, path)) for path in paths]
    return any(one >= other for one, other in pairwise(keys))


def _set_order(pack: str, paths: list[str], always: bool = False) -> None:
    if always or _needs_order(pack, paths):
        update_details(pack, order=[name_within(pack, path) for path in paths])


def _prepare(pack: str) -> None:
    _refuse_bundled(os.path.join(pack, "level"))
    with write_errors(pack):
        os.makedirs(pack, exist_ok=True)


def _refuse_bundled(path: str) -> None:
    if is_bundled(path):
        raise ClewError(_("The bundled levels cannot be changed. Copy the level to a pack of your own first."))
