"""The arrays that are written out in source code, in any language with brackets and quotes."""

import re
from bisect import bisect
from functools import cached_property, partial
from itertools import accumulate, pairwise

from game.formats.code.program import ProgramText
from game.formats.source import TextPosition, unreadable
from game.formats.text.cells import split_row
from game.formats.text.legends import CustomLegend
from game.formats.text.page import Line, filled
from game.formats.text.table import Row
from game.text import _

STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^“”\n]*+”|‘[^‘’\n]*+’)"""
CELL = r"""(?:["'“‘][^\n]["'”’]|[^\s,\[\]{}()"'“‘;=/]++)"""
# Matches a long string, an innermost list of at least two cells, a string, or a comment. A JSON key counts as a
# comment.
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
OWN_BRACES = r'(?<=")\s*\}\s*,\s*\{(?=\s*(?:"|\Z))'  # braces around each string of a C array
BETWEEN_ROWS = re.compile(rf"(?:{OWN_BRACES}|[\s,;+\\()]|{NEXT_ROW}|{WRAPPER})*+")
OPENING = re.compile(rf"(?:\A|(?P<bracket>[\[{{])|[=:]|\w\s*\(|return)(?:[\s(\\]|{WRAPPER})*\Z")
NAME = re.compile(r"(\w+)\W*?(?:\[[^\]]*\]\s*)*[=:][^=;]*\Z")
SUBSCRIPT = re.compile(r"\[ *[\w.]+ [-+*] [\w.]+ *\]")  # as in mg[M + 2][N + 2], which is no pair of rows
RECORD = re.compile(r'\{\s*+"\w++"\s*+:')  # as in {"north": 1, "east": 0}, whose values are no row
LIKE_A_ROW = re.compile(r"""["'“”]\W*$|[#*%.]{2}|(?:[01][\s,]++){2}[01]""")
# How many characters before an array are searched for its declaration. It is also the number of rows sampled.
NEAR = 200

Piece = re.Match[str]


