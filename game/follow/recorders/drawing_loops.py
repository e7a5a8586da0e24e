"""Finds the loops that only print or draw (see drawing.py) in C, C++ and Java, whose syntax trees are much alike."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from game.follow.recorders.drawing import DRAWS, ONLY_LOOKS

COUNTED_LOOPS = ("for_statement", "for_range_loop", "enhanced_for_statement")
STEERING = (
    "return_statement", "goto_statement", "throw_statement", "while_statement", "do_statement", "lambda_expression",
)  # fmt: skip
TEXT = re.compile(r"""\s*(?:".*"|'.*')\s*""")


def only_draws(loop: Node) -> bool:
    if loop.type not in COUNTED_LOOPS or loop.has_error:
        return False
    nodes = list(_nodes(loop))
    declared = {_text(node, "declarator") or _text(node, "name") for node in nodes if "declarator" in node.type}
    counters = {word for node in nodes if node.type == "for_statement" for word in _words(_text(node, "update"))}
    draws = False
    for node in nodes:
        if node.type in STEERING or (node.type == "for_statement" and not _text(node, "update")):
            return False
        if node.type == "break_statement" and _left_by(node) == loop:  # It may be choosing a direction.
            return False
        if node.type in ("call_expression", "method_invocation"):
            name = "".join(_words(_text(node, "name") or _text(node, "function"))[-1:])
            if DRAWS.fullmatch(name) or (name == "append" and _text(node, "object")):
                draws = True
            elif not ONLY_LOOKS.fullmatch(name) or _is_statement(node):
                return False
        elif node.type in ("assignment_expression", "update_expression"):
            target = (node.named_children[0].text or b"").decode()
            adds_text = target.isidentifier() and bool(TEXT.fullmatch(_text(node, "right")))
            is_counter = target in counters and _is_in_heading(node)
            if not (adds_text or is_counter or target in declared):
                return False
        elif node.type == "binary_expression" and _text(node, "operator") == ">>":  # It may read input.
            return False
        elif node.type == "binary_expression" and _text(node, "left").endswith(("cout", "cerr")):
            draws = True
    return draws


def _nodes(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.named_children


def _text(node: Node, field: str) -> str:
    child = node.child_by_field_name(field)
    return (child.text or b"").decode() if child else ""


def _words(code: str) -> list[str]:
    return re.findall(r"\w+", code)


def _is_statement(call: Node) -> bool:
    """A call whose result is not used is made for what it does, whatever its name."""
    return call.parent is not None and call.parent.type == "expression_statement"


def _left_by(jump: Node) -> Node | None:
    outer = jump.parent
    while outer and outer.type not in (*COUNTED_LOOPS, "switch_statement", "switch_expression"):
        outer = outer.parent
    return outer


def _is_in_heading(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "for_statement"
