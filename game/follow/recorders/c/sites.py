"""Instruments expressions: subscripts, comparisons, look-ups, allocations and waits."""

import re
from collections import defaultdict
from collections.abc import Callable
from enum import IntFlag

from tree_sitter import Node

from game.follow.recorders.c.definitions import Definitions
from game.follow.recorders.c.source import CSource, label
from game.follow.recorders.c.syntax import (
    CALLS,
    child,
    contains,
    declared_name,
    descendants,
    function_declarator,
    is_pure,
    method_name,
    operator,
    parts,
    spelling,
    unwrapped,
)

ALLOCATORS = {"malloc": 1, "calloc": 2, "realloc": 2, "free": 1}  # and how many arguments each has
WAITS = ("sleep", "Sleep", "_sleep", "usleep", "nanosleep", "sleep_for", "sleep_until")
UNEVALUATED = (
    "sizeof_expression", "alignof_expression", "decltype", "template_argument_list", "type_descriptor",
    "static_assert_declaration", "parameter_list",
)  # fmt: skip
NOT_NUMBERS = ("null", "nullptr", "string_literal", "concatenated_string", "this", "initializer_list")
READERS = re.compile(r"\b([fs]?scanf(_s)?|f?gets|getline)$")
MOST_CHARACTERS = 60


class Use(IntFlag):
    ADDRESS = 0
    READ = 1
    WRITE = 2
    AFTER_CALL = 4  # The value that is written comes from a call.
    TEST = 8
    HAS = 16
    NEGATED = 32


