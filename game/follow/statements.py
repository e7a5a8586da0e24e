"""C or C++ with one statement to a line. A debugger stops only at lines, and a program may be all on one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?P<directive>^[ \t]*\#(?:\\\n|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|[^\n])*)
      | (?P<space>//(?:\\\n|[^\n])*|/\*.*?\*/|\\?\n|[ \t\f\v]+)
      | (?P<text>(?:u8|[uUL])?R"(?P<fence>[^\s()]{0,16})\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
      | \d[\w.]*(?:'\w+)* | \w+ | .""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
HEADS = ("if", "for", "while", "switch")
COUNTED_LOOP = re.compile(
    r"for ?\([^;]*; ?(\w+) ?[<>]=?[^;]*; ?(?:\1 ?(?:\+\+|--)|(?:\+\+|--) ?\1) ?\)|for ?\([^;]*\)$"
)
HARMLESS_CALL = re.compile(r"\b(?:if|switch|for|return|sizeof|printf|puts|putchar|size|empty|length|setw) ?\(")
EFFECT = re.compile(r"(?<![=!<>])=(?!=)|\+\+|--|>>|<<=|[\w>\]] ?\(|\w ?\{|^[A-Z_]+ ?;")


class SourceStatement(NamedTuple):
    line: int  # in the student's file
    text: str
    kind: str  # "effect", "loop", "leave", or empty if it changes nothing


def split_statements(source: str) -> Iterator[SourceStatement]:
    """A statement's text has a line break only inside a directive or a raw string."""
    tokens = list(TOKEN.finditer(source))
    blocks = _block_braces(tokens)
    line = first = 1
    depths = [0]  # of brackets, in each block that is open
    parts: list[str] = []
    code: list[str] = []  # the same, without what is in quotes
    for index, token in enumerate(tokens):
        word = token[0]
        is_brace = index in blocks
        if parts and (token["directive"] or (is_brace and word == "}")):
            yield _statement(first, parts, code)
        if parts or not token["space"]:
            first = first if parts else line
            parts.append(" " if token["space"] else word)
            code.append(" " if token["space"] else "" if token["text"] or token["directive"] else word)
        line += word.count("\n")
        if is_brace:
            depths = [*depths, 0] if word == "{" else depths[:-1] or [0]
        else:
            depths[-1] += (word in ("(", "{")) - (word in (")", "}"))
        ends = word in (";", "else", "do") or (word == ")" and parts[0] in HEADS)
        if token["directive"] or is_brace or (ends and depths[-1] <= 0):
            yield _statement(first, parts, code)
    if parts:
        yield _statement(first, parts, code)


def _block_braces(tokens: list[re.Match[str]]) -> set[int]:
    """Braces with a statement between them, unlike those of an initial value."""
    found: set[int] = set()
    opened: list[int] = []
    last_semicolon = -1
    for index, token in enumerate(tokens):
        if token[0] == ";":
            last_semicolon = index
        elif token[0] == "{":
            opened.append(index)
        elif token[0] == "}" and opened and (opening := opened.pop()) < last_semicolon:
            found |= {opening, index}
    return found


def _statement(line: int, parts: list[str], code: list[str]) -> SourceStatement:
    """Empties the lists."""
    text, plain = "".join(parts), " ".join("".join(code).split())
    parts.clear()
    code.clear()
    if COUNTED_LOOP.match(plain):
        return SourceStatement(line, text, "")
    if re.match(r"(while|for|goto)\b", plain):
        return SourceStatement(line, text, "loop")
    if EFFECT.search(HARMLESS_CALL.sub(";", plain)):
        return SourceStatement(line, text, "effect")
    return SourceStatement(line, text, "leave" if re.match(r"(return|break)\b", plain) else "")
