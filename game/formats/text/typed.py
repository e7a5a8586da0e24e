"""Mazes that are typed as rows, with whatever stands around them.

Maze 3
5 9            # . S #      1,0,S,1      +--+--+
#########                                |S    |
"""

import re
from functools import partial

from game.formats.plain import is_plainly_clew
from game.formats.source import REPLACED, Unreadable, not_text, unreadable
from game.formats.text import cells, drawn, underscores
from game.formats.text.grid import Grid
from game.formats.text.legends import CLEW, CustomLegend
from game.formats.text.margins import Margins
from game.formats.text.page import Line, filled
from game.formats.text.parts import could_be_one, split_parts
from game.formats.text.posts import with_posts
from game.formats.text.table import LazyTable, Row, Table
from game.maze.tiles import FLOOR
from game.text import _

FLOORS_LINE = re.compile(r"\s*(\d{1,4})\s+(\d{1,4})\s+\d{1,4}\s*")


def as_clew(lines: list[Line]) -> Table:
    return Table(list(map(Row.typed, filled(lines))), legend=CLEW)


def find_clew_level(lines: list[Line], custom: CustomLegend) -> list[LazyTable]:
    """Reads a valid Clew grid as a Clew level, even if another format could also read it."""
    rows = filled(lines)
    has_gaps = rows[-1].number - rows[0].number >= len(rows)  # blank lines between the rows need a closer look
    if custom.roles or has_gaps or re.search("[^!-~]|0", rows[len(rows) // 2].text.strip()):
        return []
    if len({len(line.text.strip()) for line in rows}) > 1:
        return []
    grid = Grid(table := as_clew(lines), CLEW, custom)
    has_dots_or_no_indent = FLOOR in grid.level.tiles or len({row.place(0)[1] for row in grid.rows}) == 1
    return [lambda: table] if not grid.faults and has_dots_or_no_indent and is_plainly_clew(grid.level) else []


def find_mazes(lines: list[Line], custom: CustomLegend) -> list[LazyTable]:
    spoilt = [line for line in lines if REPLACED in line.text]
    if 3 * len(spoilt) > len(filled(lines)) + 2:  # too many for a title
        raise not_text(spoilt[0].number)
    if "|" not in "".join(custom.roles.values()):
        lines = with_posts(lines)
    margins = Margins(lines, custom)
    if not margins.body:
        raise unreadable(_("there is no grid, only text"), filled(lines)[0].number)
    parts = split_parts(lines, margins)
    whole: LazyTable = partial(_table, lines, custom, 1, margins)
    if len(parts) == 1:
        return [whole]
    size = FLOORS_LINE.fullmatch(filled(lines)[0].text)
    if size and int(size[2]) == len(Margins(parts[0], custom).body) and 1 < int(size[1]) <= len(parts):
        message = _("this is a maze of {count} floors, one above the other; Clew reads flat mazes", count=size[1])
        raise unreadable(message, filled(lines)[0].number)
    mazes: list[LazyTable] = [partial(_table, part, custom, len(parts), None) for part in parts]
    return mazes + [whole] * could_be_one(parts, margins)


def _table(lines: list[Line], custom: CustomLegend, cases: int, margins: Margins | None) -> Table:
    margins = margins or Margins(lines, custom)
    if not margins.body:
        raise unreadable(_("there is no grid, only text"), lines[0].number)
    table = shaped(_with_rows_of_spaces(lines, margins.first, margins.end), custom)
    rows = [row.cells.strip() for row in table.rows if row.cells.strip()] or [""]
    for at, line in enumerate(margins.rules_like_rows):
        # If the grid's outer row is all wall, this line cannot change a route.
        if rows[0 if at < margins.rules_above else -1].strip("#"):
            message = _(
                "this line may be a row of ice, or only decoration; "
                "if it is ice, add the line '; format: clew' at the top, and if not, remove it"
            )
            raise unreadable(message, line.number)
    heights = {len(rows), len(table.rows), len(margins.body)}
    widths = [len(rows[len(rows) // 2].rstrip()), max(map(len, rows)), max(len(row.cells) for row in table.rows)]
    sizes = [(len(rows), widths[0])] + [(height, width) for height in heights for width in widths[1:]]
    if table.format == "drawn" or any("|" in row for row in rows):  # a drawing's size line counts cells, not characters
        sizes.append((len(rows) // 2, widths[0] // 2))
    elif len(set(rows[0] + rows[-1])) == 1:
        sizes.append((len(rows) - 2, widths[0] - 2))  # without its outer wall
    margins.explain(table, sizes, cases)
    return table


def shaped(lines: list[Line], custom: CustomLegend) -> Table:
    """Splits lines into cells. The lines must all be rows, with no margins around them."""
    body = filled(lines)
    if not body:
        raise unreadable(_("there is no grid"))
    draws_walls = "|" not in "".join(custom.roles.values())
    if draws_walls and drawn.is_drawn(body):
        try:
            return _drawn(drawn.drawn_rows(body))
        except Unreadable as failure:  # the strokes may be plain walls, a character to a cell
            return Table(list(map(Row.typed, lines)), doubt=failure.faults[0])
    if draws_walls and underscores.is_underscored(body):
        return _drawn(underscores.underscored_rows(body))
    if separator := cells.find_separator(body, custom):
        rows = [cells.split_row(line.text, separator, line.place, custom) for line in body]
        return Table(rows, notes=[_("with cells split by {separators}", separators=_(cells.SEPARATORS[separator]))])
    if " " not in custom.roles.get("floor", "") and cells.is_spread(body):
        return Table([Row.typed(line).stripped().halved() for line in body], notes=[_("with a space between cells")])
    if cells.is_doubled(body):
        return Table([Row.typed(line).halved() for line in lines], notes=[_("with two characters to a cell")])
    return Table(list(map(Row.typed, lines)))


def _drawn(rows: list[Row]) -> Table:
    note = _("a maze drawn with thin walls, as {rows}x{cols} tiles", rows=len(rows), cols=len(rows[0].cells))
    return Table(rows, "drawn", notes=[note])


def _with_rows_of_spaces(lines: list[Line], first: int, end: int) -> list[Line]:
    """The body with the lines of spaces next to it, which are rows where space is the floor."""
    while first > 0 and lines[first - 1].text.isspace():
        first -= 1
    while end < len(lines) and lines[end].text.isspace():
        end += 1
    return lines[first:end]