class Expressions:
    def __init__(
        self, source: CSource, definitions: Definitions, sites: list[str], on_lambda: Callable[[Node], None]
    ) -> None:
        """`sites` gets a row of the runtime's table for each expression that reports."""
        self._source, self._definitions, self._sites, self._on_lambda = source, definitions, sites, on_lambda
        self._pointers: dict[Node, dict[str, Node]] = {}  # by function

    def instrument(self, node: Node | None, reports: bool = True) -> None:
        """Without `reports`, only allocations and waits are changed."""
        waiting = [node] if node else []
        while waiting:
            node = waiting.pop()
            if node.type == "lambda_expression":
                self._on_lambda(node)
            elif node.type not in UNEVALUATED:
                self._replace_library_call(node)
                can_report = reports and not node.has_error and not self._source.refused(node)
                inner = (self._access(node) or self._look_up(node) or self._test(node)) if can_report else None
                waiting += inner or node.named_children

    def _replace_library_call(self, node: Node) -> None:
        if node.type != "call_expression" or not (function := child(node, "function")):
            return
        scope, _, name = spelling(function).rpartition("::")
        if name in self._definitions.functions and not scope:
            return
        if scope in ("", "std") and ALLOCATORS.get(name) == len(parts(child(node, "arguments"))):
            self._source.replace(function, f"clew_{name}")
        elif name in WAITS:
            self._source.wrap(node, "(", ", clew_no_wait())")
            self._source.replace(function, "(void)")

    def _site(self, use: Use, text: str) -> int:
        self._sites.append(f"{{{int(use)}, {label(' '.join(text.split())[:MOST_CHARACTERS])}}}")
        return len(self._sites) - 1

    def _base(self, container: Node, is_pointed_to: bool = False) -> str:
        if not is_pure(container):
            return "0"
        code = self._source.one_line(container)
        return f"CLEW_BASE(*({code}))" if is_pointed_to else f"CLEW_BASE({code})"

    def _parts(self, site: int, nodes: list[Node], base: str = "0") -> None:
        """A key in braces, as in seen[{r, c}], has a part for each number."""
        items = [item for node in nodes for item in (parts(node) if node.type == "initializer_list" else [node])]
        for position, item in enumerate(items):
            self._part(site, position, item, "0" if position else base)

    def _part(self, site: int, position: int, node: Node, base: str = "0") -> None:
        is_constant = spelling(node).rpartition("::")[2].rpartition(".")[2] in self._definitions.constants
        opening, closing = ("clew::copy(", "))") if is_constant else ("", ")")
        self._source.wrap(node, f"CLEW_PART({site}, {position}, {base}, {opening}", closing)

    def _access(self, node: Node) -> list[Node] | None:
        """For a[i][j] or a[i][j].field. Like the next two, it returns the nodes that are still to be instrumented."""
        container, fields = node, ""
        indexes: list[Node] = []
        if _is_called(node):
            return None
        while container.type == "field_expression":
            container, fields = parts(container)[0], f".{self._source.code(parts(container)[-1])}{fields}"
        if pointer := self._cell_pointer(container, node):
            return self._access_through(node, *pointer, fields)
        is_pointed_to = False
        while step := _subscript(container):
            is_pointed_to = operator(child(container, "function")) == "->"
            container = step[0]
            indexes.insert(0, step[1])
        if not indexes or any(index.type in ("comma_expression", "string_literal") for index in indexes):
            return None
        use = _use(node)
        if use is not None:
            site = self._site(use, self._source.code(container) + fields)
            self._source.wrap(node, f"CLEW_ACCESS({site}, ")
            base = self._base(container, is_pointed_to)
            if len(indexes) > 1 and base != "0" and (copy := _copied_parameter(container)):
                base = f"clew_unless_within({base}, (const void *)&{copy}, sizeof {copy})"
            self._parts(site, indexes, base)
        return [container, *indexes]

    def _cell_pointer(self, innermost: Node, node: Node) -> tuple[Node, Node] | None:
        """The `p` of `*p` or `p->field`, and its grid, if the function has `p = &grid[i][j]`."""
        pointer = innermost
        if (inner := unwrapped(innermost)).type == "pointer_expression" and operator(inner) == "*":
            pointer = parts(inner)[0] if innermost != node or inner == node else innermost
        elif innermost == node or operator(innermost.parent) != "->":
            return None
        function = _function_of(node)
        if function not in self._pointers:
            self._pointers[function] = _cell_pointers(function)
        grid = self._pointers[function].get(spelling(pointer))
        return (pointer, grid) if grid else None

    def _access_through(self, node: Node, pointer: Node, grid: Node, fields: str) -> list[Node]:
        if use := _use(node):
            site = self._site(use, self._source.code(grid) + fields)
            self._source.wrap(node, f"CLEW_ACCESS({site}, ")
            self._source.wrap(pointer, f"(clew_point({site}, (const void *){self._source.code(pointer)}), ")
        return [pointer]

    def _look_up(self, node: Node) -> list[Node] | None:
        """For s.count(x), s.contains(x), s.find(x) != s.end(), and find(v.begin(), v.end(), x) != v.end()."""
        call, use, names = node, Use.HAS, ("count", "contains")
        if _is_equality(node) and method_name(parts(node)[1]) in ("end", "cend"):
            call, names = parts(node)[0], ("find", "find")
            use |= Use.NEGATED if operator(node) == "==" else Use.HAS
        if call.type != "call_expression" or not self._source.is_cpp:
            return None
        arguments, method = parts(child(call, "arguments")), child(call, "function")
        if spelling(method).removeprefix("std::") in names and len(arguments) == 3:
            method = child(arguments[0], "function") if method_name(arguments[0]) == "begin" else None
        elif method_name(call) not in names or len(arguments) != 1:
            return None
        if not (container := child(method, "argument")):
            return None
        site = self._site(use, self._source.code(container))
        self._source.wrap(node, f"CLEW_ANSWER({site}, ")
        self._parts(site, arguments[-1:], self._base(container, operator(method) == "->"))
        return arguments[-1:]

    def _test(self, node: Node) -> list[Node] | None:
        if not _is_equality(node) or any(unwrapped(side).type in NOT_NUMBERS for side in parts(node)):
            return None
        site, literals = self._site(Use.TEST | (operator(node) == "!=") * Use.NEGATED, self._source.code(node)), ""
        sides = dict(enumerate(parts(node)))
        for position, side in list(sides.items()):
            if unwrapped(side).type == "number_literal":  # It stays as it is, since 0 may be a null pointer.
                literals += f"CLEW_PART({site}, {position}, 0, {self._source.code(side)}), "
                del sides[position]
        self._source.wrap(node, f"CLEW_ANSWER({site}, ({literals}", "))")
        for position, side in sides.items():
            self._part(site, position, side)
        return parts(node)


