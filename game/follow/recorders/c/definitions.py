"""What a program defines, and code that describes its types to the runtime.

C++ describes a value with templates. C cannot, so there the description is made from the declaration.
"""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from game.follow.recorders.c.source import CSource, label
from game.follow.recorders.c.syntax import (
    child,
    declarators,
    declared_name,
    descendants,
    function_declarator,
    has_word,
    parts,
    spelling,
)

CLASSES = ("struct_specifier", "class_specifier")
STEPS = {"array_declarator": "array", "pointer_declarator": "pointer", "function_declarator": "function"}
DEEPEST_TYPEDEF = 16


class Definitions:
    def __init__(self, sources: Iterable[CSource]) -> None:
        self.functions: set[str] = set()
        self.static_members: set[str] = set()
        self.constants: set[str] = set()  # static members that may have no address
        self.classes: dict[str, Node] = {}
        self.struct_numbers: dict[Node, int] = {}
        self._typedefs: dict[str, tuple[Node | None, Node | None]] = {}
        for source in sources:
            self.read(source)

    def read(self, source: CSource) -> None:
        """The file that was read last wins, where two files define one name."""
        kinds = (*CLASSES, "type_definition", "preproc_def", "function_definition", "field_declaration")
        for node in descendants(source.root, *kinds):
            named = {spelling(declared_name(each)): each for each in node.children_by_field_name("declarator")}
            if node.type in CLASSES and child(node, "body"):
                self.struct_numbers.setdefault(node, len(self.struct_numbers))
                self.classes[spelling(child(node, "name"))] = node
            elif node.type == "type_definition":
                self._typedefs.update({name: (child(node, "type"), each) for name, each in named.items()})
            elif node.type == "preproc_def" and spelling(child(node, "value")).strip().isidentifier():
                self._typedefs[spelling(child(node, "name"))] = child(node, "value"), None
            elif node.type == "function_definition":
                self.functions.update(named)
            elif has_word(node, "static"):
                self.static_members.update(named)
                if has_word(node, "const", "constexpr") and child(node, "default_value"):
                    self.constants.update(name for name, each in named.items() if each.type == "field_identifier")

    def describe(self, source: CSource, value: str, type_: Node | None, declarator: Node, is_parameter: bool) -> str:
        """An expression for the ClewType of the declared `value`."""
        if source.is_cpp:
            own = [] if is_parameter else _steps(declarator)
            if own[:1] == ["array"] and not any(
                each.type == "reference_declarator" for each in declarators(declarator)
            ):
                return _cpp_array(value, own)
            return f"clew::type_of({value})"
        steps, last = self._resolve(type_, declarator)
        if is_parameter and steps[:1] == ["array"]:
            steps[0] = "pointer"
        return self._c_type(value, steps, last)

    def _resolve(self, type_: Node | None, declarator: Node | None) -> tuple[list[str], Node | None]:
        steps = _steps(declarator)
        for _depth in range(DEEPEST_TYPEDEF):
            if (name := spelling(type_).strip()) not in self._typedefs:
                break
            type_, declarator = self._typedefs[name]
            steps += _steps(declarator)
        if type_ and type_.type in CLASSES and not child(type_, "body"):
            type_ = self.classes.get(spelling(child(type_, "name")))
        return steps, type_

    def _c_type(self, value: str, steps: list[str], last: Node | None) -> str:
        if steps[:1] == ["function"] or (not steps and (not last or spelling(last) in ("void", "FILE"))):
            return "clew_type(CLEW_OTHER, 0, 0)"
        if steps:
            item = self._c_type(f"{value}[0]", steps[1:], last)
            return f"clew_type(CLEW_{steps[0].upper()}, sizeof({value}), {item})"
        return f"clew_struct({self.struct_numbers[last]})" if last in self.struct_numbers else f"CLEW_SCALAR({value})"

    def c_structs(self, source: CSource, declaration: Node, owner: str = "") -> Iterator[str]:
        """Statements that describe the struct that a declaration defines, and those that are defined inside it."""
        struct = declaration if declaration.type in CLASSES else child(declaration, "type")
        first = child(declaration, "declarator")
        if not struct or struct not in self.struct_numbers or not (child(struct, "name") or first):
            return
        name = source.code(declared_name(first))
        sample = f"(*({name} *)0)" if declaration.type == "type_definition" else owner + name
        sample += "[0]" * len(_steps(first))
        if tag := child(struct, "name"):
            sample = f"(*(struct {source.code(tag)} *)0)"
        made = f"clew_struct({self.struct_numbers[struct]})"
        yield f"clew_define({made}, sizeof({sample}));"
        for member in parts(child(struct, "body")):
            yield from self.c_structs(source, member, f"{sample}.")
        for member, declarator, name in _fields(source, struct):
            type_ = self.describe(source, f"{sample}.{name}", child(member, "type"), declarator, False)
            yield f"clew_field({made}, {label(name)}, __builtin_offsetof(__typeof__({sample}), {name}), {type_});"

    def cpp_fields(self, source: CSource, struct: Node) -> str:
        """A method that lists a class's fields. A class that extends a library's is described as that one is."""
        clause = next((each for each in struct.children if each.type == "base_class_clause"), None)
        bases = [source.code(each) for each in parts(clause) if each.type != "access_specifier"]
        if "virtual" in spelling(clause) or any(base.partition("<")[0] not in self.classes for base in bases):
            return ""
        calls = [f"{base}::clew_fields(clew_add);" for base in bases]
        calls += [f"clew_add({label(name)}, {name});" for _member, _declarator, name in _fields(source, struct)]
        return f" public: void clew_fields(clew::Fields &clew_add) const {{ {' '.join(calls)} }} "


def _steps(declarator: Node | None) -> list[str]:
    return [STEPS[each.type] for each in reversed(declarators(declarator)) if each.type in STEPS]


def _cpp_array(value: str, steps: list[str]) -> str:
    """A template cannot take an array whose length is a variable."""
    if steps[:1] != ["array"]:
        return f"clew::type_of({value})"
    return f"clew_type(CLEW_ARRAY, sizeof({value}), {_cpp_array(f'{value}[0]', steps[1:])})"


def _fields(source: CSource, struct: Node) -> Iterator[tuple[Node, Node, str]]:
    for member in parts(child(struct, "body")):
        is_bits = any(each.type == "bitfield_clause" for each in member.children)
        if member.type != "field_declaration" or member.has_error or is_bits or has_word(member, "static"):
            continue
        for declarator in member.children_by_field_name("declarator"):
            is_sized = all(child(each, "size") for each in declarators(declarator) if each.type == "array_declarator")
            is_reference = any(each.type == "reference_declarator" for each in declarators(declarator))
            if is_sized and not is_reference and not function_declarator(declarator):
                yield member, declarator, source.code(declared_name(declarator))
