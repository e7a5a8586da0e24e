"""Reads a level from a file, or from a program's own text or lists."""

import os
from collections.abc import Iterable

from game.base.errors import ClewError
from game.base.words import printable
from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.formats.source import Options, Reading
from game.library.arguments import Exits, LegendArgument, Pair, reading_options, wrong_type
from game.maze.level import Level
from game.text import _

UNNAMED = "<level>"  # used in messages instead of a file's name


def load(
    path: str | os.PathLike[str],
    *,
    legend: LegendArgument | None = None,
    start: Pair | None = None,
    exit: Exits | None = None,
    moves: int | None = None,
    corners: str | None = None,
    encoding: str | None = None,
    maze: int | None = None,
) -> Level:
    """Read a file, or the bundled level of this name. The keywords are the reading flags of the commands."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", repr("maze.txt"), path)
    name = os.fsdecode(path)
    if "\n" in name and not os.path.lexists(name):
        raise ClewError(_("load takes the name of a file; for the text of a level, use parse"))
    return _logged(read(name, reading_options(legend, start, exit, moves, corners, encoding, maze)))


def parse(
    grid: str | Iterable[Iterable[object]],
    *,
    legend: LegendArgument | None = None,
    start: Pair | None = None,
    exit: Exits | None = None,
    moves: int | None = None,
    corners: str | None = None,
    maze: int | None = None,
) -> Level:
    """Read text, rows of text, nested lists or a NumPy array, as `load` reads a file that holds the same."""
    from game.library.grids import read_grid

    return _logged(read_grid(grid, UNNAMED, reading_options(legend, start, exit, moves, corners, maze=maze)))


def read(name: str, options: Options) -> Reading:
    """`name` is a file, a bundled level, or - for standard input."""
    return read_file(resolve(name), options)


def _logged(reading: Reading) -> Level:
    """A command says how it read a foreign format, and which rules it ignored. A library logs that instead."""
    ignored = reading.ignored_rules()
    if reading.note or ignored:
        import logging

        logger = logging.getLogger("clew")
        if reading.note:
            logger.info("%s: %s", reading.name, reading.note)
        for fault in ignored:
            logger.warning("%s", printable(fault.heading(reading.name)))
    return reading.level
