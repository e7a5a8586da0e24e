"""A level that has been opened, and where it came from."""

import os
from collections.abc import Generator
from copy import copy
from datetime import date
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import in_thread
from game.base.words import one_line
from game.formats.level_files import shown_hint, shown_title
from game.formats.reader import is_picture, load_bytes, read_file
from game.formats.source import Options, Reading
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, START
from game.text import N_, _

MOST_FOUND = 100  # puzzles kept in memory
SMALL_FILE = 20_000  # bytes


class EndlessPuzzle(NamedTuple):
    number: int


Source = str | int | EndlessPuzzle | date  # a file, an endless maze or puzzle, or the puzzle of that day
_found: dict[EndlessPuzzle | date, Level] = {}  # so that a puzzle whose card is showing opens at once


class OpenedLevel(NamedTuple):
    """A level, with all that is needed to read it again and to go on from it."""

    level: Level
    source: Source | None = None
    options: Options = Options()
    stamp: tuple[int, int, int] | None = None  # the file's stamp, taken before it was read
    note: str = ""  # how it was read, if not as a plain Clew level
    following: tuple[str, ...] = ()  # the files that come after it
    is_trial: bool = False  # from the editor, so it sets no record
    is_lossy: bool = False  # whether bytes of its file were replaced
    asked_with: Options | None = None  # if the user picked one of several readings, the options from before that choice
    warning: str = ""  # about the first comment that was probably meant as a rule

    @classmethod
    def of(
        cls, reading: Reading, path: str | None, options: Options, stamp: tuple[int, int, int] | None
    ) -> "OpenedLevel":
        name = os.path.basename(reading.name)
        warning = next((fault.heading(name) for fault in reading.ignored_rules()), "")
        return cls(reading.level, path, options, stamp, reading.note, is_lossy=reading.is_lossy, warning=warning)

    @property
    def path(self) -> str | None:
        return self.source if isinstance(self.source, str) else None

    @property
    def is_adjusted(self) -> bool:
        """Whether flags or clicks gave it a start, exits or moves that its file may not have."""
        return bool(self.options.start or self.options.exits or self.options.moves)

    @property
    def needs_ends(self) -> bool:
        return not (self.options.unfinished or has_ends(self.level))

    def without_ends(self) -> "OpenedLevel":
        level = self.level
        tiles = level.tiles.translate(bytes.maketrans(bytes([START, EXIT]), bytes([FLOOR, FLOOR])))
        return self._replace(level=level.with_grid(level.rows, level.cols, tiles))

    @property
    def title(self) -> str:
        """In the user's language. The level keeps the words that a file would store."""
        if isinstance(self.source, str):
            title = shown_title(self.level, self.source)
        elif self.source is None:
            title = self.level.title or _("Untitled")
        else:
            message, fields = _made_title(self.source)
            title = _(message, **fields)
        return one_line(title[:200])

    @property
    def hint(self) -> str:
        if isinstance(self.source, EndlessPuzzle | date):
            return _(self.level.hint)
        return shown_hint(self.level, self.path) if self.path else self.level.hint


def has_ends(level: Level) -> bool:
    return START in level.kinds and EXIT in level.kinds


def as_saved(options: Options, unfinished: bool = False) -> Options:
    """Options that read a file in the same way, but leave it its own start, exits and moves."""
    options = copy(options)
    options.start, options.exits, options.moves, options.unfinished = None, (), None, unfinished
    return options


def load(source: Source, options: Options | None = None) -> Generator[None, None, OpenedLevel]:
    if isinstance(source, int):
        from game.generate.recipe import endless  # not needed at launch

        level = yield from endless(source).make()
        return OpenedLevel(_titled(level, source), source)
    if not isinstance(source, str):
        return OpenedLevel((yield from _puzzle(source)), source)
    options = options or Options()

    def read() -> OpenedLevel:
        stamp = file_stamp(source)
        opened = OpenedLevel.of(read_file(source, options), source, options, stamp)
        # Fills the level's caches here, so that the game loop does not have to.
        _cached = opened.level.walled, opened.level.kinds
        return opened

    return read() if _is_quick_to_read(source) else (yield from in_thread(read))


def _puzzle(source: EndlessPuzzle | date) -> Generator[None, None, Level]:
    from game.generate.puzzles import daily, endless_puzzle  # not needed at launch

    if source not in _found:
        recipe = daily(source) if isinstance(source, date) else endless_puzzle(source.number)
        level = yield from recipe.make()
        if len(_found) >= MOST_FOUND:
            del _found[next(iter(_found))]
        _found[source] = _titled(level, source)
    return _found[source]


def _made_title(source: int | EndlessPuzzle | date) -> tuple[str, dict[str, object]]:
    """A message and its fields."""
    if isinstance(source, date):
        return N_("Puzzle of {date}"), {"date": source.isoformat()}
    if isinstance(source, EndlessPuzzle):
        return N_("Puzzle {number}"), {"number": source.number}
    return N_("Endless {stage}"), {"stage": source}


def _titled(level: Level, source: int | EndlessPuzzle | date) -> Level:
    message, fields = _made_title(source)
    return level.with_setting("title", message.format(**fields))


def _is_quick_to_read(path: str) -> bool:
    """Reading a pipe or a device could block for ever, and even a small file may hold a picture that takes seconds."""
    try:
        if not os.path.isfile(path):
            return not os.path.exists(path)
        return os.path.getsize(path) < SMALL_FILE and not is_picture(load_bytes(path))
    except (OSError, ClewError):
        return True  # it is refused at once
