"""Where a document is saved, and the drafts that keep unsaved work if Clew is killed."""

import json
import os
import threading
import time
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

from game.base.errors import ClewError
from game.base.files import atomic_file, file_stamp, write_atomic
from game.base.lock import Lock
from game.base.stored import is_whole
from game.formats.level_files import is_bundled
from game.formats.plain import text_pieces, write_level
from game.formats.reader import read_text
from game.formats.source import Options
from game.maze.level import Level
from game.packs.names import PICTURES, PROGRAMS, free_name, slug
from game.text import _

DRAFT_VERSION = 1


def is_picture_or_program(path: Path) -> bool:
    return path.suffix.lower() in PICTURES + PROGRAMS


def free_path(folder: Path, title: str, suffix: str = ".txt") -> Path:
    """A name from the title that no file in the folder has."""
    return folder / free_name(str(folder), slug(title), suffix)


class SaveTarget:
    """The file that a document is saved to, and what was there when Clew last looked."""

    def __init__(
        self, path: Path, stamp: tuple[int, ...] | None = None, foreign: bool = False, lossy: bool = False
    ) -> None:
        self.path = path
        self.stamp = stamp
        self.foreign = foreign
        self.lossy = lossy  # whether it has bytes that were replaced when it was read

    def objection(self) -> str | None:
        """What saving would destroy, if anything."""
        stamp = file_stamp(self.path)
        if stamp is None:
            return None
        if self.stamp is None and is_picture_or_program(self.path):
            return _("{name} is a picture or a program. It would be lost, and become a level.", name=self.path.name)
        if self.stamp is None:
            return _("{name} already exists.", name=self.path.name)
        if stamp != self.stamp:
            return _("{name} has changed on disk since it was opened.", name=self.path.name)
        if self.lossy:
            return _(
                "{name} has text that Clew could not read, such as a title in another encoding. "
                "That text would be lost, and the file would become a plain Clew level.",
                name=self.path.name,
            )
        if self.foreign:
            return _(
                "{name} is in another format. "
                "It would become a plain Clew level, with the start, exits and moves that the editor shows.",
                name=self.path.name,
            )
        return None

    def save(self, level: Level) -> None:
        if is_bundled(str(self.path)):
            raise ClewError(_("That is among the bundled levels. Save to your own folder instead."))
        with suppress(OSError):  # if this fails, the write below reports the error
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(self.path, write_level(level))
        self.stamp, self.foreign, self.lossy = file_stamp(self.path), False, False


class Draft:
    """A backup of unsaved work: a line of JSON, then the level.

    The window that owns a draft locks it, so an unlocked draft was left behind.
    """

    def __init__(self, path: Path, lock: Lock | None = None) -> None:
        self.path = path
        self.failure = ""
        self._lock = lock
        self._writer: threading.Thread | None = None

    @classmethod
    def new(cls, home: Path) -> "Draft":
        return cls(home / "drafts" / f"{time.time_ns()}-{os.getpid()}.draft")

    @classmethod
    def left_behind(cls, home: Path) -> "Draft | None":
        """The newest unlocked draft that this Clew can read. The others stay, for a later start or for a newer Clew."""
        for path in _drafts_in(home):
            with suppress(OSError):
                if not _is_from_newer_clew(path):
                    return cls(path, Lock(path.with_suffix(".lock"), wait=0))
        return None

    @property
    def is_writing(self) -> bool:
        return bool(self._writer and self._writer.is_alive())

    def keep(self, level: Level, target: SaveTarget | None) -> None:
        """Writes the draft in a thread, so that the caller does not wait for the disk."""
        self._wait()
        header: dict[str, object] = {"version": DRAFT_VERSION, "format": level.settings.get("format")}
        if target:
            header["target"] = {
                "path": str(target.path),
                "stamp": target.stamp,
                "foreign": target.foreign,
                "lossy": target.lossy,
            }
        self._writer = threading.Thread(target=self._write, args=(json.dumps(header).encode(), level))
        self._writer.start()

    def _write(self, header: bytes, level: Level) -> None:
        try:
            self._lock = self._lock or Lock(self.path.with_suffix(".lock"), wait=1)
            with atomic_file(self.path) as file:  # in pieces, or this thread would keep the game loop waiting
                file.write(header + b"\n")
                file.writelines(text_pieces(level.with_setting("format", "clew")))
        except (OSError, ClewError) as error:
            cause = getattr(error, "strerror", None) or error
            self.failure = _(
                "Unsaved work cannot be backed up in {folder}: {cause}", folder=self.path.parent, cause=cause
            )

    def load(self) -> tuple[Level, SaveTarget | None]:
        try:
            first, _newline, text = self.path.read_text("utf-8").partition("\n")
            header = json.loads(first)
            if not is_whole(header["version"], DRAFT_VERSION, DRAFT_VERSION):
                raise ValueError(_("its first line is damaged"))
            level = read_text(text, self.path.name, Options(unfinished=True)).level
            form = header.get("format")
            return level.with_setting("format", form if isinstance(form, str) else None), _target_of(header)
        except (OSError, ValueError, LookupError, TypeError, RecursionError, ClewError) as error:
            aside = self.path.with_suffix(".damaged")
            with suppress(OSError):
                self.path.rename(aside)
            self.release()
            message = _("Unsaved work could not be opened, and is kept as {path}: {cause}", path=aside, cause=error)
            raise ClewError(message) from error

    def discard(self) -> None:
        self._wait()
        with suppress(OSError):
            self.path.unlink()
        self.release()

    def release(self) -> None:
        self._wait()
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()

    def _wait(self) -> None:
        if self._writer:
            self._writer.join()


def has_newer_draft(home: Path) -> bool:
    for path in _drafts_in(home):
        with suppress(OSError):
            if _is_from_newer_clew(path):
                return True
    return False


def _drafts_in(home: Path) -> list[Path]:
    """The newest first."""
    return [home / "drafts" / name for name in sorted(glob("*.draft", root_dir=home / "drafts"), reverse=True)]


def _is_from_newer_clew(path: Path) -> bool:
    """Reads only the draft's version, since a newer Clew may have changed the rest of the format."""
    with path.open("rb") as file, suppress(ValueError, LookupError, TypeError, RecursionError):
        return is_whole(json.loads(file.readline())["version"], DRAFT_VERSION + 1)
    return False


def _target_of(header: dict[str, Any]) -> SaveTarget | None:
    """The save target in a draft's header, or None if that is damaged. Save will then ask where the level goes."""
    match header.get("target"):
        case {"path": str(path), "stamp": None | [int(), int(), int()] as stamp, "foreign": bool(foreign), **rest}:
            with suppress(ValueError):  # a name that no file can have
                file_stamp(path)
                if Path(path).name:
                    return SaveTarget(Path(path), tuple(stamp) if stamp else None, foreign, bool(rest.get("lossy")))
    return None
