"""What the chooser says, for someone who knows nothing of legends and flags."""

import re
from collections.abc import Sequence
from functools import reduce

from game.formats.source import both
from game.maze.tiles import EXIT
from game.screens.core.opened_level import OpenedLevel, has_ends
from game.text import _, listed


def question_words(readings: Sequence[OpenedLevel]) -> tuple[str, str]:
    """The title, and the line under it."""
    if len(readings) == 1:
        return _("Is this your maze?"), _("Clew had to guess. Open it if it looks right, or mark its start and exit.")
    if len({each.options.maze for each in readings}) > 1:
        return _("Which maze do you want?"), _("There is more than one maze here. Pick the one to open.")
    return _("Which one is your maze?"), _("This can be read in more than one way. Pick the picture that looks right.")


def caption_of(opened: OpenedLevel) -> str:
    level, options, sentences = opened.level, opened.options, []
    if options.maze:
        sentences.append(_("Maze {number}.", number=options.maze))
    if walls := re.findall(r"\bwall=(\S+)", options.legend or ""):
        sentences.append(_("Walls are {characters}.", characters=reduce(both, (f"“{wall}”" for wall in walls))))
    if options.moves == 8:
        sentences.append(_("With diagonal moves."))
    if options.moves == 2:
        sentences.append(_("Moving only down and right."))
    if has_ends(level) and level.features.count(EXIT) == 1:
        start, end = (f"({row},{col})" for row, col in (level.start, level.exits[0]))
        sentences.append(_("From {start} to {exit}.", start=start, exit=end))
    return listed([*sentences, _("{rows}×{cols} cells.", rows=level.rows, cols=level.cols)], " ")
