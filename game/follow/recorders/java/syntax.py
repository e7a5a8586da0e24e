"""Questions about a Java syntax tree. The tree has no types, so every answer comes from names and shapes."""

import json
from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser

LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
CHANGES = ("assignment_expression", "update_expression")
FUNCTIONS = ("lambda_expression", "method_reference")
COMMENTS = ("line_comment", "block_comment")
BULK_CHANGES = ("fill", "arraycopy", "sort", "shuffle", "reverse", "swap", "setAll", "getChars", "read", "replaceAll")


def parse(source: str) -> Node:
    return Parser(Language(tree_sitter_java.language())).parse(source.encode()).root_node


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def part(node: Node, field: str) -> Node:
    """Returns a child that the grammar requires."""
    child = node.child_by_field_name(field)
    assert child is not None
    return child


def name_of(node: Node) -> str:
    return text(node.child_by_field_name("name"))


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in COMMENTS]


def arguments(call: Node) -> list[Node]:
    return parts(part(call, "arguments"))


def within(node: Node, *types: str) -> Iterator[Node]:
    """Yields the nodes of those types, from `node` down."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += node.named_children


def contains(node: Node, *types: str) -> bool:
    return any(within(node, *types))


def has_modifier(declaration: Node, word: str) -> bool:
    first = declaration.children[0]
    return first.type == "modifiers" and any(child.type == word for child in first.children)


def quoted(words: str) -> str:
    """Returns a Java string literal. JSON's escapes are all Java's too."""
    return json.dumps(" ".join(words.split()))


def parameters(function: Node) -> list[str]:
    listed = part(function, "parameters")
    found = [listed] if listed.type == "identifier" else parts(listed)
    names = [text(each) if each.type == "identifier" else name_of(each) or name_of(parts(each)[-1]) for each in found]
    return [name for name in names if name not in ("", "_")]


def variable_names(tree: Node) -> set[str]:
    """Tells `seen.get(x)` from `Paths.get(x)`."""
    return {name_of(node) for node in within(tree, "variable_declarator", "formal_parameter", "enhanced_for_statement")}


def fields_of(body: Node, *, static: bool) -> set[str]:
    members = [*body.named_children, *(inner for child in body.named_children for inner in child.named_children)]
    return {
        name_of(declarator)
        for member in members
        if member.type == "field_declaration" and has_modifier(member, "static") == static
        if body in (member.parent, member.parent and member.parent.parent)
        for declarator in member.children_by_field_name("declarator")
    }


def is_constant(node: Node) -> bool:
    """Whether the compiler may know its value. Wrapping it in a call could then stop the program from compiling."""
    return not contains(node, "method_invocation", "array_access") and all(
        text(name).isupper() for name in within(node, "identifier")
    )


def is_harmless(node: Node) -> bool:
    """Whether evaluating it changes nothing. A method with no arguments and a name like `getX` or `col` is trusted."""
    return not contains(node, *CHANGES, *COMMENTS, "object_creation_expression") and all(
        not arguments(call)
        and name_of(call).lower().removeprefix("get") in ("x", "y", "row", "col", "column", "r", "c")
        for call in within(node, "method_invocation")
    )


def changes_in_bulk(node: Node) -> bool:
    return any(name_of(call) in BULK_CHANGES for call in within(node, "method_invocation"))


def only_fills(node: Node) -> bool:
    """Whether a statement does nothing but put a fixed value in arrays, as a loop that clears a grid does."""
    if node.type == "block":
        return bool(parts(node)) and all(map(only_fills, parts(node)))
    if node.type in ("for_statement", "enhanced_for_statement"):
        header = [child for child in parts(node) if child != part(node, "body")]
        return not any(contains(child, "array_access") for child in header[-1:]) and only_fills(part(node, "body"))
    if node.type != "expression_statement":
        return False
    action = parts(node)[0]
    if action.type == "assignment_expression":
        target, value = part(action, "left"), part(action, "right")
        is_plain = target.type == "array_access" and not contains(target, *CHANGES, "method_invocation")
        is_direct = all(part(access, "index").type != "array_access" for access in within(target, "array_access"))
        return is_plain and is_direct and (is_constant(value) or text(value).startswith("Integer.M"))
    return action.type == "method_invocation" and name_of(action) == "fill"
