"""Questions about tree-sitter's trees of C and C++."""

import re
from collections.abc import Iterator
from enum import IntFlag

from tree_sitter import Node

from game.students.builds.sources import code_only

NAMES = ("identifier", "field_identifier", "type_identifier", "qualified_identifier", "primitive_type")
ASSIGNMENTS = ("assignment_expression", "update_expression")
CALLS = ("call_expression", "new_expression", "delete_expression")
LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
HARMLESS_METHODS = ("size", "length", "empty", "front", "back", "top", "begin", "end", "count", "find", "at")
INPUT = re.compile(
    r"\b(cin\b(?!\.(tie|clear|fail|eof))|(scanf|scanf_s|getchar|gets|gets_s)\b|(get|scan)\w*\(.*\bstdin\b)"
)


class Impact(IntFlag):
    """What the runtime is told of a statement, so that it looks at containers only when they may have changed."""

    NONE = 0
    CHANGES = 1
    CHANGED = 2  # by what ran since the last statement, such as a loop's step
    READS_INPUT = 4


def spelling(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def child(node: Node | None, field: str) -> Node | None:
    return node.child_by_field_name(field) if node else None


def parts(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if each.type != "comment"] if node else []


def descendants(node: Node, *types: str) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        if node.type != "initializer_list" or node.end_byte - node.start_byte < 400:  # A long one is a maze.
            waiting += reversed(node.named_children)


def contains(node: Node | None, *types: str) -> bool:
    return bool(node and any(descendants(node, *types)))


def unwrapped(node: Node) -> Node:
    while node.type == "parenthesized_expression" and parts(node):
        node = parts(node)[0]
    return node


def operator(node: Node | None) -> str:
    return spelling(child(node, "operator"))


def method_name(call: Node) -> str:
    return spelling(child(child(call, "function"), "field")) if call.type == "call_expression" else ""


def declarators(declarator: Node | None) -> list[Node]:
    """From the outermost to the name."""
    found = []
    while declarator:
        found.append(declarator)
        is_wrapper = declarator.type in ("parenthesized_declarator", "reference_declarator")
        declarator = next(iter(parts(declarator)[-1:]), None) if is_wrapper else child(declarator, "declarator")
    return found


def declared_name(declarator: Node | None) -> Node | None:
    return next((each for each in declarators(declarator) if each.type in NAMES), None)


def function_declarator(declarator: Node | None) -> Node | None:
    return next((each for each in declarators(declarator) if each.type.endswith("function_declarator")), None)


def has_word(node: Node, *words: str) -> bool:
    """Whether a declaration has one of these qualifiers."""
    return any(each.type.endswith(("_specifier", "_qualifier")) and spelling(each) in words for each in node.children)


def is_pure(node: Node) -> bool:
    """Whether it can be evaluated twice."""
    return not contains(node, *ASSIGNMENTS, *CALLS, "lambda_expression")


def effects(node: Node | None, numbers: set[str]) -> Impact:
    """`numbers` names the variables that are plain numbers. Any other name may be a macro that hides a change."""
    if not node:
        return Impact.NONE
    if INPUT.search(code_only(spelling(node))):
        return Impact.CHANGES | Impact.READS_INPUT
    changes = (
        node.has_error
        or ">>" in spelling(node)
        or (node.type == "expression_statement" and not contains(node, *ASSIGNMENTS))
        or any(method_name(call) not in HARMLESS_METHODS for call in descendants(node, *CALLS))
        or any(spelling(parts(each)[0]) not in numbers for each in descendants(node, *ASSIGNMENTS))
    )
    return Impact.CHANGES if changes else Impact.NONE


def only_fills(node: Node | None) -> bool:
    """Whether it is a loop, or part of one, that only stores plain values. Only its result is reported."""
    if not node or node.has_error:
        return not node
    if node.type == "for_statement":
        heading = [child(node, field) for field in ("initializer", "condition", "update")]
        is_counted = all(each and not contains(each, "subscript_expression") for each in heading)
        return is_counted and not _acts(heading[1]) and only_fills(child(node, "body"))
    if node.type in ("compound_statement", "else_clause", "expression_statement", "comma_expression"):
        return all(map(only_fills, parts(node)))
    if node.type == "if_statement":
        return not _acts(child(node, "condition")) and all(map(only_fills, parts(node)[1:]))
    if node.type == "assignment_expression" and operator(node) == "=":
        left, right = parts(node)
        return contains(left, "subscript_expression") and is_pure(left) and (not _acts(right) or only_fills(right))
    return False


def _acts(node: Node | None) -> bool:
    calls = descendants(node, *CALLS) if node else ()
    return contains(node, "subscript_expression", *ASSIGNMENTS) or any(method_name(each) != "size" for each in calls)
