"""A level that has been opened, and where it came from."""

import os
from collections.abc import Generator
from copy import copy
from dataclasses import dataclass, field, replace

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import Task, in_thread
from game.base.words import one_line
from game.formats.library import short_name
from game.formats.reader import read_file
from game.formats.source import Options, Reading
from game.generate.recipe import endless
from game.maze.level import Level

Source = str | int  # a file, or a stage of the endless mode
POLL = 0.25  # seconds between looks at a file


@dataclass(frozen=True)
class Subject:
    level: Level
    source: Source | None = None
    options: Options = field(default_factory=Options)
    stamp: tuple[int, int, int] | None = None  # of the file, from before it was read
    note: str = ""  # how it was read, if not as a plain Clew level
    following: tuple[str, ...] = ()  # the files that come after it
    is_trial: bool = False  # from the editor, so it sets no record

    @classmethod
    def of(cls, reading: Reading, path: str | None, options: Options, stamp: tuple[int, int, int] | None) -> "Subject":
        return cls(reading.level, path, options, stamp, reading.note)

    @property
    def path(self) -> str | None:
        return self.source if isinstance(self.source, str) else None

    @property
    def is_adjusted(self) -> bool:
        """Whether flags or clicks gave it a start, exits or moves that its file may not have."""
        return bool(self.options.start or self.options.exits or self.options.moves)

    @property
    def title(self) -> str:
        title = self.level.title or (short_name(self.path) if self.path else "Untitled")
        return one_line(title[:200])


def as_saved(options: Options, unfinished: bool = False) -> Options:
    """Options that read a file in the same way, but leave it its own start, exits and moves."""
    options = copy(options)
    options.start, options.exits, options.moves, options.unfinished = None, (), None, unfinished
    return options


def load(source: Source, options: Options | None = None) -> Generator[None, None, Subject]:
    if isinstance(source, int):
        level = yield from endless(source).make()
        return Subject(level.with_setting("title", f"Endless {source}"), source)
    options = options or Options()

    def read() -> Subject:
        stamp = file_stamp(source)
        subject = Subject.of(read_file(source, options), source, options, stamp)
        _ = subject.level.walled, subject.level.kinds  # made here, off the game loop
        return subject

    is_small = (file_stamp(source) or (0, 0))[1] < 20_000
    return read() if is_small and _is_ordinary(source) else (yield from in_thread(read))


def _is_ordinary(path: str) -> bool:
    """Reading a pipe or a device could wait for ever."""
    return os.path.isfile(path) or not os.path.exists(path)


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


class Reloader:
    """Reads a level again when its file changes. While the file is broken, `error` says how."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.error = ""
        self._watch = FileWatch(subject.path if subject.path and os.path.isfile(subject.path) else None, subject.stamp)
        self._loading: Task[Subject] | None = None

    def update(self, seconds: float) -> bool:
        """True when `subject` or `error` is new."""
        if self._watch.has_changed(seconds) and self._watch.path:
            self._loading = Task(load(self._watch.path, self.subject.options))
        try:
            if not (self._loading and self._loading.work(0) and self._loading.result):
                return False
            self.subject, self.error = replace(self._loading.result, following=self.subject.following), ""
        except ClewError as error:
            self.error = (
                "\n".join(str(error).split("\n")[:3]) + "\nThe last good level is kept until the file is mended."
            )
        self._loading = None
        return True
