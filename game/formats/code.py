"""Mazes in source code: a whole program, or a few rows pasted from one. Nothing is run.

maze = [              int maze[2][3] = {                int maze[2][3] = {1, 0, 0,
    "#S.",                {1, 0, 0},   // a comment                       1, 1, 0};
    "#.E",                {1, 1, 0},
]                     };
"""

import re
from bisect import bisect
from collections import Counter
from functools import partial
from itertools import accumulate, pairwise

from game.formats import typed
from game.formats.cells import split_row
from game.formats.legends import CustomLegend
from game.formats.page import Line, filled
from game.formats.program import Program
from game.formats.source import Place, unreadable
from game.formats.table import Maze, Row, Table
from game.text import _

STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^“”\n]*+”|‘[^‘’\n]*+’)"""
CELL = r"""(?:["'“‘][^\n]["'”’]|[^\s,\[\]{}()"'“‘;=/]++)"""
# A long string, an innermost list of at least two cells, a string, or a comment (as which a JSON key counts).
PIECE = re.compile(
    rf"""(?P<quotes>\"\"\"|\'\'\'|(?<!`)`(?!`))\\?(?P<long>(?s:.*?))(?P=quotes)
    | [\[{{(](?P<list>[\s,]*+{CELL}(?:[\s,]++{CELL})++)[\s,]*+[\]}})]
    | (?P<string>{STRING}(?!\s*+:))
    | (?P<comment>"\w++"\s*+: | //[^\n]*+ | /\*(?:[^*]|\*(?!/))*+(?:\*/|\Z) | \.split\((?:{STRING})?\)
        | \#[ ]++[\w\["'(][^\n]*+ | \#(?!define)[^\W\d]{{3}}[^\n]*+
        | (?:(?<=[\]}})"'],) | (?<=[\]}})]))[ \t]++\#[^\n]*+)""",
    re.VERBOSE,
)
NEXT_ROW = r"\w+(?:\.(?:append|add|push_back|push)|\[\d+\]\s*=|\s*\+=)"
WRAPPER = r"list|\.toCharArray|new \w+ ?\[\]|Arrays\.asList|List\.of|vec!|\bL\b"
OWN_BRACES = r'(?<=")\s*\}\s*,\s*\{(?=\s*(?:"|\Z))'  # round each string of a C array
BETWEEN_ROWS = re.compile(rf"(?:{OWN_BRACES}|[\s,;+\\()]|{NEXT_ROW}|{WRAPPER})*+")
OPENING = re.compile(rf"(?:\A|(?P<bracket>[\[{{])|[=:]|\w\s*\(|return)(?:[\s(\\]|{WRAPPER})*\Z")
NAME = re.compile(r"(\w+)\W*?(?:\[[^\]]*\]\s*)*[=:][^=;]*\Z")
NOT_A_MAZE = re.compile(r"dir|move|delta|step|offset|next|neigh|vis(?:it|$)|colou?r|menu|^d[xyrc]?$", re.IGNORECASE)
PROGRAM = re.compile(
    r"(?m)^\s*(?:#include|import |from \w+ import|def |class |function |public "
    r"|int main|using |print\(|for \w+ in |return )"
)
MOST_GLYPHS = 14
NEAR = 200  # characters before an array, in which it is declared

Run = list[re.Match[str]]  # pieces that follow each other as rows do


def find_mazes(lines: list[Line], custom: CustomLegend) -> list[Maze]:
    if not any(re.search(r"""[\[{("'“‘`]|^\s*(?:#include|import )""", line.text) for line in lines):
        return []
    code = _Code(lines, custom)
    runs = [run for run in code.runs() if code.is_like_a_maze(run)]
    if any(code.width(run) > 2 for run in runs):
        runs = [run for run in runs if code.width(run) > 2]  # pairs beside a wider array are coordinates
    if runs:
        return [partial(code.table, run) for run in runs]
    if len(PROGRAM.findall(code.text)) > 1:
        raise unreadable(_("this is a program with no maze written in it; if it reads a file, open that file"))
    return []


