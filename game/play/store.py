"""A versioned JSON file in the user's folder, shared safely between windows."""

import json
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from game.base.errors import ClewError
from game.base.files import write_atomic
from game.base.lock import Lock
from game.text import _

VERSION = 1
Data = dict[str, Any]


class Store:
    """Trouble with the file never stops the game: it goes to `messages`, and `data` lives on in memory."""

    def __init__(self, path: Path, is_valid: Callable[[Data], bool]) -> None:
        self.path = path
        self.messages: list[str] = []
        self.data: Data = {"version": VERSION}
        self._is_valid = is_valid
        self._unsaved: list[Callable[[Data], object]] = []
        self.refresh()

    def refresh(self) -> None:
        if not self._unsaved:
            self._guarded(self._reload)

    def _reload(self) -> None:
        try:
            text = self.path.read_bytes()
        except FileNotFoundError:
            return
        try:
            data = json.loads(text)
            if data["version"] > VERSION:
                raise ClewError(
                    _("{name} is from a newer Clew, so it is left as it is and nothing is saved.", name=self.path.name)
                )
            if data["version"] != VERSION or not self._is_valid(data):
                raise ValueError
            self.data = data
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
            aside = self.path.rename(next(name for name in names if not name.exists()))
            self.messages.append(
                _("{name} was damaged. It has been set aside as {path}.", name=self.path.name, path=aside)
            )

    def update(self, change: Callable[[Data], object]) -> None:
        """Make the change to what is on disk now, so that what another window wrote stays."""

        def merge() -> None:
            with closing(Lock(self.path.with_suffix(".lock"), wait=2)):
                self._reload()
                for unsaved in self._unsaved:
                    unsaved(self.data)
                write_atomic(self.path, json.dumps(self.data, indent=1).encode())
                self._unsaved.clear()

        self._unsaved.append(change)
        self._guarded(merge)
        for unsaved in self._unsaved:
            unsaved(self.data)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except ClewError as error:
            self.messages.append(str(error))
        except OSError as error:
            cause = error.strerror or error
            self.messages.append(
                _("{path} cannot be used ({cause}), so nothing is saved in it.", path=self.path, cause=cause)
            )
