"""Finds every message: in the source, in the bundled levels, and in argparse."""

import ast
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from babel.messages.catalog import Catalog

from game.formats.level_files import level_files
from game.formats.reader import read_file
from game.formats.source import Options

ROOT = Path(__file__).resolve().parents[2]
# The arguments of each mark that hold text.
TEXT_ARGUMENTS = {
    "_": slice(1), "N_": slice(1), "NQ_": slice(1), "qgettext": slice(1, 2),
    "ngettext": slice(2), "nqgettext": slice(1, 3), "pgettext": slice(2), "NP_": slice(2),
}  # fmt: skip
PLURAL, IN_CONTEXT, FOR_QUEUES_TOO = ("ngettext", "nqgettext"), ("pgettext", "NP_"), ("qgettext", "nqgettext", "NQ_")
ARGPARSE = (  # those that a user of Clew can meet, in Python 3.11 and later
    "usage: ",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "the following arguments are required: %s",
    "one of the arguments %s is required",
    "expected one argument",
    "expected at most one argument",
    "expected at least one argument",
    "ambiguous option: %(option)s could match %(matches)s",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
)


def template() -> Catalog:
    """All the messages, with no translations."""
    catalogue = Catalog()
    for path in sorted((ROOT / "game").rglob("*.py")):
        if "_compiled" not in path.parts:
            for context, message in marked(path.read_text("utf-8")):
                catalogue.add(message, locations=[_place(path)], context=context)
    for path in map(Path, level_files(str(ROOT / "levels"))):
        level = read_file(str(path), Options()).level
        for context, text in (("level title", level.title), ("level hint", level.hint)):
            if text:
                catalogue.add(text, locations=[_place(path)], context=context)
    for text in ARGPARSE:
        catalogue.add(text, locations=[("argparse", 0)])
    return catalogue


def marked(source: str) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """Each message with its context. Babel's own reader would join the two of `_("a" if near else "b")`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEXT_ARGUMENTS:
            mark = node.func.id
            for texts in product(*map(_literals, node.args[TEXT_ARGUMENTS[mark]])):
                message = (texts[0], texts[1]) if mark in PLURAL else texts[-1]
                if message:
                    yield texts[0] if mark in IN_CONTEXT else None, message
                if mark in FOR_QUEUES_TOO:
                    yield "queue", message


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _place(path: Path) -> tuple[str, int]:
    return path.relative_to(ROOT).as_posix(), 0
