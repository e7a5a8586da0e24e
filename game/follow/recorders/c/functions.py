"""Instruments a file: its globals, its types, and each statement of its functions."""

import re
from collections.abc import Iterator
from enum import IntEnum

from tree_sitter import Node

from game.follow.recorders.c.definitions import CLASSES, Definitions
from game.follow.recorders.c.sites import Expressions
from game.follow.recorders.c.source import CSource, label, lines_of
from game.follow.recorders.c.syntax import (
    ASSIGNMENTS,
    LOOPS,
    Impact,
    child,
    contains,
    declarators,
    declared_name,
    descendants,
    effects,
    function_declarator,
    has_word,
    only_fills,
    operator,
    parts,
    spelling,
    unwrapped,
)
from game.follow.recorders.drawing_loops import only_draws
from game.students.builds.sources import code_only

GROUPS = (
    "translation_unit", "namespace_definition", "declaration_list", "linkage_specification", "preproc_if",
    "preproc_ifdef", "preproc_else", "preproc_elif",
)  # fmt: skip
DECLARATIONS = ("declaration", "type_definition", *CLASSES)
STATEMENTS = ("expression_statement", "return_statement", "if_statement", "switch_statement")
NUMBER_TYPES = ("primitive_type", "sized_type_specifier")
SIMPLE_RESULTS = ("identifier", "true", "false", "number_literal")
UNREPORTED_RESULTS = ("null", "nullptr", "comma_expression", "string_literal")
QUIET_NAME = re.compile(r"~|operator\s*(?:[<>=!]=|[<>=])$")
MACRO_OPENING = "void f() { "


class Manner(IntEnum):
    FUNCTION = 0
    LAMBDA = 1  # It also sees the variables of the function that it runs in.
    QUIET = 2  # A container may call it while half changed, so nothing is recorded in it.


class FileRewriter:
    def __init__(self, source: CSource, definitions: Definitions, sites: list[str]) -> None:
        self.source, self.definitions, self._sites = source, definitions, sites
        self.expressions = Expressions(source, definitions, sites, self._function)

    def rewrite(self) -> str:
        source = self.source
        self.definitions.read(source)
        for node in descendants(source.root, *CLASSES, "function_definition", "preproc_function_def"):
            if node.type == "preproc_function_def":
                self._macro(child(node, "value"))
            elif node.type == "function_definition":
                self._function(node)
            elif source.is_cpp and (body := child(node, "body")):
                brace = body.children[-1]
                if not brace.is_missing and not source.refused(brace):
                    source.insert(brace.start_byte, self.definitions.cpp_fields(source, node))
        self._globals(source.root)
        return source.edited()

    def _macro(self, value: Node | None) -> None:
        code = self.source.code(value)
        if value and "#" not in code_only(code) and not self.source.refused(value):
            body = CSource(f"{MACRO_OPENING}{code}\n;}}", self.source.is_cpp, self.source.index)
            if not body.root.has_error and not contains(body.root, "array_declarator"):
                Expressions(body, self.definitions, self._sites, lambda _node: None).instrument(body.root)
                self.source.replace(value, body.edited().removeprefix(MACRO_OPENING).removesuffix("\n;}"))

    def _globals(self, group: Node) -> None:
        for node in parts(group):
            if node.type in GROUPS:
                self._globals(node)
            elif node.type in DECLARATIONS and (end := self.end_of(node)):
                is_constant = has_word(node, "const", "constexpr")
                watches = [
                    self.watch(-1, node, declarator, name)
                    for declarator, name in self.variables(node)
                    if not is_constant or not _is_number(node, declarator)
                ]
                name = f"clew_{self.source.index}_{node.start_byte}"
                if self.source.is_cpp and watches:
                    self.source.append(end, f" static int {name} = ({', '.join(watches)}, 0);")
                    self.expressions.instrument(node, reports=False)
                elif code := self.structs(node) + "".join(f"{watch};" for watch in watches):
                    self.source.append(end, f" __attribute__((constructor)) static void {name}(void) {{ {code} }}")

    def end_of(self, declaration: Node) -> int | None:
        """Where code can follow it."""
        last = declaration.next_sibling if declaration.type in CLASSES else declaration.children[-1]
        is_sound = last and spelling(last) == ";" and not declaration.has_error and not self.source.refused(last)
        return last.end_byte if last and is_sound else None

    def structs(self, declaration: Node) -> str:
        return "" if self.source.is_cpp else "".join(self.definitions.c_structs(self.source, declaration))

    def variables(self, declaration: Node) -> Iterator[tuple[Node, Node]]:
        """Each declarator and its name."""
        if declaration.type == "type_definition" or has_word(declaration, "extern"):
            return
        for declarator in declaration.children_by_field_name("declarator"):
            if (last := declarators(declarator)[-1]).type == "structured_binding_declarator":
                yield from ((name, name) for name in parts(last))
            elif (name := declared_name(declarator)) and not self._is_function(declarator, name):
                yield declarator, name

    def _is_function(self, declarator: Node, name: Node) -> bool:
        """The parser takes `vector<int> row(n)` for a function too."""
        if not (function := function_declarator(declarator)):
            return False
        types = [child(each, "type") for each in parts(child(function, "parameters"))]
        is_typed = any(
            not each or each.type in NUMBER_TYPES or spelling(each) in self.definitions.classes for each in types
        )
        is_known = spelling(name) in self.definitions.functions
        return not self.source.is_cpp or function != declarator or not types or is_typed or is_known

    def watch(self, slot: int, declaration: Node, declarator: Node, name: Node) -> str:
        code, is_parameter = self.source.code(name), "parameter" in declaration.type
        # After `using namespace std`, a global such as `next` or `count` is ambiguous without its scope.
        is_global = self.source.is_cpp and name.type == "identifier" and _is_at_file_scope(declaration)
        full = f"::{code}" if is_global else code
        type_ = self.definitions.describe(self.source, full, child(declaration, "type"), declarator, is_parameter)
        return f"clew_watch({slot}, {label(code)}, (const void *)&{full}, {type_})"

    def _function(self, node: Node) -> None:
        body = child(node, "body")
        if not body or (not function_declarator(child(node, "declarator")) and node.type != "lambda_expression"):
            return
        if (
            body.type == "compound_statement"
            and not has_word(node, "constexpr", "consteval")
            and not _is_macro_call(node)
        ):
            FunctionRewriter(self, node).rewrite(body)


