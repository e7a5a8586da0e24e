"""Moving AI maps, which have eight moves and no ends.

type octile
height 2
width 4
map
..@T
.GS.
"""

import re

from game.formats.grid import Grid, Line, Row
from game.formats.source import Fault, unreadable
from game.text import N_, _

# G is ground and S swamp. W is water, which cannot be entered from land.
TILES = dict.fromkeys(".GS", ".") | dict.fromkeys("@OTW", "#")


def is_map(lines: list[Line]) -> bool:
    return lines[0].text.lower().split()[:2] == ["type", "octile"]


def read_map(lines: list[Line], grid: Grid) -> None:
    lines = [line for line in lines if line.text.strip()]
    header = re.fullmatch(
        r"(height|width) (\d{1,9}) (?!\1)(height|width) (\d{1,9}) map",
        " ".join(" ".join(line.text[:80] for line in lines[1:4]).lower().split()),
    )
    if not header:
        raise unreadable(_("a Moving AI map goes on with the lines height N, width N and map"), lines[0].number)
    size = {header[1]: int(header[2]), header[3]: int(header[4])}
    grid.fill([Row.typed(line).stripped() for line in lines[4:]], TILES, N_("unknown tile {tile!r} in a Moving AI map"))
    if (size["height"], size["width"]) != (len(grid.rows), grid.cols):
        message = _(
            "the header says {height}x{width} and the grid is {rows}x{cols}",
            height=size["height"],
            width=size["width"],
            rows=len(grid.rows),
            cols=grid.cols,
        )
        grid.faults.append(Fault(message, lines[1].number))
    grid.format, grid.marks_ends = "movingai", False
    grid.settings["moves"] = 8
    grid.notes.append(_("a Moving AI map, with 8 moves"))
