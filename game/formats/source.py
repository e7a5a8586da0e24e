"""What every format shares: the caller's options, faults with their place in the file, and the result."""

from collections.abc import Callable
from itertools import islice

from game.base.errors import ClewError
from game.maze.level import Cell, Level
from game.maze.tiles import MAX_CELLS
from game.text import _

MAX_BYTES = 64 * 1024 * 1024
MOST_SHOWN = 5
EXCERPT = 40  # characters on either side of the caret
REPLACED = "\ufffd"  # stands for bytes that are not valid text

TextPosition = tuple[int, int]  # line and column, from 1


class Options:
    """What the user says about a file. With `unfinished`, a grid that cannot be played yet is no error."""

    def __init__(
        self,
        *,
        legend: str | None = None,
        start: Cell | None = None,
        exits: tuple[Cell, ...] = (),
        moves: int | None = None,
        corners: str | None = None,
        encoding: str | None = None,
        maze: int | None = None,
        unfinished: bool = False,
    ) -> None:
        self.legend = legend
        self.start = start
        self.exits = exits
        self.moves = moves
        self.corners = corners
        self.encoding = encoding
        self.maze = maze  # which maze in the file, counted from 1
        self.unfinished = unfinished


class Reading:
    """A level, with how it was read. `note` is empty for a plain Clew level."""

    def __init__(
        self, level: Level, name: str, locate: Callable[[Cell], TextPosition], form: str, note: str = ""
    ) -> None:
        self.level = level
        self.name = name
        self.locate = locate
        self.format = form
        self.note = note
        self.comment_lines: dict[str, int] = {}  # the line of each comment, by its text
        self.is_lossy = False  # whether bytes that are not valid text were replaced
        self.flags = ""  # when Clew asks, the command-line flags that select this reading
        self.options = Options()  # the same choice as Options, added to the caller's own options

    def ignored_rules(self) -> list["Fault"]:
        """The first few comments that were probably meant as rules. Whoever opens the level must say so.

        They are not part of `note`, because a level with a note is treated as a file in another format.
        """
        comments = self.level.comments
        if not comments:
            return []
        from game.formats.near_misses import near_misses

        return [
            Fault(problem.message, self.comment_lines.get(comments[problem.comment or 0][1]))
            for problem in islice(near_misses(self.level, only_rules=True), MOST_SHOWN)
        ]


class Fault:
    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        self.message = message
        self.line = line
        self.column = column

    def heading(self, name: str) -> str:
        return ":".join(str(part) for part in (name, self.line, self.column) if part is not None) + f": {self.message}"


class Unreadable(Exception):
    """Raised within the formats; the reader adds the file's name and text, which makes it a LevelError."""

    def __init__(self, *faults: Fault, question: str = "", readings: tuple[Reading, ...] = ()) -> None:
        self.faults = faults
        self.question = question
        self.readings = readings


def unreadable(message: str, line: int | None = None, column: int | None = None) -> Unreadable:
    return Unreadable(Fault(message, line, column))


def not_text(line: int, column: int | None = None) -> Unreadable:
    message = _("the maze has bytes that are not valid text; save it as UTF-8, or name its encoding with --encoding")
    return unreadable(message, line, column)


def both(one: str, other: str) -> str:
    return _("{one} and {other}", one=one, other=other)


def unforeseen(error: Exception) -> Fault:
    """Turns an unexpected error into a Fault, so that it stops only the file that caused it."""
    if isinstance(error, MemoryError):
        return Fault(_("there is not enough memory for this file"))
    return Fault(_("Clew failed on this file because of a bug in Clew: {error}", error=repr(error)[:200]))


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise unreadable(
            _(
                "the grid is {rows}x{cols}, past the limit of {limit} million cells",
                rows=rows,
                cols=cols,
                limit=MAX_CELLS // 10**6,
            )
        )


class LevelError(ClewError):
    """A file could not be opened. If Clew must ask how to read it, this has a `question` and `readings`.

    Those readings may have no start or exit yet.
    """

    def __init__(self, name: str, cause: Unreadable, text: str = "") -> None:
        self.faults = cause.faults
        self.question = cause.question
        self.readings = list(cause.readings)
        shown = [
            fault.heading(name) + ("" if self.readings else _excerpt(text, fault)) for fault in self.faults[:MOST_SHOWN]
        ]
        if len(self.faults) > MOST_SHOWN:
            shown.append(_("{name}: and more; `clew check` lists them", name=name))
        super().__init__("\n".join(shown))


def _excerpt(text: str, fault: Fault) -> str:
    if fault.line is None or not text:
        return ""
    start = 0
    for _line in range(fault.line - 1):
        start = text.find("\n", start) + 1
    caret = (fault.column or 1) - 1
    skipped = max(0, caret - EXCERPT)
    line = text[start + skipped : start + caret + EXCERPT].partition("\n")[0]
    line = "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in line)
    return f"\n  {line}" + (f"\n  {' ' * (caret - skipped)}^" if fault.column else "")
