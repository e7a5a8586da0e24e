"""Traces as students type them, and as their programs print them.

push 3 4      1. PUSH (3,4)      apilar 3 4      进栈(3, 4)      pop      (3, 4) -> (3, 5) -> (2, 5)      RRDD
"""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple

from game.maze.level import Cell
from game.text import qgettext


class StatementKind(Enum):
    STACK = auto()  # a push or a pop
    QUEUE = auto()  # an enqueue or a dequeue
    CELL = auto()  # a cell of a route
    BACKWARD_CELL = auto()  # a cell of a route whose arrows point backwards
    LETTERS = auto()  # a route's moves
    NO_ROUTE = auto()
    FOUND = auto()  # a solver returned True
    RETURNED = auto()  # the route that follows is what a solver returned, after its steps
    REMARK = auto()  # a line that is ignored, but may have been meant as a step or a cell
    UNREADABLE = auto()  # a line that was meant as a step, but cannot be read


class Statement(NamedTuple):
    """One thing that a student's trace says, rightly or not. A line may hold several."""

    line: int
    push: bool = False
    cell: Cell | None = None  # a pop may leave it out
    kind: StatementKind = StatementKind.STACK
    text: str = ""  # the text of a line that is not a push, a pop or a cell
    entry: int | None = None  # for a pop, the number of the push that made its entry, where that is known

    def in_words(self, is_queue: bool) -> str:
        if not self.cell:
            return qgettext(is_queue, "push" if self.push else "pop")
        return qgettext(is_queue, "push {cell}" if self.push else "pop {cell}", cell=self.cell)


VERBS = {
    word: (push, kind)
    for push, kind, words in (
        (True, StatementKind.STACK, "push pushed pushing apilar apila apilo apilado apilando meter insertar"),
        (True, StatementKind.STACK, "进栈 入栈 压栈 压入 進棧 入棧 壓棧 壓入"),
        (
            False,
            StatementKind.STACK,
            "pop popped poped popping desapilar desapila desapilo desapilado desapilando sacar",
        ),
        (False, StatementKind.STACK, "出栈 退栈 弹栈 弹出 出棧 退棧 彈出"),
        (True, StatementKind.QUEUE, "enqueue enqueued enq encolar encola encolado 入队 进队 入队列 入隊"),
        (False, StatementKind.QUEUE, "dequeue dequeued deq desencolar desencola desencolado 出队 出队列 出隊"),
    )
    for word in words.split()
}
MAIN_VERBS = ("push", "pushed", "pop", "popped", "enqueue", "dequeue", "apilar", "desapilar", "encolar", "desencolar")
NOT_TYPOS = ("top", "pos", "queue", "queued", "deque", "pila", "pushes", "pops")  # like a verb, but common in prints
MOVE_WORDS = {"up": "u", "down": "d", "left": "l", "right": "r", "jump": "j", "wait": "w"}
PUNCTUATION = str.maketrans("【】、。−–—", "[],.---")

# The patterns see lower case, with full-width characters made plain.
VERB = rf"(?P<verb>{'|'.join(sorted(VERBS, key=len, reverse=True))})(?![a-z])"
NUMBERING = r"[\s,;|\"*•-]*+(?:(?:step|paso|步骤|第)?\s*+\#?\(?\d{1,9}\s*+步?[\s.):,;|\"-]*+)?"
FILLER = r"(?:\s*+(?:cell|node|position|onto|to|from|off|the|stack|queue|la|celda|casilla|nodo)\b)*+"
PAIR = (
    r"(?:(?:row|fila|r|f|行)\s*+[=:]?\s*+)?(?P<row>-?\d{1,9})[\s,;|\]\[\"]++"
    r"(?:(?:columna|column|col|c|列)\s*+[=:]?\s*+)?(?P<col>-?\d{1,9})(?![\da-z]|\.\d)"
)
DI = r"(?:[\s,]++(?:di?\s*+[=:]\s*+)?-?\d(?!\d))?"  # the textbook's third number
OPERATION = re.compile(
    rf"{NUMBERING}(?:(?:then|and|luego|y)\s++|[a-z]{{1,9}}\.)?{VERB}{FILLER}"
    rf"(?:[\s:=,;|(\[{{<\">→]*+(?:->\s*+\(?)?{PAIR}{DI})?(?P<after>[\s,;:.!|()\]}}>→\"]*+(?:-++>?\s++)?)"
)
VERB_LAST = re.compile(rf"{NUMBERING}(?P<cell>[(\[][-\d\s,]++[)\]])\s*+{VERB}\W*+")
HIDDEN_OPERATION = re.compile(rf"(?<![a-z]){VERB}(?:\W*+\d++\W++\d|\W*+$)")
ONE_WORD = re.compile(rf"{NUMBERING}(?P<word>[^\W\d_]{{2,12}})[\W\d]*+")
LONG_WORD = re.compile(r"[a-z]{3}|[一-鿿]")
TIDY = re.compile(r"(push|pop) (\d{1,9}) (\d{1,9})")
LABEL = r"(?:\D{0,20}?(?:route|path|solution|moves|ruta|camino|solución|路径|路线|路徑)(?:[^:=]{0,30}+[:=])?)?"
CELLS = re.compile(
    rf"{LABEL}\s*+(?:(?:step|paso)?\s*+\d{{1,9}}[.):]\s)?(?P<cells>[-\d\s,;|\"()\[\]{{}}<>→←=]*+)\.?\s*+"
)
BRACKETED = re.compile(r"[(\[{]\s*+(-?\d{1,9})[\s,;]++(-?\d{1,9})(?:[\s,;]++-?\d)?\s*+[)\]}]")
LETTERS = re.compile(rf"{LABEL}(?P<moves>(?:(?:{'|'.join(MOVE_WORDS)})\b|[udlrjw\s,;'\"\[\]>→-])++)\.?\s*+")
NUMBER = re.compile(r"(?<![\d<)\]-])-?\d{1,9}|\d{1,9}")
DATE = re.compile(r"\d-\d\d?-\d")
NO_ROUTE = re.compile(
    r"\bno (?:route|path|solution|way out|hay (?:ruta|camino|salida|solución))|\bsin (?:ruta|camino|salida|solución)"
    r"|(?:没有|沒有|无|無|找不到|不存在)(?:找到|可走)?(?:路|解|通路|出路)"
)
NOISE = re.compile(r"\x1b\[[\d;]*+m|(?<=\d)\.0++(?!\d)")  # a terminal's colours, and the end of 3.0
COMMENT = re.compile(r"^\s*+(?:;|\#(?!\d))|\s\#(?!\d)|//")


