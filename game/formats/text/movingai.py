"""Moving AI maps, which have eight moves and no ends.

type octile
height 2
width 4
map
..@T
.GS.
"""

import re
from functools import partial

from game.formats.source import Fault, unreadable
from game.formats.text.legends import CustomLegend, Legend
from game.formats.text.page import Line, filled
from game.formats.text.table import LazyTable, Row, Table
from game.text import _

# G is ground and S swamp. W is water, which cannot be entered from land.
LEGEND = Legend("movingai", wall="@OTW", floor=".GS", start="", exit="")
SCENARIO = re.compile(r"\s*\d+\s+(\S+\.map)\s+\d+\s+\d+\s+\d+\s+\d+\s+\d+\s+\d+\s")


def find_mazes(lines: list[Line], _custom: CustomLegend) -> list[LazyTable]:
    first, *rest = filled(lines[:20]) or filled(lines)
    heading = first.text[:80].lower().split()
    if heading[:1] == ["version"] and rest and (query := SCENARIO.match(rest[0].text[:400])):
        message = _(
            "this is a Moving AI scenario: it lists starts and goals for the map {name}, and has no maze. Open that "
            "map; a start at x y is the row y and the column x",
            name=query[1].rpartition("/")[2],
        )
        raise unreadable(message)
    return [partial(_table, filled(lines))] if heading[:2] == ["type", "octile"] else []


def _table(lines: list[Line]) -> Table:
    header = re.fullmatch(
        r"(height|width) (\d{1,9}) (?!\1)(height|width) (\d{1,9}) map",
        " ".join(" ".join(line.text[:80] for line in lines[1:4]).lower().split()),
    )
    if not header:
        raise unreadable(_("a Moving AI map goes on with the lines height N, width N and map"), lines[0].number)
    size = {header[1]: int(header[2]), header[3]: int(header[4])}
    table = Table(list(map(Row.typed, lines[4:])), "movingai", LEGEND, settings={"moves": 8})
    table.notes.append(_("a Moving AI map, with 8 moves"))
    rows, cols = len(table.rows), len(lines[-1].text.strip())
    if (size["height"], size["width"]) != (rows, cols):
        message = _(
            "the header says {height}x{width} and the grid is {rows}x{cols}",
            height=size["height"],
            width=size["width"],
            rows=rows,
            cols=cols,
        )
        table.faults.append(Fault(message, lines[1].number))
    return table
