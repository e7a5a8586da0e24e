"""The lines around a grid that are not rows of it: titles, decorative lines, a size, coordinates."""

import re
from collections import Counter

from game.formats.plain import RULE_GLYPHS
from game.formats.source import Fault
from game.formats.text.cells import QUOTES, SEPARATORS, find_separator
from game.formats.text.legends import CustomLegend
from game.formats.text.page import Line, filled, sampled
from game.formats.text.table import Ends, Table
from game.maze.tiles import ALL_TILES, DOORS, KEYS, PORTALS
from game.text import _, ngettext

# These letters never count as a word. Other tiles' letters do, as in the title "The cave", unless the rows use them.
GLYPH_LETTERS = set((KEYS + DOORS + PORTALS).decode() + "SEsegfGFPXxoO")
WORD = re.compile(r"(?:[^\W\d_]|\ufffd){2,}")
NUMBERS = re.compile(r"[\s(]*+\d{1,9}(?:(?:[\s,;()]++|\s*+[xX×*]\s*+)\d{1,9}){0,5}[\s,;)]*+")
RULE = re.compile(rf"\s*+(?:[{re.escape(RULE_GLYPHS)}]{{3,}}+|--?|```\w*+)\s*+")
MARKUP = re.compile(r"\s*+(?:```\w*+|sep=.)\s*+")  # for Markdown, or for Excel
SYMBOL = re.compile(r"[^\w\s,;|]")
SIZE_AND_LEGEND = re.compile(r"(\d{1,9})[xX](\d{1,9})\D.{2,5}")
END_NAME = re.compile("start|end|exit|goal|from|entr|inicio|salida|meta|起点|终点|入口|出口", re.IGNORECASE)
EXIT_FIRST = re.compile(r"\W*(?:end|exit|goal|salida|meta|终点|出口)", re.IGNORECASE)
SIDE_NAMES = ("rows|height", "cols|columns|width")
BETWEEN_SEPARATORS = re.compile(r"[^\s,;]+")
SAMPLE = 400