class FunctionRewriter:
    def __init__(self, file: FileRewriter, node: Node) -> None:
        self._file, self._source, self._node = file, file.source, node
        self._expression = file.expressions.instrument
        self._declarator = function_declarator(child(node, "declarator"))
        self._parameters = parts(child(self._declarator, "parameters"))
        self._count = 0  # of the variables in scope
        self._numbers: set[str] = set()

    def rewrite(self, body: Node) -> None:
        source, node = self._source, self._node
        full_name = source.code(child(self._declarator, "declarator")) or "lambda"
        if node.type == "lambda_expression" and node.parent and node.parent.type == "init_declarator":
            full_name = source.code(declared_name(node.parent))
        owner, _, name = full_name.rpartition("::")
        manner = self._manner(name, body)
        self._expression(next((each for each in node.children if each.type == "field_initializer_list"), None), False)
        is_refused = source.refused(node) > 1
        if manner == Manner.QUIET or is_refused:
            source.append(body.start_byte + 1, "" if is_refused else f' CLEW_ENTER("", {Manner.QUIET})')
            self._expression(body, reports=False)
            return
        watches = []
        if self._has_this(owner, name) and not source.refused(body.children[0]):
            watches, self._count = ['clew_watch(0, "", this, clew::type_of(*this))'], 1
        for parameter in [*self._parameters, *(each for each in parts(node) if each.type == "declaration")]:
            watches += self._declare(parameter, body.children[0])
        opening = f" CLEW_ENTER({label(name)}, {manner}) {''.join(f'{each}; ' for each in watches)}clew_begin();"
        source.append(body.start_byte + 1, opening)
        self._block(parts(body))
        if not body.children[-1].is_missing:
            source.insert(body.end_byte - 1, f"{self._at(body.children[-1])};")

    def _manner(self, name: str, body: Node) -> Manner:
        node, is_cpp = self._node, self._source.is_cpp
        is_argument = node.parent is not None and node.parent.type == "argument_list"
        takes_objects = any(not _is_number(each, child(each, "declarator") or each) for each in self._parameters)
        is_callback = is_argument or (name.replace(" ", "") == "operator()" and takes_objects)
        is_constructor = is_cpp and node.type == "function_definition" and not child(node, "type")
        if (
            QUIET_NAME.match(name)
            or (is_cpp and self._is_comparator(body))
            or (is_callback and not contains(body, *LOOPS, "expression_statement"))
            or (is_constructor and not contains(body, *LOOPS, "call_expression"))
        ):
            return Manner.QUIET
        return Manner.LAMBDA if node.type == "lambda_expression" else Manner.FUNCTION

    def _is_comparator(self, body: Node) -> bool:
        """Whether it returns something of one parameter, compared with something of the other."""
        names = {spelling(declared_name(child(each, "declarator"))) for each in self._parameters}
        for result in descendants(body, "return_statement") if len(names) == 2 else ():
            for test in descendants(result, "binary_expression"):
                left, right = (
                    names & set(re.findall(r"\w+", spelling(child(test, side)))) for side in ("left", "right")
                )
                if operator(test) in ("<", ">") and len(left) == len(right) == 1 and left != right:
                    return not contains(body, *ASSIGNMENTS, *LOOPS)
        return False

    def _has_this(self, owner: str, name: str) -> bool:
        definitions, parent = self._file.definitions, self._node.parent
        if parent and parent.type == "template_declaration":
            parent = parent.parent
        if parent and parent.type == "field_declaration_list":
            return not has_word(self._node, "static")
        return bool(owner) and owner.partition("<")[0] in definitions.classes and name not in definitions.static_members

    def _declare(self, declaration: Node | None, place: Node) -> list[str]:
        """Brings its variables into scope. Returns the calls that watch them, which are to be put at `place`."""
        if not declaration or not child(declaration, "type") or declaration.type == "ERROR":
            return []
        for word in declaration.children:
            if spelling(word) == "register":  # Such a variable has no address.
                self._source.replace(word, "")
        watches = []
        for declarator, name in [] if self._source.refused(place) else self._file.variables(declaration):
            watches.append(self._file.watch(self._count, declaration, declarator, name))
            self._count += 1
            (self._numbers.add if _is_number(declaration, declarator) else self._numbers.discard)(spelling(name))
        return watches

    def _at(self, node: Node, effect: Impact = Impact.NONE) -> str:
        return f"clew_at({lines_of(node)[0]}, {self._source.index}, {self._count}, {int(effect)})"

    def _block(self, statements: list[Node]) -> None:
        """After a macro such as FOR(i, n), which the parser cannot read, a statement may be the macro's body."""
        is_alone = False
        for statement in statements:
            self._statement(statement, is_alone)
            is_alone = statement.type == "ERROR" or spelling(statement)[-1:] not in ";}" or _lacks_end(statement)

    def _before(self, node: Node, calls: list[str], is_alone: bool) -> None:
        """Where only one statement may stand, the calls go in the condition of an `if` that is never true."""
        code = ", ".join(calls)
        self._source.insert(node.start_byte, f" if ({code}, 0) {{}} else " if is_alone else f" {code}; ")

    def _statement(self, node: Node | None, is_alone: bool = True) -> None:
        if not node:
            return
        count, numbers, kind = self._count, set(self._numbers), node.type
        if kind in DECLARATIONS:
            self._declaration(node, is_alone)
        elif kind in ("case_statement", "labeled_statement") or kind.startswith(("preproc_if", "preproc_el")):
            heading = [child(node, field) for field in ("value", "label", "name", "condition")]
            statements = [each for each in parts(node) if each not in heading]
            if kind == "labeled_statement":
                self._statement(
                    statements[-1] if statements else None, bool(statements and statements[-1].type != "declaration")
                )
            else:
                self._block(statements)
        elif not kind.startswith("preproc"):
            self._scoped(node, is_alone)
            self._count, self._numbers = count, numbers

    def _declaration(self, node: Node, is_alone: bool) -> None:
        is_constant = has_word(node, "constexpr") or (has_word(node, "static") and not self._source.is_cpp)
        values = [child(each, "value") for each in node.children_by_field_name("declarator")]
        if any(values) and not is_alone and not node.has_error:
            effect = Impact.NONE
            for value in values:
                effect |= effects(value, self._numbers)
            self._before(node, [self._at(node, effect)], is_alone)
        if (end := self._file.end_of(node)) and not is_alone:
            watches = self._declare(node, node.children[-1])
            self._source.append(end, self._file.structs(node) + "".join(f" {each};" for each in watches))
        for value in [] if is_constant else values:
            self._expression(value)

    def _scoped(self, node: Node, is_alone: bool) -> None:
        kind, condition = node.type, child(node, "condition")
        if kind == "compound_statement":
            self._block(parts(node))
        elif (kind == "for_statement" and only_fills(node)) or only_draws(node):
            self._before(node, [self._at(node, Impact.CHANGES)], is_alone)
        elif kind in LOOPS:
            self._loop(node, is_alone)
        elif kind in ("if_statement", "switch_statement"):
            self._before(node, [self._at(node, effects(condition, self._numbers))], is_alone)
            self._expression(condition, reports=all(each.type != "constexpr" for each in node.children))
            for branch in (child(node, "consequence"), child(node, "body"), *parts(child(node, "alternative"))):
                self._statement(branch)
        elif kind.endswith("_statement") and kind != "try_statement" and not node.has_error:
            self._before(node, [self._at(node, effects(node, self._numbers))], is_alone)
            if kind == "return_statement" and parts(node) and not self._source.refused(node):
                self._result(node, parts(node)[0])
            self._expression(node)
        elif kind in ("try_statement", "catch_clause", "ERROR") or _is_macro_call(node):
            for part in parts(node):
                if part.type in ("compound_statement", "catch_clause"):
                    self._statement(part)

    def _loop(self, node: Node, is_alone: bool) -> None:
        start, step, body = child(node, "initializer"), child(node, "update"), child(node, "body")
        if node.type == "for_range_loop" and body:
            self._before(node, [self._at(node, effects(child(node, "right"), self._numbers))], is_alone)
            self._expression(child(node, "right"))
            self._before(body, [*self._declare(node, body.children[0]), self._at(node)], True)
            self._statement(body)
            return
        if (start and (effect := effects(start, self._numbers))) or contains(start, "subscript_expression"):
            self._before(node, [self._at(node, effect)], is_alone)
        condition = child(node, "condition")
        if condition and node.type != "for_statement":
            condition = next(iter(parts(condition)), None)
        ends = [each for each in node.children if each.type == ";"]
        place = condition or (ends[-1] if node.type == "for_statement" and ends else None)
        if place and place.type != "declaration" and not place.has_error:
            calls = self._declare(start, place)
            effect = effects(condition, self._numbers) | bool(effects(step, self._numbers)) * Impact.CHANGED
            code = ", ".join([*calls, self._at(place, effect)])
            self._source.insert(place.start_byte, f"{code}, " if condition else f"{code}, 1")
        for part in (start, condition, step):
            self._expression(part)
        self._statement(body)

    def _result(self, statement: Node, value: Node) -> None:
        declared = [each.type for each in declarators(child(self._node, "declarator"))]
        type_ = spelling(child(self._node, "type"))
        if type_ == "void" or {"pointer_declarator", "reference_declarator"}.intersection(declared):
            return
        may_be_void = self._node.type == "lambda_expression" or type_ == "auto"
        if value.type == "initializer_list":
            if not parts(value):
                self._before(statement, ["clew_empty_result()"], True)
        elif (simple := unwrapped(value)).type in SIMPLE_RESULTS and self._source.is_cpp:
            if spelling(simple) not in self._file.definitions.constants:  # It is returned as it was, to be moved.
                self._before(statement, [f"(void)CLEW_RESULT({self._source.code(simple)})"], True)
        elif simple.type not in UNREPORTED_RESULTS and not (may_be_void and simple.type == "call_expression"):
            self._source.wrap(value, " CLEW_RESULT(")