def _is_equality(node: Node) -> bool:
    return node.type == "binary_expression" and operator(node) in ("==", "!=")


def _is_called(node: Node) -> bool:
    return node.type == "field_expression" and child(node.parent, "function") == node


def _subscript(node: Node) -> tuple[Node, Node] | None:
    """The container and the index, of a[i], a.at(i) or *(a + i)."""
    if node.type == "pointer_expression" and operator(node) == "*":
        return _offset(unwrapped(parts(node)[0]))
    if node.type == "subscript_expression":
        container, indexes = parts(node)[0], parts(child(node, "indices")) or parts(node)[1:]
    elif method_name(node) == "at":
        container, indexes = parts(parts(node)[0])[0], parts(child(node, "arguments"))
    else:
        return None
    return (container, indexes[0]) if len(indexes) == 1 else None


def _offset(total: Node) -> tuple[Node, Node] | None:
    if total.type != "binary_expression" or operator(total) != "+":
        return None
    container, index = unwrapped(parts(total)[0]), parts(total)[1]
    is_array = container.type in ("identifier", "field_expression") or _subscript(container)
    return (container, index) if is_array else None


def _function_of(node: Node) -> Node:
    while node.parent and node.type not in ("function_definition", "lambda_expression"):
        node = node.parent
    return node


def _copied_parameter(container: Node) -> str:
    """The `maze` of `maze.cells`, if a recursive function takes it by value. Its copies are reported as one grid."""
    while container.type == "field_expression" and operator(container) == ".":
        container = parts(container)[0]
    function = _function_of(container)
    declarator = function_declarator(child(function, "declarator"))
    names = [spelling(child(each, "declarator")) for each in parts(child(declarator, "parameters"))]
    if container.type != "identifier" or spelling(container) not in names:
        return ""
    called = (spelling(child(call, "function")) for call in descendants(function, "call_expression"))
    return spelling(container) if spelling(child(declarator, "declarator")).rpartition("::")[2] in called else ""


def _cell_pointers(function: Node) -> dict[str, Node]:
    """The grid that each pointer is set to an item of. A pointer into several grids is left out."""
    grids: dict[str, dict[str, Node]] = defaultdict(dict)
    for setting in descendants(function, "init_declarator", "assignment_expression"):
        target, value = parts(setting)[0], parts(setting)[-1]
        name = declared_name(target) if setting.type == "init_declarator" else target
        is_address = value.type == "pointer_expression" and operator(value) == "&"
        item = _subscript(unwrapped(parts(value)[0])) if is_address else None
        if item and name and name.type == "identifier" and (row := _subscript(item[0])):
            grids[spelling(name)][spelling(row[0])] = row[0]
    return {name: grid for name, found in grids.items() if len(found) == 1 for grid in found.values()}


def _use(node: Node) -> Use | None:
    """None if the item is only the owner of a method that is called."""
    while node.parent and node.parent.type == "parenthesized_expression":
        node = node.parent
    if not (parent := node.parent) or _is_called(parent):
        return None
    if parent.type == "assignment_expression" and child(parent, "left") == node:
        use = Use.WRITE if operator(parent) == "=" else Use.READ | Use.WRITE
        return use | Use.AFTER_CALL if contains(parent, *CALLS) else use
    if parent.type == "update_expression":
        return Use.READ | Use.WRITE
    is_address = parent.type == "pointer_expression" and operator(parent) == "&"
    if _is_filled_by_input(parent if is_address else node):
        return Use.WRITE | Use.AFTER_CALL
    return Use.ADDRESS if is_address else Use.READ


def _is_filled_by_input(node: Node) -> bool:
    if not (parent := node.parent):
        return False
    if parent.type == "argument_list":
        return bool(READERS.search(spelling(child(parent.parent, "function"))))
    if operator(parent) != ">>" or child(parent, "right") != node:
        return False
    while parent.parent and operator(parent.parent) == ">>":
        parent = parent.parent
    is_statement = parent.parent is not None and parent.parent.type == "expression_statement"
    return is_statement or "cin" in spelling(parent)
