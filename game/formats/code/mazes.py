"""Mazes in source code: a whole program, or a few rows pasted from one. Nothing is run.

maze = [              int maze[2][3] = {                int maze[2][3] = {1, 0, 0,
    "#S.",                {1, 0, 0},   // a comment                       1, 1, 0};
    "#.E",                {1, 1, 0},
]                     };
"""

import re
from collections import Counter
from functools import partial

from game.formats.code.arrays import Array, Code
from game.formats.source import Unreadable, unreadable
from game.formats.text import typed
from game.formats.text.kinds import other_array
from game.formats.text.legends import CustomLegend
from game.formats.text.page import Line
from game.formats.text.posts import with_posts
from game.formats.text.table import LazyTable, Table
from game.text import _

NOT_A_MAZE = re.compile(r"dir|move|delta|step|offset|next|neigh|vis(?:it|$)|colou?r|menu|^d[xyrc]?$", re.IGNORECASE)
PROGRAM = re.compile(
    r"(?m)^[^\S\n]*+(?:#include|import |from \w+ import|def |class |function |public "
    r"|int main|using |print\(|for \w+ in |return )"
)
SIGN_OF_CODE = re.compile(r"""[\[{("'“‘`]|^\s*(?:#include|import )""")
LIKE_A_CELL = re.compile(r"""-?\d{1,2}(\.0*)?|.|["'“‘].["'”’]|(?i:true|false)""")
TYPED_ROW = re.compile(r"(?m)^[^\w\n]*?[#*%.01|+SEXx](?:[01SEXx]|[^\w\n])++$")
MOST_VALUES = 28


def find_mazes(lines: list[Line], custom: CustomLegend) -> list[LazyTable]:
    if not any(SIGN_OF_CODE.search(line.text) for line in lines):
        return []
    code = Code(lines)
    arrays, statements = code.arrays(), len(PROGRAM.findall(code.text))
    if len(arrays) == 1 and not statements and _is_pasted_alone(arrays[0]):
        if arrays[0].has_lists and not custom.roles and (kind := other_array(arrays[0].sample)):
            raise Unreadable(kind)
        return [partial(_table, arrays[0], custom)]
    arrays = list(filter(_is_like_a_maze, arrays))
    arrays = [array for array in arrays if array.width > 2] or arrays  # pairs beside a wider array are coordinates
    if not arrays and statements > 1:
        raise unreadable(_("this is a program with no maze written in it; if it reads a file, open that file"))
    return [partial(_table, array, custom) for array in arrays]


def _is_pasted_alone(array: Array) -> bool:
    """Whether the array is the whole maze, and not a title or coordinates beside a typed maze, or quoted CSV cells."""
    has_rows = max(len(array.sample), len(array.pieces)) > 1 or len(array.code.lines) < 4
    is_csv = array.width < 2 and not array.is_one_string and not array.is_in_brackets
    return has_rows and not is_csv and len(TYPED_ROW.findall(array.outside[:4000])) < 2


def _is_like_a_maze(array: Array) -> bool:
    """Rules out a table of directions, an empty `visited` grid, a call's arguments and ordinary sentences."""
    rows = array.sample
    if len(rows) < 2 or NOT_A_MAZE.search(array.name):
        return False
    counts = Counter(word for row in rows for word in row)
    if (
        not 1 < len(counts) <= MOST_VALUES
        or 4 * sum(count for _word, count in counts.most_common(4)) < 3 * counts.total()
    ):
        return False
    if not array.has_lists:
        is_even = 2 * sum(abs(len(row) - array.width) < 3 for row in rows) > len(rows)
        has_words = any(re.search(r"[a-z]{3} [a-z]{2}", "".join(row)) for row in rows[1:-1])
        return array.width > 2 and is_even and not has_words
    values = {array.code.program.values.get(word, word) for word in counts}
    if 3 * sum(bool(LIKE_A_CELL.fullmatch(value)) for value in values) < 2 * len(values):
        return False
    return array.width > 2 or (values == {"0", "1"} and array.is_in_brackets and bool(array.name))


def _table(array: Array, custom: CustomLegend) -> Table:
    array.refuse_a_slip()
    if array.has_lists:
        table = Table(array.list_rows(custom))
    else:
        table = typed.shaped(with_posts(array.string_lines()), custom)
    table.notes.append(_("from {name} in source code", name=array.name) if array.name else _("from source code"))
    if not table.format:
        table.runs_between_corners = True
        table.wall = custom.glyph(array.code.program.wall)
        size = len(table.rows), len(table.rows[0].cells)
        table.ends = array.code.program.named_ends(*size)
        table.possible_ends = [ends for ends in array.code.program.ends(*size) if ends not in table.ends]
    return table
