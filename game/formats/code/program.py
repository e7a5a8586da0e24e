"""What a program's text says about its maze: its constants, its wall, its start and its exit. Nothing is run.

start = (1, 0)            int endX = N - 1, endY = 4;         A name says that these are the ends.
mgpath(1, 1, M, N);       if (x == 4 && y == 4) ...           These may be the ends, or anything else.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from game.formats.text.table import Ends
from game.maze.level import Cell

TERM = r"(?:len\([\w.]{1,40}(?:\[\w\])?\)|[\w.]{1,40}+(?:\[\w\]\.\w+)?(?:\(\))?)"
SUM = rf"-?{TERM}(?:[ \t]*[+-][ \t]*{TERM})*"
VALUE = rf"""(?:{SUM}|'[^'\n]'|"[^"\n]")"""
DEFINITION = re.compile(
    rf"(?:#define[ \t]+(\w+)[ \t]+\(?|(?<![\w.])([\w.]{{1,60}})[ \t]*=[ \t]*)({VALUE})\)?[ \t]*(?=[,;\n]|\Z)"
)
PAIR_DEFINITION = re.compile(rf"(?m)^[ \t]*([\w.]+), *([\w.]+) *= *\(?({SUM}), *({SUM})\)?[ \t]*$")
FIELD = r"(?:\.?(\w+)\s*[:=]\s*)?"
NAMED_PAIR = re.compile(
    rf"\b(?P<name>\w{{1,40}}+)\s*+(?:[=:]\s*+(?:new\s++)?(?P<maker>[\w:]*+)(?:\[\])?\s*+)?"
    rf"(?P<bracket>[({{\[])\s*+{FIELD}({SUM})\s*,\s*{FIELD}({SUM})\s*[,)}}\]]"
)
PAIR_TYPE = r"(?:\w+::)?(?:[A-Z]\w*|(?:make_?)?(?i:pair|tuple|point|pos|position|coord|cell|node|vec2?|int)(?:_t)?)"
DECLARED = re.compile(rf"(?:\b{PAIR_TYPE}|\w>) +(?:\w+ ?\([^()]*\), ?)?\Z")  # as before start in Point start(1, 2)
NO_PLACE = {"color", "colour", "rgb", "time", "date", "size", "button", "text", "font", "dir", "direction"}
CALL = re.compile(r"\b(\w{1,40}+)\s*\((?=((?:[^(){};]|\([^(){};]{0,80}+\)){1,160}+)\))")
TEST = re.compile(rf"\b([\w.]{{1,40}}+)\s*===?\s*\(?({SUM})[\s)]*(?:&&|and)[\s(]*[\w.]+\s*===?\s*\(?({SUM})")
# The text around a pair, as in Point(1, 2).
WRAPPING = re.compile(r"(?:new )?\b[A-Z]\w+\(|(?<!\w)[(\[]|[)\]](?=\s*(?:,|$))")
LOCAL = re.compile(r"(?<![\w.(])(?<!\(int )(\w{1,40}+) *= *(\d{1,9}) *(?=[,;\n])")  # but not a loop's counter
ROLES = (
    re.compile(r"start(?:ing)?|src|source|begin|entry|entrance|entrada|inicio|inicial|ini|origen|origin|init|s|in"),
    re.compile(r"end(?:ing)?|exit|goal|target|dest(?:ination|ino)?|dst|finish|salida|meta|fin(?:al)?|[etg]|out"),
)
AXES = (re.compile(r"x|r|row|i|fila"), re.compile(r"y|c|col(?:umn|umna)?|j"))
SOLVES = re.compile(
    r"path|solv|maze|[db]fs|search|find|walk|way|star|resol|busc|camino|laber|labyr|^rat|^go$|^mg", re.IGNORECASE
)
WALL = re.compile(r"(?:\w+_)?(?:wall|obstacle|block(?:ed)?|barrier|muro|pared)s?(?:_\w+)?", re.IGNORECASE)
# These names are variables, even if they are set only once.
CHANGING = {"x", "y", "i", "j", "k", "r", "c", "row", "col"}
LONGEST = 200_000  # characters that are looked at, besides the arrays
NEAR = 300  # characters before a call, in which its arguments may be set
DEEPEST = 5
MOST_WAYS = 2  # how many possible cells are kept for each end


