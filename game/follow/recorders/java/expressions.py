"""Wraps the subscripts, lookups and comparisons in a Java expression in calls that record them.

`Hooks.see` returns its last argument with the same type, so `maze[r][c]` keeps its meaning as

    see(END, "read maze", see(BEGIN, "read maze", maze)[see(KEY, "read maze", r)][see(KEY, "read maze", c)])
"""

from collections import defaultdict
from collections.abc import Collection

from tree_sitter import Node

from game.follow.recorders.java import syntax
from game.follow.recorders.java.syntax import arguments, name_of, part, parts, quoted, text

HOOKS = "clewrecorder.Hooks"
BEGIN, KEY, END = range(3)  # as in Hooks.java
LONGEST_TEXT = 60
GETTERS = {("get", 1), ("charAt", 1), ("getOrDefault", 2), ("elementAt", 1)}
SETTERS = {("set", 2), ("put", 2), ("setCharAt", 2)}
LOOKUPS = {("contains", 1), ("containsKey", 1)}
COMPARISONS = {("equals", 1), ("equalsIgnoreCase", 1)}


class JavaEdits:
    """Text to insert in a source. No line break is ever added, so each line keeps its number."""

    def __init__(self) -> None:
        self._before: dict[int, list[str]] = defaultdict(list)
        self._after: dict[int, list[str]] = defaultdict(list)
        self._removed: dict[int, int] = {}

    def wrap(self, node: Node, before: str, after: str = "") -> None:
        """What is wrapped first is outermost."""
        self._before[node.start_byte].append(before)
        self._after[node.end_byte].insert(0, after)

    def replace(self, node: Node, new: str) -> None:
        self.wrap(node, new + "\n" * text(node).count("\n"))
        self._removed[node.start_byte] = node.end_byte

    def applied_to(self, source: str) -> str:
        data, pieces, done = source.encode(), [], 0
        for place in sorted({*self._before, *self._after}):
            pieces += [data[done:place].decode(), *self._after[place], *self._before[place]]
            done = self._removed.get(place, place)
        return "".join(pieces) + data[done:].decode()


class ExpressionHooks:
    def __init__(self, edits: JavaEdits, variables: Collection[str], cell_fields: Collection[str]) -> None:
        self._edits, self._variables, self._cell_fields = edits, variables, cell_fields

    def insert(self, node: Node, own_fields: Collection[str]) -> list[Node]:
        """Returns the parts that are still to be visited. `own_fields` are the names that mean `this.name` here."""
        if node.type in syntax.CHANGES:
            return self._change(node, own_fields)
        if node.type == "binary_expression" and text(part(node, "operator")) in ("==", "!="):
            return self._comparison(node, "same" if text(part(node, "operator")) == "==" else "differ", parts(node))
        if node.type == "method_invocation":
            owner, given = node.child_by_field_name("object"), arguments(node)
            signature = name_of(node), len(given)
            if signature == ("equals", 2) and text(owner) in ("Objects", "Arrays"):
                return self._comparison(node, "same", given)
            if not owner or not self._is_value(owner) or any(each.type in syntax.FUNCTIONS for each in given):
                return [owner, *given] if owner else given
            if signature in COMPARISONS:
                return self._comparison(node, "same", [owner, *given])
            if signature in LOOKUPS:
                return self._access(f"has {text(owner)}", node, owner, given)
            if signature in SETTERS:
                root, keys, rest = self._subscripts(owner)
                return self._access(f"write {text(root)}", given[1], root, [*keys, given[0]]) + given[1:] + rest
            if signature not in GETTERS or (node.parent and node.parent.type == "expression_statement"):
                return [owner, *given]
        if (rest_of_read := self._place("read", node, node, own_fields)) is not None:
            return rest_of_read
        return [part(node, "object")] if node.type == "field_access" else parts(node)

    def _change(self, node: Node, own_fields: Collection[str]) -> list[Node]:
        target, *values = parts(node)
        while target.type == "parenthesized_expression":
            target = parts(target)[0]
        kind = "write" if values and text(part(node, "operator")) == "=" else "update"
        rest = self._place(kind, node, target, own_fields)
        if rest is None:
            rest = [part(target, "object")] if target.type == "field_access" else []
        return rest + values

    def _place(self, kind: str, whole: Node, place: Node, own_fields: Collection[str]) -> list[Node] | None:
        """Hooks an element or a field. Returns None if `place` is neither."""
        field, owner = "", place
        if place.type == "field_access":
            field, owner = text(part(place, "field")), part(place, "object")
        elif place.type == "identifier" and text(place) in own_fields:
            field = text(place)
        if field and (field not in self._cell_fields or (owner != place and not self._is_value(owner))):
            return None
        root, keys, rest = self._subscripts(owner)
        if field and len(keys) < 2:
            site = f"{kind} .{field}"
            if owner.type == "this" and field not in own_fields:
                return None
            if owner != place:
                return self._access(site, whole, owner, [])
            self._see(END, site, whole)
            self._edits.wrap(place, f"{HOOKS}.see({BEGIN},{quoted(site)},this).")
            return []
        if not keys:
            return None
        site = f"{kind} {text(root)[:LONGEST_TEXT]}{field and f' .{field}'}"
        self._see(END, site, whole)
        self._see(BEGIN, site, root)
        first, *later = keys
        is_array = first.parent is not None and first.parent.type == "array_access"
        if is_array and len(later) == 1 and syntax.is_harmless(later[0]):
            # Java throws before it computes the column of a row that is not there, but the report needs both.
            column = " ".join(text(later[0]).split())
            self._edits.wrap(first, f"{HOOKS}.isMissingRow(", f")?{HOOKS}.row({column}):{HOOKS}.row()")
        for key in keys:
            self._see(KEY, site, key)
        return [root, *keys, *rest]

    def _subscripts(self, node: Node) -> tuple[Node, list[Node], list[Node]]:
        """Splits `a[i].get(j)` into `a` and its keys. The third part is any other arguments."""
        keys: list[Node] = []
        rest: list[Node] = []
        while True:
            if node.type == "array_access":
                key, node = part(node, "index"), part(node, "array")
            elif (
                node.type == "method_invocation"
                and (name_of(node), len(arguments(node))) in GETTERS
                and (owner := node.child_by_field_name("object"))
                and self._is_value(owner)
            ):
                key, *others = arguments(node)
                node, rest = owner, rest + others
            else:
                return node, keys, rest
            keys.insert(0, key)

    def _is_value(self, node: Node) -> bool:
        """Whether it is an object, and not the name of a class or a package."""
        if node.type == "field_access":
            return text(part(node, "field")) in self._variables
        return text(node) in self._variables if node.type == "identifier" else node.type != "super"

    def _comparison(self, node: Node, kind: str, sides: list[Node]) -> list[Node]:
        if syntax.is_constant(node) or any(side.type == "null_literal" for side in sides):
            return sides
        return self._access(f"{kind} {' '.join(text(node).split())[:LONGEST_TEXT]}", node, sides[0], sides[1:])

    def _access(self, site: str, result: Node, root: Node, keys: list[Node]) -> list[Node]:
        self._see(END, site, result)
        self._see(BEGIN, site, root)
        for key in keys:
            self._see(KEY, site, key)
        return [root, *keys]

    def _see(self, role: int, site: str, node: Node) -> None:
        self._edits.wrap(node, f" {HOOKS}.see({role},{quoted(site)},", ")")
