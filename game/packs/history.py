"""Changes to packs that can be undone."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.base.errors import ClewError
from game.formats.reader import load_bytes
from game.maze.level import Level
from game.packs import editing
from game.packs.details import details_bytes, name_within, restore_details
from game.packs.editing import LevelInPack


class PackChange:
    def __init__(self, level: LevelInPack, undo: Callable[[LevelInPack], LevelInPack], old_path: str = "") -> None:
        """`level` is where the level is after the change."""
        self.level, self.undo, self.old_path = level, undo, old_path
        self.details: dict[str, tuple[bytes | None, bytes | None]] = {}  # by pack: before and after


class History:
    """Each method gives the level's new place. Nothing here erases a level: what is taken away goes to `trash`."""

    def __init__(self, trash: str, on_move: Callable[[str, str], object] = lambda old, new: None) -> None:
        """`on_move` gets the old and the new path of a level."""
        self.trash, self._on_move = trash, on_move
        self._changes: list[PackChange] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._changes)

    def add(self, level: Level, pack: str) -> LevelInPack:
        return self._do(lambda: self._made(editing.add(level, pack)), pack)

    def copy(self, path: str, pack: str) -> LevelInPack:
        return self._do(lambda: self._made(editing.copy(path, pack)), pack)

    def duplicate(self, level: LevelInPack) -> LevelInPack:
        return self._do(lambda: self._made(editing.duplicate(level)), level.pack)

    def reorder(self, level: LevelInPack, position: int) -> LevelInPack:
        undo = partial(editing.reorder, position=level.position)
        return self._do(lambda: PackChange(editing.reorder(level, position), undo, level.path), level.pack)

    def rename(self, level: LevelInPack, title: str) -> LevelInPack:
        def change() -> PackChange:
            name, old_title, before = os.path.basename(level.path), editing.title_of(level.path), load_bytes(level.path)
            renamed = editing.rename(level, title)
            after = load_bytes(renamed.path)
            undo = partial(editing.undo_rename, name=name, title=old_title, before=before, after=after)
            return PackChange(renamed, undo, level.path)

        return self._do(change, level.pack)

    def move(self, level: LevelInPack, pack: str) -> LevelInPack:
        name = name_within(level.pack, level.path)
        undo = partial(editing.move, pack=level.pack, name=name, position=level.position)
        return self._do(lambda: PackChange(editing.move(level, pack), undo, level.path), level.pack, pack)

    def delete(self, level: LevelInPack) -> LevelInPack:
        return self.move(level, self.trash)

    def undo(self) -> LevelInPack:
        """A change that cannot be undone is dropped, so that earlier ones can still be reached."""
        change = self._changes.pop()
        untouched = {pack: old for pack, (old, new) in change.details.items() if details_bytes(pack) == new}
        level = change.undo(change.level)
        if change.old_path in ("", level.path):  # or else the old order would lack the level's name
            for pack, old in untouched.items():
                with suppress(ClewError):  # the order is already right; this only restores the file's exact bytes
                    if pack != self.trash and details_bytes(pack) != old:
                        restore_details(pack, old)
        self._on_move(change.level.path, level.path)
        for earlier in reversed(self._changes):  # another file may have taken the old name meanwhile
            if earlier.level.path == change.old_path:
                earlier.level = earlier.level._replace(path=level.path)
                break
        return level

    def _made(self, level: LevelInPack) -> PackChange:
        return PackChange(level, partial(editing.move, pack=self.trash))

    def _do(self, make: Callable[[], PackChange], *packs: str) -> LevelInPack:
        before = {pack: details_bytes(pack) for pack in packs}
        change = make()
        change.details = {pack: (old, details_bytes(pack)) for pack, old in before.items()}
        self._changes.append(change)
        if change.old_path:
            self._on_move(change.old_path, change.level.path)
        return change.level
