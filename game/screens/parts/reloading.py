"""Keeping up with files that change."""

import os
from collections.abc import Iterable

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import Task
from game.screens.core.opened_level import OpenedLevel, load
from game.text import _

POLL = 0.25  # seconds between looks at a file


class FileWatch:
    def __init__(self, path: str | None, stamp: tuple[int, int, int] | None) -> None:
        self.path, self._stamp = path, stamp
        self._waited = 0.0

    def has_changed(self, seconds: float) -> bool:
        self._waited += seconds
        if self.path is None or self._waited < POLL:
            return False
        self._waited, before, self._stamp = 0.0, self._stamp, file_stamp(self.path)
        return self._stamp != before


class FilesWatch:
    def __init__(self, paths: Iterable[str]) -> None:
        self._watches = [FileWatch(path, file_stamp(path)) for path in paths]

    def has_changed(self, seconds: float) -> bool:
        return sum(watch.has_changed(seconds) for watch in self._watches) > 0


class Reloader:
    """Reads a level again when its file changes. While the file is broken, `error` says how."""

    def __init__(self, opened: OpenedLevel) -> None:
        self.opened = opened
        self.error = ""
        self._watch = FileWatch(opened.path if opened.path and os.path.isfile(opened.path) else None, opened.stamp)
        self._loading: Task[OpenedLevel] | None = None

    def update(self, seconds: float) -> bool:
        """True when `opened` or `error` is new."""
        if self._watch.has_changed(seconds) and self._watch.path:
            self._loading = Task(load(self._watch.path, self.opened.options))
        try:
            if not (self._loading and self._loading.work(0) and self._loading.result):
                return False
            old, self.error = self.opened, ""
            self.opened = self._loading.result._replace(following=old.following, asked_with=old.asked_with)
        except ClewError as error:
            cause = "\n".join(str(error).split("\n")[:3])
            self.error = _("{cause}\nThe last good level is kept until the file is fixed.", cause=cause)
        self._loading = None
        return True
