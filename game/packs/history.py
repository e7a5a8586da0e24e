"""Changes to packs that can be undone."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.maze.level import Level
from game.packs import editing
from game.packs.details import name_within
from game.packs.editing import Place


@dataclass
class Change:
    level: Place  # where the change left it
    undo: Callable[[Place], Place]
    old_path: str = ""


class History:
    """Each method gives the level's new place. Nothing here erases a level: what is taken away goes to `trash`."""

    def __init__(self, trash: str, on_move: Callable[[str, str], object] = lambda old, new: None) -> None:
        """`on_move` gets the old and the new path of a level."""
        self.trash, self._on_move = trash, on_move
        self._changes: list[Change] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._changes)

    def add(self, level: Level, pack: str) -> Place:
        return self._made(editing.add(level, pack))

    def copy(self, path: str, pack: str) -> Place:
        return self._made(editing.copy(path, pack))

    def duplicate(self, level: Place) -> Place:
        return self._made(editing.duplicate(level))

    def reorder(self, level: Place, position: int) -> Place:
        undo = partial(editing.reorder, position=level.position)
        return self._done(Change(editing.reorder(level, position), undo, level.path))

    def rename(self, level: Place, title: str) -> Place:
        undo = partial(editing.rename, title=editing.title_of(level.path), name=os.path.basename(level.path))
        return self._done(Change(editing.rename(level, title), undo, level.path))

    def move(self, level: Place, pack: str) -> Place:
        name = name_within(level.pack, level.path)
        undo = partial(editing.move, pack=level.pack, name=name, position=level.position)
        return self._done(Change(editing.move(level, pack), undo, level.path))

    def delete(self, level: Place) -> Place:
        return self.move(level, self.trash)

    def undo(self) -> Place:
        """A change that cannot be undone is dropped, so that earlier ones can still be reached."""
        change = self._changes.pop()
        level = change.undo(change.level)
        self._on_move(change.level.path, level.path)
        for earlier in reversed(self._changes):  # another file may have taken the old name meanwhile
            if earlier.level.path == change.old_path:
                earlier.level = earlier.level._replace(path=level.path)
                break
        return level

    def _made(self, level: Place) -> Place:
        return self._done(Change(level, partial(editing.move, pack=self.trash)))

    def _done(self, change: Change) -> Place:
        self._changes.append(change)
        if change.old_path:
            self._on_move(change.old_path, change.level.path)
        return change.level