def gaps_in(source: CSource) -> Iterator[tuple[str, int, int, int, bool]]:
    """The "gap" event of each line whose instrumentation the compiler refused."""
    statements = list(descendants(source.root, *STATEMENTS, *LOOPS, *DECLARATIONS)) if source.refusals else []
    for line, count in sorted(source.refusals.items()):
        around = [node for node in statements if line in lines_of(node)]
        declared = [node for node in around if node.type in DECLARATIONS]
        hides = any(not _is_number(node, child(node, "declarator") or node) for node in declared)
        first = lines_of(around[-1])[0] if around else line
        yield "gap", source.index, first, line, count > 1 or hides or not around


def _is_number(declaration: Node, declarator: Node) -> bool:
    type_ = child(declaration, "type")
    is_plain = all(each.type in ("init_declarator", "identifier") for each in declarators(declarator))
    return is_plain and type_ is not None and type_.type in NUMBER_TYPES


def _is_at_file_scope(node: Node) -> bool:
    parent = node.parent
    while parent and parent.type.startswith("preproc"):
        parent = parent.parent
    return parent is not None and parent.type == "translation_unit"


def _lacks_end(node: Node) -> bool:
    while node.children:
        node = node.children[-1]
    return node.is_missing


def _is_macro_call(node: Node) -> bool:
    """Inside a function, the parser may take `FOR(i, n) { ... }` for another function."""
    return node.type == "function_definition" and node.parent is not None and node.parent.type == "compound_statement"