class Code:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        text = "\n".join(line.text for line in lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))
        comments = [piece for piece in PIECE.finditer(text) if piece["comment"]]
        # A "comment" that ends in its only quote is really a row whose opening quote is missing.
        self.text = _blanked(text, [piece for piece in comments if not re.fullmatch(r'#[^"]*",?\s*', piece[0])])
        found = PIECE.finditer(self.text)
        pieces = (piece for piece in found if not piece["comment"] and not SUBSCRIPT.fullmatch(piece[0]))
        self.pieces = [piece for piece in pieces if not RECORD.match(text, piece.start())]

    @cached_property
    def program(self) -> ProgramText:
        return ProgramText(_blanked(self.text, [piece for piece in self.pieces if len(piece[0]) > NEAR // 2]))

    def place(self, base: int, index: int = 0) -> TextPosition:
        line = bisect(self.starts, base + index) - 1
        return self.lines[line].number, base + index - self.starts[line] + 1

    def arrays(self) -> list["Array"]:
        arrays: list[Array] = []
        for last, piece in pairwise([None, *self.pieces]):
            if (
                last
                and piece
                and _are_alike(last, piece)
                and BETWEEN_ROWS.fullmatch(self.text, last.end(), piece.start())
            ):
                arrays[-1].pieces.append(piece)
            elif piece:
                arrays.append(Array(self, piece, last))
        return arrays


def _are_alike(one: Piece, other: Piece) -> bool:
    return one["long"] is None and other["long"] is None and bool(one["list"]) == bool(other["list"])


def _blanked(text: str, pieces: list[Piece]) -> str:
    """Replaces the pieces with spaces, so that all other text keeps its position."""
    parts, done = [], 0
    for piece in pieces:
        parts += [text[done : piece.start()], " " * len(piece[0])]
        done = piece.end()
    return "".join([*parts, text[done:]])


class Array:
    """One or more lists or strings that follow each other like the rows of a grid."""

    def __init__(self, code: Code, first: Piece, previous: Piece | None) -> None:
        self.code, self.pieces, self.previous = code, [first], previous
        self.has_lists, self.is_one_string = bool(first["list"]), first["long"] is not None

    @property
    def before(self) -> str:
        return self.code.text[max(0, self.pieces[0].start() - NEAR) : self.pieces[0].start()]

    @property
    def outside(self) -> str:
        return self.code.text[: self.pieces[0].start()] + "\n" + self.code.text[self.pieces[-1].end() :]

    @property
    def name(self) -> str:
        return found[1] if (found := NAME.search(self.before)) else ""

    @property
    def is_in_brackets(self) -> bool:
        return bool((opening := OPENING.search(self.before)) and opening["bracket"])

    @cached_property
    def sample(self) -> list[list[str]]:
        """Roughly the cells of its first rows."""
        if not self.has_lists:
            return [list(line.text[:NEAR]) for line in filled(self.string_lines(NEAR))[:NEAR]] or [[]]
        if len(self.pieces) > 1:
            return [re.findall(CELL, piece["list"][: 5 * NEAR]) for piece in self.pieces[:NEAR]]
        words = re.findall(CELL, self.pieces[0]["list"][: NEAR * NEAR])
        return [words[first:end] for first, end in pairwise(self._row_ends(len(words))) if first < len(words)]

    @property
    def width(self) -> int:
        return len(self.sample[len(self.sample) // 2])

    def refuse_a_slip(self) -> None:
        """A lost bracket or quote would cut rows off, so the array must open and close where its rows do."""
        if self.is_one_string:
            return
        text, last = self.code.text, self.pieces[-1].end()
        end = gap.end() if (gap := BETWEEN_ROWS.match(text, last)) else last
        following = text[end : end + NEAR].partition("\n")[0]
        ends_a_statement = not self.is_in_brackets and (";" in text[last:end] or not LIKE_A_ROW.search(following))
        if not OPENING.search(self.before) or self._follows_a_lost_row():
            end = self.pieces[0].start()
        elif following[:1] in ("", "]", "}") or ends_a_statement:
            return
        raise unreadable(_("a slip in the brackets or quotes stands between two rows here"), *self.code.place(end))

    def _follows_a_lost_row(self) -> bool:
        previous, first = self.previous, self.pieces[0]
        if not (previous and _are_alike(previous, first) and abs(len(previous[0]) - len(first[0])) < 3):
            return False
        return not re.search(r"[\[\]{};=]", self.code.text[previous.end() : first.start()])

    def string_lines(self, most_pieces: int | None = None) -> list[Line]:
        lines = []
        for piece in self.pieces[:most_pieces]:
            at = piece.start("long") if self.is_one_string else piece.start() + 1
            text = piece["long"] if self.is_one_string else piece["string"][1:-1].removesuffix("\\n")
            for part in re.split(r"(\\n\\?\n?|\n)", text):
                if not part.startswith(("\\n", "\n")):
                    number, column = self.code.place(at)
                    lines.append(Line(number, part.replace("\\\\", "\\"), column))
                at += len(part)
        if self.is_one_string:  # without the lines that hold only its quotes
            return lines[(not lines[0].text.strip()) : len(lines) - (not lines[-1].text.strip())]
        return lines

    def list_rows(self, custom: CustomLegend) -> list[Row]:
        values = self.code.program.values
        names = {word: values[word] for row in self.sample for word in row if word in values}
        rows = []
        for piece in self.pieces:
            place = partial(self.code.place, piece.start("list"))
            rows.append(split_row(piece["list"], "," if "," in piece["list"] else " ", place, custom, names))
        if len(rows) > 1:
            return rows
        return [rows[0].cut(first, end) for first, end in pairwise(self._row_ends(len(rows[0].cells)))]

    def _row_ends(self, count: int) -> list[int]:
        """One flat list may hold the whole grid. Its rows are as long as declared, or else as its lines."""
        declared = re.search(r"\[[^\[\]]*\]\s*\[([^\[\]]+)\]\s*=?\s*\Z", self.before)
        cols = self.code.program.number(declared[1]) if declared else None
        if cols and 0 < cols <= count:
            return [*range(0, count, cols), count]
        lines = filter(str.strip, self.pieces[0]["list"].split("\n"))
        return list(accumulate((len(re.findall(CELL, line)) for line in lines), initial=0))
