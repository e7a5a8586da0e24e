"""What goes into a zip. A folder often holds marks, answers and notes too, so a file must prove to be a level."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.base.errors import ClewError
from game.formats.level_files import LITTER, is_level_folder, is_paper
from game.formats.plain import write_level
from game.formats.reader import load_text, read_file
from game.formats.source import LevelError, Options, Reading
from game.maze.tiles import WALL
from game.packs.details import DETAILS_FILE, name_within
from game.packs.names import PICTURES, PROGRAMS
from game.text import _, listed


@dataclass
class ZipContents:
    """The paths of the files to pack, and of those that stay behind."""

    folder: str = ""
    levels: list[str] = field(default_factory=list)
    papers: list[str] = field(default_factory=list)
    mazes_only: dict[str, bytes] = field(default_factory=dict)  # for a level whose file has other text too
    left_out: list[str] = field(default_factory=list)

    def remarks(self, most_names: int) -> list[str]:
        """What the user should know about the zip, beyond its number of levels."""

        def names(paths: Sequence[str]) -> str:
            shown = [name_within(self.folder, path) for path in paths[:most_names]]
            if len(paths) > most_names:
                shown.append(_("{more:,} more", more=len(paths) - most_names))
            return listed(shown)

        remarks = []
        if self.papers:
            remarks.append(_("Also packed: {names}", names=names(self.papers)))
        if self.mazes_only:
            remarks.append(_("Packed without the text around the maze: {names}", names=names([*self.mazes_only])))
        if self.left_out:
            remarks.append(_("Left out: {names}", names=names(self.left_out)))
            remarks.append(_("To share a maze that was left out, first save it as a Clew level."))
        return remarks


def choose_contents(name: str, candidates: Sequence[str], folder: str = "", output: str = "") -> ZipContents:
    """`folder` is the pack's, if the candidates are all of one pack. Messages call the pack `name`."""
    contents = ZipContents(folder)
    for path in candidates:
        if reading := _level_in(path):
            contents.levels.append(path)
            if _has_other_text(path, reading):  # such a file's title is only a guess from its first line
                contents.mazes_only[path] = write_level(reading.level.with_setting("title", None))
    if not contents.levels:
        raise ClewError(_("{name}: nothing here is a level that Clew can read; `clew check` says why", name=name))
    files = _visible_files(folder) if folder else candidates
    if folder:
        contents.papers = [path for path in files if is_paper(name_within(folder, path)) and os.path.isfile(path)]
    packed = {*contents.levels, *contents.papers}
    contents.left_out = [path for path in files if path not in packed and os.path.abspath(path) != output]
    return contents


def _level_in(path: str) -> Reading | None:
    """The level in a file, or None.

    A program is refused because it may be a solution. An ambiguous file is refused because it may be a list of
    students' marks.
    """
    if path.lower().endswith(PROGRAMS):
        return None
    try:
        return read_file(path)
    except LevelError:
        return _unfinished_level_in(path)


def _unfinished_level_in(path: str) -> Reading | None:
    """Any number can be read as a row of tiles, so an unfinished level must also have a wall or a title."""
    try:
        reading = read_file(path, Options(unfinished=True))
    except LevelError:
        return None
    level = reading.level
    return reading if not reading.note and (level.title or WALL in level.tiles) else None


def _has_other_text(path: str, reading: Reading) -> bool:
    """Whether there are words above or below the maze, apart from its title and its comments."""
    if not reading.note or reading.format == "movingai" or path.lower().endswith(PICTURES):
        return False
    try:
        lines = re.split(r"\r\n|\r|\n", load_text(path))
    except LevelError:
        return True
    level = reading.level
    (first, _left), (last, _right) = reading.locate((0, 0)), reading.locate((level.rows - 1, level.cols - 1))
    around = (line.strip() for line in lines[: first - 1] + lines[last:])
    return any(line != level.title and not line.startswith(";") and any(map(str.isalpha, line)) for line in around)


def _visible_files(folder: str) -> list[str]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(is_level_folder, folders))
        shown = (name for name in sorted(names) if not name.lower().startswith((".", DETAILS_FILE, *LITTER)))
        found += [os.path.join(parent, name) for name in shown]
    return found