class TraceReader:
    """Reads a trace a line at a time, and says what each line is. The judge decides what that means for the run."""

    def __init__(self) -> None:
        self._line = 0

    def read(self, text: str) -> Iterator[Statement]:
        self._line += 1
        if tidy := TIDY.fullmatch(text):
            yield Statement(self._line, tidy[1] == "push", (int(tidy[2]), int(tidy[3])))
            return
        plain = NOISE.sub("", unicodedata.normalize("NFKC", text).translate(PUNCTUATION))
        plain = COMMENT.split(plain, 1)[0].strip().lower()
        if swapped := VERB_LAST.fullmatch(plain):
            plain = f"{swapped['verb']} {swapped['cell']}"
        if statements := self._operations(plain) or self._cells(plain):
            yield from statements
        elif moves := _moves(plain, text):
            yield Statement(self._line, kind=StatementKind.LETTERS, text=moves)
        elif kind := _other_kind(plain):
            yield Statement(self._line, kind=kind, text=text.strip()[:60])

    def _operations(self, text: str) -> list[Statement]:
        """Returns the pushes and pops of a line, which may end in a remark. Returns [] unless all of it can be read."""
        statements, at, may_remark = [], 0, False
        while match := OPERATION.match(text, at):
            push, kind = VERBS[match["verb"]]
            cell = None if match["row"] is None else (int(match["row"]), int(match["col"]))
            if push and not cell:
                return []
            statements.append(Statement(self._line, push, cell, kind))
            at, may_remark = match.end(), bool(cell or re.search(r"[(,-]", match["after"]))
        rest = text[at:]
        is_remark = may_remark and rest[:1].isalpha() and not HIDDEN_OPERATION.search(rest) and not _is_typo(rest)
        return statements if is_remark or not rest else []

    def _cells(self, text: str) -> list[Statement]:
        match = CELLS.fullmatch(text)
        if not match or DATE.search(text):
            return []
        text = match["cells"]
        is_backward = bool(re.search("<[-=]|←", text))
        if is_backward and re.search("[-=]>|→", text):
            return []
        numbers = [int(number) for number in NUMBER.findall(BRACKETED.sub(r"(\1,\2)", text))]
        if len(numbers) == 3 and not text.startswith(("(", "[", "{")):  # a numbered line
            del numbers[0]
        if len(numbers) % 2:
            return []
        kind = StatementKind.BACKWARD_CELL if is_backward else StatementKind.CELL
        return [Statement(self._line, True, cell, kind) for cell in zip(numbers[::2], numbers[1::2], strict=True)]


def _moves(plain: str, typed: str) -> str:
    """The groups of letters, such as "RR D", if that is all the line holds."""
    match = LETTERS.fullmatch(plain)
    groups = re.findall("[a-z]+", match["moves"]) if match else []
    is_name = len(groups) == 1 and len(groups[0]) > 1 and groups[0] not in MOVE_WORDS and typed.strip().istitle()
    is_remark = groups == ["wait"] and typed.strip().endswith(".")
    return "" if is_name or is_remark else " ".join(MOVE_WORDS.get(group, group) for group in groups).upper()


def _other_kind(text: str) -> StatementKind | None:
    operation = OPERATION.match(text)
    if operation and (operation["row"] is not None or not LONG_WORD.search(text, operation.end("verb"))):
        return StatementKind.UNREADABLE
    if _is_typo(text):
        return StatementKind.UNREADABLE
    if NO_ROUTE.search(text):
        return StatementKind.NO_ROUTE
    return StatementKind.REMARK if operation or re.search(r"\d\W++\d|\d,|,\d", text) else None


def _is_typo(text: str) -> bool:
    """Whether it is a misspelt verb, with nothing else but numbers."""
    match = ONE_WORD.fullmatch(text)
    if not match or match["word"] in NOT_TYPOS:
        return False
    likeness = 0.66 if len(match["word"]) == 3 else 0.75  # one wrong letter leaves a word this similar
    return bool(get_close_matches(match["word"], MAIN_VERBS, 1, likeness))