class Margins:
    def __init__(self, lines: list[Line], custom: CustomLegend) -> None:
        """Takes the margins off `lines`, which leaves `body`. Lines below the body are listed from the bottom up."""
        self.tiles = _tiles_in_rows(lines)
        self.letters = GLYPH_LETTERS | self.tiles | _common_letters(lines) | set("".join(custom.roles.values()))
        self.digits = {"0", "1", *custom.numbers, *"".join(custom.roles.values())}
        middle = [text.strip() for text in sampled(lines) if not self._has_word(text)]
        counts = Counter("".join(text[:SAMPLE] for text in middle))
        glyphs = [glyph for glyph, _count in counts.most_common(12) if glyph not in " \t,;"]
        # These characters are probably the walls and the floor.
        self.main_glyphs = [glyph for rank, glyph in enumerate(glyphs) if rank < 2 or glyph in "#.01"]
        self.digits |= {glyph for glyph in self.main_glyphs if glyph.isdecimal() and counts[glyph] > 5}
        commonest = next((glyph for glyph, _count in counts.most_common() if glyph not in " \t,;-SEsegGFAB"), "")
        self.is_digits = commonest.isdecimal() and "#" not in counts
        shapes: Counter[tuple[int, int]] = Counter()  # each line votes with its cells
        for text in middle:
            words = _words(text)
            shapes[len(text), len(words)] += len("".join(words))
        self.width, self.words = max(shapes, key=shapes.__getitem__, default=(0, 0))
        self.glyphs = {glyph for glyph in counts if not glyph.isdecimal()} | {*self.main_glyphs, *"SE"}
        self.is_split = bool(find_separator([Line(0, text) for text in middle], custom))
        self.is_spread = not any(text[1:SAMPLE:2].strip() for text in middle if len(text) == self.width)
        self.pairs = sum(
            len(_words(line.text)) == 2 for line in {*lines[:4], *lines[-4:]} if NUMBERS.fullmatch(line.text)
        )
        self.prose: list[Line] = []
        self.numbers: list[Line] = []
        self.rules_like_rows: list[Line] = []  # the user is told of these, since they could have been tiles
        first, end = 0, len(lines)
        while first < end and self._take(lines[first]):
            first += 1
        self.prose_above, self.numbers_above = len(self.prose), len(self.numbers)
        self.rules_above = len(self.rules_like_rows)
        while first < end and self._take(lines[end - 1]):
            end -= 1
        self.first, self.end, self.body = first, end, lines[first:end]

    def _take(self, line: Line) -> bool:
        if MARKUP.fullmatch(line.text):
            return True
        if self.is_numbers(line.text):
            self.numbers.append(line)
        elif (size := SIZE_AND_LEGEND.fullmatch(line.text)) and self.width in map(int, size.groups()):
            self.numbers.append(line._replace(text=f"{size[1]} {size[2]}"))
        elif self.is_prose(line.text):
            self.prose.append(line)
        elif RULE.fullmatch(line.text):
            rule = line.text.strip()
            if len(rule) == self.width:
                if rule[0] in self.main_glyphs or rule[0] in self.tiles:
                    return False
                if rule[0] in ALL_TILES.decode():
                    self.rules_like_rows.append(line)
            elif abs(len(rule) - self.width) == 1 and rule[0] in self.tiles:
                return False  # a row of ice with a typo in it
        else:
            return not line.text.replace(",", "").strip()
        return True

    def _has_word(self, text: str) -> bool:
        return any(not self.letters.issuperset(word) for word in WORD.findall(text[:SAMPLE]))

    def is_prose(self, text: str) -> bool:
        """Whether the line is words. A row with a typo still has mostly the other rows' characters, or their width."""
        if not self._has_word(text) or self._is_row_with_remark(text):
            return False
        text = text.strip()
        hits = sum(map(text.count, self.main_glyphs))
        if len(text) == self.width or (abs(len(text) - self.width) == 1 and " " not in text):
            return hits < (2 if " " in text else 1)
        stands_alone = any(len(word) > 2 and word.isalpha() for word in text[:SAMPLE].split())
        return stands_alone or 2 * hits < len(text) - sum(map(text.count, " \t,;"))

    def _is_row_with_remark(self, text: str) -> bool:
        """Whether a row is left when the words are taken out. They may stand in place of one cell."""
        bare = text.translate({ord(glyph): "#" for glyph in self.main_glyphs if glyph in self.letters})
        words = [word for word in WORD.finditer(bare[:SAMPLE]) if not self.letters.issuperset(word[0])]
        if not words:
            return False
        first, end = words[0].start(), words[-1].end()
        if set(text[first:end]) & set(self.main_glyphs) & set("#01"):
            return False  # as in "start 0 0 exit 1 1"
        sides = text[:first], text[end:]
        if self.is_split:
            cells = sum(word.strip(QUOTES) in self.glyphs for side in sides for word in _words(side.replace("|", " ")))
            is_place = cells == 2 and END_NAME.search(text)
            return cells >= max(2, self.words - 1) and not is_place
        run = re.compile(f"[{re.escape(''.join(self.glyphs))}]+")
        step = 2 if self.is_spread else 1
        left, right = (max((len(part.strip()[::step]) for part in run.findall(side)), default=0) for side in sides)
        cols = (self.width + step - 1) // step
        if left and right and left + right > cols:
            return left != right and cols - 1 <= max(left, right) <= cols  # equal sides are the frame of a title
        return left + right >= max(cols - 1, min(cols, 3), 2)

    def is_numbers(self, text: str) -> bool:
        """Whether the line is a size or coordinates. A doubtful line counts as a row, so that its fault is reported."""
        if not NUMBERS.fullmatch(text):
            return False
        numbers, length = _numbers(text), len(text.strip())
        if self.words == 1 and length == self.width and len(_words(text)) == 1 < len(numbers):
            return str(self.width) in numbers  # 3x3 is a size, and 100x0 a row
        if len(numbers) == 1:
            could_be_row = (
                self.words == 1 and self.is_digits and self.digits.issuperset(numbers[0]) and 2 * length > self.width
            )
            return length < 5 and (length != self.width or self.words > 1) and not could_be_row
        if not self.is_digits:
            return len(numbers) == 2 or len(numbers) != self.words
        if self.digits.issuperset(numbers):
            # Beside rows of three, a lone pair is more likely a short row.
            return self.words == 1 or (len(numbers) == 2 and self.words > (2 if self.pairs > 1 else 3))
        slips = abs(self.words - len(numbers)) + sum(number not in self.digits for number in numbers)
        return len(numbers) == 2 or (len(numbers) in (3, 4) and len(numbers) != self.words and slips > 2)

    @property
    def title(self) -> str:
        return self.prose[0].text.strip(" \t#/*-=,;\"'")[:200] if self.prose_above else ""

    def _labelled_size(self) -> list[Line]:
        """Reads the size from a heading such as `rows: 5, cols: 9`."""
        heading = " ".join(line.text[:SAMPLE] for line in self.prose[: self.prose_above][:6])
        sides = [re.search(rf"\b(?:{names})\s*+[:=]\s*+(\d{{1,9}})", heading, re.IGNORECASE) for names in SIDE_NAMES]
        return [Line(self.prose[0].number, f"{sides[0][1]} {sides[1][1]}")] if sides[0] and sides[1] else []

    def explain(self, table: Table, sizes: list[tuple[int, int]], cases: int) -> None:
        """Adds what the margins say to the table. A size line may give any of `sizes`. The file has `cases` mazes."""
        others = self._check_size(table, sizes, cases)
        if self.title:
            table.settings["title"] = self.title
            table.notes.append(_("with the title {title!r}", title=self.title))
        if skipped := len(self.prose) - bool(self.title) + len(others) + len(self.rules_like_rows):
            table.notes.append(
                ngettext("leaving out {count:,} other line", "leaving out {count:,} other lines", skipped)
            )
        prose = self.prose[: self.prose_above] + self.prose[self.prose_above :][::-1]
        named = [line for line in prose if re.search(r"\d[\s,]+\d", line.text) and _names_an_end(line)]
        numbers = [int(word) for line in others + named for word in _numbers(line.text) if len(word) < 10]
        has_numbers_below = bool(others) and len(self.numbers) > self.numbers_above
        if len(numbers) in (2, 3, 6, 7) and not any(numbers[-2:]) and has_numbers_below:
            numbers = numbers[: len(numbers) // 4 * 4]  # a contest's input ends with zeros
        if len(numbers) % 4 == 0:
            numbers = numbers[:4]  # the first of several queries
        if len(numbers) > 1:
            table.ends_line = (others + named)[0].number
            is_backwards = len(numbers) == 4 and not others and EXIT_FIRST.match(named[0].text)
            table.ends = ends_from_numbers(numbers[2:] + numbers[:2] if is_backwards else numbers)
        if broken := next((line for line in others if self._may_be_a_broken_row(line, numbers)), None):
            table.faults.append(Fault(_("this line is too short for a row, and is no start and exit"), broken.number))

    def _may_be_a_broken_row(self, line: Line, numbers: list[int]) -> bool:
        return self.is_digits and len(numbers) not in (0, 2, 4) and not line.text.strip("01 \t,;")

    def _check_size(self, table: Table, sizes: list[tuple[int, int]], cases: int) -> list[Line]:
        """Checks the size line against the grid, and returns the other lines of numbers."""
        above, below = self.numbers[: self.numbers_above], self.numbers[self.numbers_above :][::-1]
        if len(above) > 1 and _numbers(above[0].text) == [str(cases)] and len(_numbers(above[1].text)) > 1:
            above = above[1:]  # a contest's count of cases
        if not above:
            above = self._labelled_size()
        used = 2 if [len(_numbers(line.text)) for line in above[:2]] == [1, 1] else 1
        if not above:
            return below
        said = [int(word) for line in above[:used] for word in _numbers(line.text)]
        if any(sorted(said[:2]) == sorted(size) or said in ([size[0]], [size[1]]) for size in sizes):
            table.notes.append(_("with a size line"))
            rest = [above[0]._replace(text=" ".join(map(str, said[2:])))] if len(said) > 3 else []
            return rest + above[used:] + below
        is_marked = any("S" in row.cells for row in table.rows)
        if sum(len(_numbers(line.text)) for line in above + below) == 4 and (0 in said or not is_marked):
            return above + below
        rows, cols = sizes[0]
        message = _(
            "the size line says {size} and the grid is {rows}x{cols}",
            size="x".join(map(str, said)),
            rows=rows,
            cols=cols,
        )
        table.faults.append(Fault(message, above[0].number))
        return []


def ends_from_numbers(numbers: list[int]) -> list[Ends]:
    """Each way to take a start and an exit: as row col or as x y, from 0 or from 1. One pair may be either end."""
    ways = []
    for first in (0, 1):
        for order in (1, -1):
            pairs = [numbers[at : at + 2][::order] for at in range(0, min(4, len(numbers) - 1), 2)]
            cells = [(row - first, col - first) for row, col in pairs]
            ways += [Ends(*cells)] if len(numbers) == 4 else [Ends(cells[0]), Ends(None, cells[-1])]
    return ways


def _names_an_end(line: Line) -> bool:
    return bool(re.search("[:=(]", line.text) or END_NAME.search(line.text))


def _common_letters(lines: list[Line]) -> set[str]:
    """Letters that are so common that they must be the wall or the floor."""
    counts = Counter("".join(text[:SAMPLE] for text in sampled(lines)))
    common = counts.most_common(2)
    if len(lines) < 3 or 3 * sum(count for _glyph, count in common) < 2 * counts.total():
        return set()
    return {glyph for glyph, _count in common if glyph.isalpha()}


def _tiles_in_rows(lines: list[Line]) -> set[str]:
    """The tiles in the lines that can only be rows of a Clew level."""
    texts = [line.text.strip() for line in filled(lines)]
    allowed = ALL_TILES.decode() + "".join(SEPARATORS)
    rows = [text for text in texts if not text.strip(allowed)]
    widths = Counter(map(len, rows))
    width = max(widths, key=widths.__getitem__, default=0)
    rows = [text for text in rows if len(text) == width]
    grid = "".join([text for text in rows if SYMBOL.search(text) and not RULE.fullmatch(text)])
    if not grid and len(rows) == len(texts):
        grid = "".join(rows)
    return {glyph for glyph in ALL_TILES.decode() if glyph in grid}


def _words(text: str) -> list[str]:
    return BETWEEN_SEPARATORS.findall(text[:SAMPLE])


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text[:SAMPLE])
