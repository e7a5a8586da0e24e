"""The lines around a grid that are not rows of it: titles, rules, a size, coordinates."""

import re
from collections import Counter
from statistics import median_low

from game.formats.grid import Grid, Line
from game.formats.legends import Custom
from game.formats.source import Fault
from game.maze.tiles import ALL_TILES

GLYPH_LETTERS = set(ALL_TILES.decode() + "segfGFPXxoO")
WORD = re.compile(r"[^\W\d_]{2,}")
NUMBERS = re.compile(r"[\s(]*+\d{1,9}(?:(?:[\s,;()]++|\s*+[xX×*]\s*+)\d{1,9}){0,5}[\s,;)]*+")
RULE = re.compile(r"\s*+(?:[-=~_]{3,}+|```\w*+)\s*+")
SAMPLE = 400


class Margins:
    def __init__(self, lines: list[Line], custom: Custom) -> None:
        """Takes the margins off `lines`; what is left is `body`."""
        self.letters = GLYPH_LETTERS | set("".join(custom.roles.values()))
        self.named = custom.numbers
        middle = [text for _, text in lines[:: len(lines) // 40 + 1] if text.strip() and not self._has_word(text)]
        middle = [text for text in middle if not NUMBERS.fullmatch(text)] or middle
        counts = Counter("".join(text[:SAMPLE] for text in middle))
        self.fabric = [glyph for glyph, _ in counts.most_common() if glyph not in " \t,;"][:2]
        self.width = median_low(len(text.strip()) for text in middle) if middle else 0
        self.words = median_low(len(_numbers(text)) for text in middle) if middle else 0
        self.prose: list[Line] = []
        self.numbers: list[Line] = []
        first, end = 0, len(lines)
        while first < end and self._take(lines[first]):
            first += 1
        self.above = len(self.prose), len(self.numbers)
        while first < end and self._take(lines[end - 1]):
            end -= 1
        self.body = lines[first:end]

    def _take(self, line: Line) -> bool:
        if self.is_numbers(line.text):
            self.numbers.append(line)
        elif self.is_prose(line.text):
            self.prose.append(line)
        elif RULE.fullmatch(line.text):
            return line.text.strip()[0] not in self.fabric or len(line.text.strip()) != self.width
        else:
            return not line.text.strip(" \t,")
        return True

    def _has_word(self, text: str) -> bool:
        return any(not self.letters.issuperset(word) for word in WORD.findall(text[:SAMPLE]))

    def is_prose(self, text: str) -> bool:
        """A row with a typo is still mostly made of what the other rows are made of, or is as wide as they are."""
        if not self._has_word(text):
            return False
        text = text.strip()
        hits = sum(map(text.count, self.fabric))
        if len(text) == self.width:
            return hits < (2 if " " in text else 1)
        stands_alone = any(len(word) > 2 and word.isalpha() for word in text[:SAMPLE].split())
        return stands_alone or 2 * hits < len(text) - sum(map(text.count, " \t,;"))

    def is_numbers(self, text: str) -> bool:
        if not NUMBERS.fullmatch(text):
            return False
        words = _numbers(text)
        if len(words) == 1 and self.words <= 1:  # it may be a row of digits
            return len(words[0]) != self.width and len(words[0]) < 5
        if len(words) != self.words or not set(self.fabric) & set("0123456789"):
            return len(words) in (1, 2, 3, 4, 6)
        return len(words) == 2 and not all(word in self.fabric or word in self.named for word in words)

    @property
    def title(self) -> str:
        return self.prose[0].text.strip(" \t#/*-=,;\"'")[:200] if self.above[0] else ""

    def check_size(self, grid: Grid, sizes: list[tuple[int, int]], may_be_coordinates: bool) -> list[Line]:
        """Check the size line against the sizes that would be right. Gives the other lines of numbers."""
        above, below = self.numbers[: self.above[1]], self.numbers[self.above[1] :][::-1]
        if len(above) > 1 and _numbers(above[0].text) == ["1"] and len(_numbers(above[1].text)) == 2:
            above = above[1:]  # a contest's count of cases
        used = 2 if [len(_numbers(line.text)) for line in above[:2]] == [1, 1] else 1
        if not above:
            return below
        said = [int(word) for line in above[:used] for word in _numbers(line.text)]
        if len(said) != 3 and any(sorted(said[:2]) == sorted(size) or said in ([size[0]], [size[1]]) for size in sizes):
            grid.notes.append("with a size line")
            return above[0 if len(said) > 2 else used :] + below
        if may_be_coordinates and len(said) in (2, 4):
            return above + below
        rows, cols = sizes[0]
        message = f"the size line says {'x'.join(map(str, said))} and the grid is {rows}x{cols}"
        grid.faults.append(Fault(message, above[0].number))
        return []


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text[:SAMPLE])
