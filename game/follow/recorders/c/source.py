"""A parsed file, and the text that is inserted into its copy. Every line keeps its number."""

import json
import re
from collections import Counter
from itertools import pairwise

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from game.students.builds.sources import code_only

BRACE_OR_UNTYPED = re.compile(r"(?m)[{}]|^(?=\w+ *\([^(){};]*\)\s*(?:\w[^(){};]*;\s*)*\{)")


class CSource:
    """`text` has one character for each byte, so that strings fit their arrays as they did for the student."""

    def __init__(self, text: str, is_cpp: bool, index: int, refusals: Counter[int] | None = None) -> None:
        text = text if is_cpp else _with_result_types(text)
        self.text, self.is_cpp, self.index = text, is_cpp, index
        self.refusals = refusals or Counter()  # how often the compiler has refused each line's instrumentation
        grammar = Language((tree_sitter_cpp if is_cpp else tree_sitter_c).language())
        self.root = Parser(grammar).parse(re.sub(r"[^\0-\x7f]", "_", text).encode()).root_node
        self._edits: list[tuple[int, int, int, str, int]] = []

    def code(self, node: Node | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def one_line(self, node: Node) -> str:
        return (
            " ".join(re.sub(r"//.*|\\\n", " ", self.code(node)).split()) if "\n" in self.code(node) else self.code(node)
        )

    def refused(self, node: Node) -> int:
        lines = lines_of(node)
        return max((count for line, count in self.refusals.items() if line in lines), default=0)

    def insert(self, place: int, text: str, replaced: int = 0) -> None:
        self._edits.append((place, 1, len(self._edits), text, replaced))

    def append(self, place: int, text: str) -> None:
        """Adds to what ends at `place`. Outer nodes must be edited before inner ones."""
        self._edits.append((place, 0, -len(self._edits), text, 0))

    def wrap(self, node: Node, before: str, after: str = ")") -> None:
        self.insert(node.start_byte, before)
        self.append(node.end_byte, after)

    def replace(self, node: Node, text: str) -> None:
        self.insert(node.start_byte, text, node.end_byte - node.start_byte)

    def edited(self) -> str:
        pieces, done = [], 0
        for place, _side, _order, text, replaced in sorted(self._edits):
            pieces += [self.text[done:place], text]
            done = max(done, place + replaced)
        return "".join(pieces) + self.text[done:]


def _with_result_types(text: str) -> str:
    """In old C, a function with no type returns an int. The parser needs to be told."""
    code, depth, places = code_only(text), 0, [0]
    for match in BRACE_OR_UNTYPED.finditer(code):
        depth += (match[0] == "{") - (match[0] == "}")
        if not match[0] and not depth:
            previous = code[: match.start()].rstrip().rpartition("\n")[2]
            if previous[-1:] in ";}" or previous.startswith("#"):
                places.append(match.start())
    return "int ".join(text[start:end] for start, end in pairwise([*places, len(text)]))


def lines_of(node: Node) -> range:
    return range(node.start_point[0] + 1, node.end_point[0] + 2)


def label(code: str) -> str:
    """A C string that holds the inside of a JSON string, so that the runtime need not escape it."""
    return json.dumps(json.dumps(code.encode("latin-1").decode(errors="replace"))[1:-1])