class ProgramText:
    def __init__(self, text: str) -> None:
        self.text = text = re.sub(r"[ \t]{2,}", " ", text)[:LONGEST]
        self.y_is_row = bool(re.search(r"(?i)\[[\w.]{0,20}y(?: ?[+-] ?\w+)?\]\[[\w.]{0,20}x\b", text))
        found = [(one or other, value) for one, other, value in DEFINITION.findall(PAIR_DEFINITION.sub("", text))]
        for first, second, *values in PAIR_DEFINITION.findall(text):
            found += zip((first, second), values, strict=True)
        found = [(name, value) for name, value in found if not name[0].isdecimal()]  # as in a legend: 0 = path
        meanings = Counter(name for name, _value in set(found))
        self.values = {name: value for name, value in found if meanings[name] == 1 and name not in CHANGING}
        self.size = (0, 0)

    @property
    def wall(self) -> str:
        """The value of a constant such as WALL, if there is just one."""
        values = {value.strip("'\"") for name, value in self.values.items() if WALL.fullmatch(name)}
        return values.pop() if len(values) == 1 and len(max(values)) < 3 else ""

    def number(self, text: str, depth: int = 0) -> int | None:
        """Evaluates a sum of numbers, constants and the maze's own lengths. Returns None if that is not possible."""
        if depth > DEEPEST or not re.fullmatch(SUM, text.strip()) or len(text) > 80:
            return None
        total = 0
        for sign, term in re.findall(rf"([+-]?)\s*({TERM})", text)[:DEEPEST]:
            if term.isdecimal():
                value: int | None = int(term)
            elif re.search(r"^len\(|\.(?:length|size\(\))$", term):
                value = self.size["[" in term] or None
            else:
                value = self.number(self.values.get(term, ""), depth + 1)
            if value is None:
                return None
            total += -value if sign == "-" else value
        return total

    def ends(self, rows: int, cols: int) -> list[Ends]:
        """Pairs each possible start with each possible exit, using the best evidence for each. These may be guesses."""
        return self._best_ends(rows, cols, self._named_pairs(), self._named_numbers(), self._calls(), self._tests())

    def named_ends(self, rows: int, cols: int) -> list[Ends]:
        """Returns only the ends that the program names, as in `start = (1, 0)`."""
        return self._best_ends(rows, cols, self._named_pairs(), self._named_numbers())

    def _best_ends(self, rows: int, cols: int, *sources: Iterator[tuple[int, Cell]]) -> list[Ends]:
        self.size = rows, cols
        evidence = list(map(list, sources))
        found: list[list[Cell | None]] = []
        for role in (0, 1):
            taken = found[0] if found else []
            kinds = ([cell for which, cell in kind if which == role and cell not in taken] for kind in evidence)
            best = [(rows - 1, cols - 1) if cell == self.size else cell for cell in next(filter(None, kinds), [])]
            cells: list[Cell | None] = list(dict.fromkeys(best))
            found.append(cells[:MOST_WAYS] or [None])
        return [Ends(*pair) for pair in product(*found) if any(pair)]

    def _cell(self, first: str, second: str, first_name: str = "") -> Cell | None:
        """Students mostly write maze[x][y], so x is the row unless the program shows otherwise."""
        row, col = self.number(first), self.number(second)
        if row is None or col is None:
            return None
        axis = first_name.lower()[-1:]
        is_turned = (axis == "y") != self.y_is_row if axis in ("x", "y") else self.y_is_row and not axis
        return (col, row) if is_turned or first_name.lower().endswith("col") else (row, col)

    def _named_pairs(self) -> Iterator[tuple[int, Cell]]:
        for pair in NAMED_PAIR.finditer(self.text):
            field, first, _field, second = pair.groups("")[3:]
            words = [word for word in _words(pair["name"]) if len(word) > 2]
            role = _role(words) if NO_PLACE.isdisjoint(words) else None
            if role is not None and self._is_stored(pair) and (cell := self._cell(first, second, field)):
                yield role, cell

    def _is_stored(self, pair: re.Match[str]) -> bool:
        """Whether the name holds the two numbers. In find_exit(0, 4) or end = max(1, 2), a function only gets them."""
        if pair["maker"] is not None:
            return not pair["maker"] or bool(re.fullmatch(PAIR_TYPE, pair["maker"]))
        is_declared = DECLARED.search(self.text[max(0, pair.start() - 80) : pair.start()])
        return pair["bracket"] == "{" or bool(is_declared) or _words(pair["name"])[0] == "set"

    def _named_numbers(self) -> Iterator[tuple[int, Cell]]:
        parts: dict[tuple[int, int], str] = {}
        for name in self.values:
            words = _words(name)
            if len(words) == 1 and (joined := re.fullmatch(r"(\w+?)(row|col|[xyrcij])", words[0])):
                words = list(joined.groups())
            axis = next((at for at, names in enumerate(AXES) for word in words if names.fullmatch(word)), None)
            if axis is not None and (role := _role(words)) is not None:
                parts.setdefault((role, axis), name)
        for role in (0, 1):
            names = parts.get((role, 0), ""), parts.get((role, 1), "")
            if cell := self._cell(*names, "x" if "x" in _words(names[0]) or names[0].endswith("x") else "row"):
                yield role, cell

    def _calls(self) -> Iterator[tuple[int, Cell]]:
        for call in CALL.finditer(self.text):
            if not SOLVES.search(call[1]) and _role([word for word in _words(call[1]) if len(word) > 3]) is None:
                continue
            words: list[str] = re.split(r"\s*,\s*", WRAPPING.sub("", call[2]))
            just_set: dict[str, str] = dict(LOCAL.findall(self.text[max(0, call.start() - NEAR) : call.start()]))
            numbers = [word for word in (just_set.get(word, word) for word in words) if self.number(word) is not None]
            if len(numbers) > 1 and len(numbers) + 3 >= len(words):
                if len(numbers) in (2, 4, 6) and tuple(map(self.number, numbers[:2])) == self.size:
                    numbers = numbers[2:]
                for role, at in enumerate(range(0, 4 if len(numbers) == 4 else len(numbers[:2]), 2)):
                    if (cell := self._cell(*numbers[at : at + 2])) and cell != self.size:
                        yield role, cell

    def _tests(self) -> Iterator[tuple[int, Cell]]:
        for name, first, second in TEST.findall(self.text):
            if (cell := self._cell(first, second, name)) and any(cell):
                yield 1, cell


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def _role(words: list[str]) -> int | None:
    """0 for the start, 1 for the exit."""
    return next((role for role, names in enumerate(ROLES) if any(map(names.fullmatch, words))), None)