class _Code:
    def __init__(self, lines: list[Line], custom: CustomLegend) -> None:
        self.lines, self.custom = lines, custom
        self.text = "\n".join(line.text for line in lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))
        comments = [piece for piece in PIECE.finditer(self.text) if piece["comment"]]
        # A comment with one quote in it may be a row that lost the other.
        self.bare = _blanked(self.text, [piece for piece in comments if not re.fullmatch(r'#[^"]*",?\s*', piece[0])])
        self.pieces = [piece for piece in PIECE.finditer(self.bare) if not piece["comment"]]
        self.program = Program(_blanked(self.bare, [piece for piece in self.pieces if len(piece[0]) > NEAR // 2]))

    def place(self, base: int, index: int = 0) -> Place:
        line = bisect(self.starts, base + index) - 1
        return self.lines[line].number, base + index - self.starts[line] + 1

    def runs(self) -> list[Run]:
        runs: list[Run] = []
        for piece in self.pieces:
            last = runs[-1][-1] if runs else None
            is_alike = last and not piece["long"] and not last["long"] and bool(piece["list"]) == bool(last["list"])
            if last and is_alike and BETWEEN_ROWS.fullmatch(self.bare, last.end(), piece.start()):
                runs[-1].append(piece)
            else:
                runs.append([piece])
        return runs

    def _before(self, run: Run) -> str:
        return self.bare[max(0, run[0].start() - NEAR) : run[0].start()]

    def width(self, run: Run) -> int:
        words = self._words(run)
        return len(words[len(words) // 2])

    def _words(self, run: Run) -> list[list[str]]:
        """Roughly the cells of its first rows."""
        if not run[0]["list"]:
            return [list(line.text[:NEAR]) for line in filled(self._string_lines(run[:NEAR]))[:NEAR]] or [[]]
        if len(run) > 1:
            return [re.findall(CELL, piece["list"][: 5 * NEAR]) for piece in run[:NEAR]]
        words = re.findall(CELL, run[0]["list"][: NEAR * NEAR])
        return [words[first:end] for first, end in pairwise(self._row_ends(run[0], len(words))) if first < len(words)]

    def is_like_a_maze(self, run: Run) -> bool:
        """Not a table of directions, an empty `visited` grid, a call's arguments, or words for people."""
        rows = self._words(run)
        counts = Counter(word for row in rows for word in row)
        is_all_there_is = len(self.pieces) == len(run) and not PROGRAM.search(self.bare) and self._fills_the_file(run)
        if is_all_there_is and (max(len(rows), len(run)) > 1 or len(self.lines) < 4):
            is_csv = (
                not run[0]["long"]
                and "[" not in self._before(run)
                and 2 * sum(len(row) < 2 for row in rows) > len(rows)
            )
            return not is_csv
        name = NAME.search(self._before(run))
        if len(rows) < 2 or not 1 < len(counts) <= 2 * MOST_GLYPHS or (name and NOT_A_MAZE.search(name[1])):
            return False
        if 4 * sum(count for _word, count in counts.most_common(4)) < 3 * counts.total():
            return False
        width = self.width(run)
        if not run[0]["list"]:
            is_even = 2 * sum(abs(len(row) - width) < 3 for row in rows) > len(rows)
            return (
                width > 2 and is_even and not any(re.search(r"[a-z]{3} [a-z]{2}", "".join(row)) for row in rows[1:-1])
            )
        values = {self.program.values.get(word, word) for word in counts}
        is_cell = [bool(re.fullmatch(r"""-?\d{1,2}(\.0*)?|.|["'“‘].["'”’]|(?i:true|false)""", word)) for word in values]
        if 3 * sum(is_cell) < 2 * len(values):
            return False
        opening = OPENING.search(self._before(run))
        return width > 2 or bool(
            opening and opening["bracket"] and values == {"0", "1"} and counts.total() > 4 * bool(name is None)
        )

    def _fills_the_file(self, run: Run) -> bool:
        """Whether no rows stand outside it, as they do where it is only a title or coordinates."""
        outside = self.bare[: run[0].start()] + "\n" + self.bare[run[-1].end() :]
        return len(re.findall(r"(?m)^\W*[#*%.01|+SEXx][#*%.01|+SEXx\W]+$", outside[: NEAR * NEAR])) < 2

    def table(self, run: Run) -> Table:
        self._refuse_a_slip(run)
        table = Table(self._list_rows(run)) if run[0]["list"] else typed.shaped(self._string_lines(run), self.custom)
        name = NAME.search(self._before(run))
        where = _("from {name} in source code", name=name[1]) if name else _("from source code")
        table.notes.append(where)
        if not table.format:
            table.runs_between_corners = True
            table.wall = self.custom.glyph(self.program.wall)
            table.ends = self.program.ends(len(table.rows), len(table.rows[0].cells))
        return table

    def _refuse_a_slip(self, run: Run) -> None:
        """A lost bracket or quote would cut rows off, so the array must open and close where the run does."""
        if run[0]["long"]:
            return
        opening = OPENING.search(self._before(run))
        gap = BETWEEN_ROWS.match(self.bare, run[-1].end())
        end = gap.end() if gap else run[-1].end()
        following = self.bare[end : end + NEAR].partition("\n")[0]
        is_closed = following[:1] in ("", "]", "}")
        is_like_a_row = re.search(r"""["'“”]\W*$|[#*%.]{2}|(?:[01][\s,]++){2}[01]""", following)
        is_statement = not (opening and opening["bracket"]) and (
            ";" in self.bare[run[-1].end() : end] or not is_like_a_row
        )
        at = self.pieces.index(run[0])
        has_lost_a_row = at > 0 and self._could_go_on(self.pieces[at - 1], run[0])
        if has_lost_a_row or not opening or not (is_closed or is_statement):
            message = _("a slip in the brackets or quotes stands between two rows here")
            raise unreadable(message, *self.place(end if opening and not has_lost_a_row else run[0].start()))

    def _could_go_on(self, before: re.Match[str], row: re.Match[str]) -> bool:
        """Whether a piece is like the row after it, and no array ends or begins between them."""
        is_alike = bool(before["list"]) == bool(row["list"]) and abs(len(before[0]) - len(row[0])) < 3
        return is_alike and not re.search(r"[\[\]{};=]", self.bare[before.end() : row.start()])

    def _string_lines(self, run: Run) -> list[Line]:
        lines = []
        for piece in run:
            group = "long" if piece["long"] is not None else "string"
            at = piece.start(group) + (group == "string")
            text = piece["long"] if group == "long" else piece["string"][1:-1].removesuffix("\\n")
            for part in re.split(r"(\\n\\?\n?|\n)", text):
                if not part.startswith(("\\n", "\n")):
                    number, column = self.place(at)
                    lines.append(Line(number, part.replace("\\\\", "\\"), column))
                at += len(part)
        if run[0]["long"] is not None:  # the lines that hold only its quotes
            lines = lines[(not lines[0].text.strip()) : len(lines) - (not lines[-1].text.strip())]
        return lines

    def _list_rows(self, run: Run) -> list[Row]:
        names = {
            word: self.program.values[word] for row in self._words(run) for word in row if word in self.program.values
        }
        rows = [
            split_row(
                piece["list"],
                "," if "," in piece["list"] else " ",
                partial(self.place, piece.start("list")),
                self.custom,
                names,
            )
            for piece in run
        ]
        if len(run) > 1:
            return rows
        flat = rows[0].stripped() if run[0]["list"].lstrip().startswith(",") else rows[0]
        return [flat.cut(first, end) for first, end in pairwise(self._row_ends(run[0], len(flat.cells)))]

    def _row_ends(self, flat: re.Match[str], count: int) -> list[int]:
        """One flat list may hold the whole grid. Its rows are as long as declared, or else as its lines."""
        declared = re.search(r"\[[^\[\]]*\]\s*\[([^\[\]]+)\]\s*=?\s*\Z", self._before([flat]))
        cols = self.program.number(declared[1]) if declared else None
        if cols and 0 < cols <= count:
            return [*range(0, count, cols), count]
        return list(
            accumulate((len(re.findall(CELL, line)) for line in flat["list"].split("\n") if line.strip()), initial=0)
        )


def _blanked(text: str, pieces: list[re.Match[str]]) -> str:
    """With spaces in place of the pieces, so that all else stays where it is."""
    parts, done = [], 0
    for piece in pieces:
        parts += [text[done : piece.start()], " " * len(piece[0])]
        done = piece.end()
    return "".join([*parts, text[done:]])
