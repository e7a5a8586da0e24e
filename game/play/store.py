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
from game.base.stored import is_whole
from game.text import _

VERSION = 1
Data = dict[str, Any]


class Store:
    """An error with the file never stops the game. It is added to `messages`, and `data` is still kept in memory."""

    def __init__(self, path: Path, is_valid: Callable[[Data], bool]) -> None:
        self.path = path
        self.messages: list[str] = []
        self.data: Data = {"version": VERSION}
        self._is_valid = is_valid
        self._unsaved: list[Callable[[Data], object]] = []
        self.refresh()

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def refresh(self) -> None:
        if self.is_saved:
            self._guarded(self._reload)

    def _reload(self) -> None:
        try:
            text = self.path.read_bytes()
        except FileNotFoundError:
            return
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            data = None
        version = data.get("version") if isinstance(data, dict) else None
        if is_whole(version, VERSION + 1):
            raise ClewError(
                _("{name} is from a newer Clew, so it is left as it is and nothing is saved.", name=self.path.name)
            )
        if not is_whole(version, VERSION):
            self._set_aside(text, {})
        elif not self._accepts(data):
            self._set_aside(text, self._sound_parts(data))
        else:
            self.data = data

    def _accepts(self, data: Data) -> bool:
        try:
            return self._is_valid(data)
        except (ValueError, LookupError, TypeError, AttributeError):
            return False

    def _sound_parts(self, data: Data) -> Data:
        """The valid entries of damaged data. Each is checked alone, so that one bad number does not lose every star."""
        parts = {}
        for key, value in data.items():
            if isinstance(value, dict):
                value = {name: each for name, each in value.items() if self._accepts({key: {name: each}})}
            elif isinstance(value, list):
                value = [each for each in value if self._accepts({key: [each]})]
            if key != "version" and value and self._accepts({key: value}):
                parts[key] = value
        return parts

    def _set_aside(self, text: bytes, sound_parts: Data) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        name, aside = self.path.name, next(name for name in names if not name.exists())
        if sound_parts:
            self.data = {"version": VERSION} | sound_parts
            write_atomic(aside, text)
            self._write()
            message = _(
                "Part of {name} was damaged. The rest is kept, and the old file is {path}.", name=name, path=aside
            )
        else:
            self.path.rename(aside)
            message = _("{name} was damaged. It has been set aside as {path}.", name=name, path=aside)
        self.messages.append(message)

    def _write(self) -> None:
        write_atomic(self.path, json.dumps(self.data, indent=1).encode())

    def update(self, change: Callable[[Data], object]) -> None:
        """Make the change to what is on disk now, so that what another window wrote stays."""

        def merge() -> None:
            with closing(Lock(self.path.with_suffix(".lock"), wait=2)):
                self._reload()
                for unsaved in self._unsaved:
                    unsaved(self.data)
                self._write()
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
