"""Inserts the calls that record a Java file's methods, statements and variables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from game.follow.recorders.drawing_loops import only_draws
from game.follow.recorders.java import syntax
from game.follow.recorders.java.expressions import HOOKS, ExpressionHooks, JavaEdits
from game.follow.recorders.java.syntax import contains, has_modifier, name_of, part, parts, quoted, text, within

BODIES = ("class_body", "enum_body", "interface_body")
BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
UNTOUCHED = ("modifiers", "switch_label", "compact_constructor_declaration", "explicit_constructor_invocation")
CALLED_BY_CONTAINERS = ("equals", "hashCode", "compareTo", "compare", "toString")
NOT_VARIABLES = ("method_reference", "class_literal", "break_statement", "continue_statement", "scoped_identifier")


@dataclass(frozen=True)
class JavaScope:
    assigned: tuple[str, ...] = ()  # the locals that certainly have a value. Reading another would not compile
    declared: frozenset[str] = frozenset()
    fields: frozenset[str] = frozenset()  # of `this`, where it may be passed to a hook
    result_type: str = ""

    def plus(self, *names: str) -> "JavaScope":
        return replace(self, assigned=tuple(dict.fromkeys((*self.assigned, *names))))

    @property
    def variables(self) -> str:
        return f"{quoted(' '.join(self.assigned))},new java.lang.Object[]{{{','.join(self.assigned)}}}"


def instrumented(sources: Sequence[str], indexes: Sequence[int], *, with_expressions: bool) -> list[str]:
    """Returns the sources with hooks. `indexes` are their numbers in the report."""
    trees = [syntax.parse(source) for source in sources]
    variables = {name for tree in trees for name in syntax.variable_names(tree)}
    bodies = [body for tree in trees for body in within(tree, "class_body")]
    fields = {name for body in bodies for name in syntax.fields_of(body, static=False)}
    copies = []
    for source, tree, index in zip(sources, trees, indexes, strict=True):
        edits = JavaEdits()
        expressions = ExpressionHooks(edits, variables, fields) if with_expressions else None
        StatementHooks(edits, expressions, index).visit(tree, JavaScope())
        copies.append(edits.applied_to(source))
    return copies


class StatementHooks:
    def __init__(self, edits: JavaEdits, expressions: ExpressionHooks | None, file: int) -> None:
        self._edits, self._expressions, self._file = edits, expressions, file

    def visit(self, node: Node, scope: JavaScope) -> None:
        if node.type in (*UNTOUCHED, *NOT_VARIABLES, "field_declaration", "constant_declaration") or node.is_error:
            return
        if node.type in BODIES:
            self._class(node)
        elif node.type in ("method_declaration", "constructor_declaration"):
            self._method(node)
        elif node.type == "lambda_expression":  # it may not read a local that changes, so it starts with none
            self.visit(part(node, "body"), JavaScope().plus(*syntax.parameters(node)))
        elif node.type in BLOCKS:
            for statement in parts(node):
                scope = self._statement(statement, scope)
        elif node.type == "variable_declarator":
            for value in node.children_by_field_name("value"):
                self.visit(value, scope)
        elif node.type == "method_invocation" and _is_sleep(node):
            self._edits.replace(part(node, "object"), HOOKS)
            self.visit(part(node, "arguments"), scope)
        else:
            own_fields = scope.fields - scope.declared
            for child in self._expressions.insert(node, own_fields) if self._expressions else parts(node):
                self.visit(child, scope)

    def _class(self, body: Node) -> None:
        name = name_of(body.parent or body)
        if name and syntax.fields_of(body, static=True) and _may_have_initializer(body):
            self._edits.wrap(body.children[-1], f";static{{{HOOKS}.loaded({name}.class);}}")
        for member in parts(body):
            if member.type not in ("block", "static_initializer"):
                self.visit(member, JavaScope())

    def _method(self, method: Node) -> None:
        body = method.child_by_field_name("body")
        if not body or name_of(method) in CALLED_BY_CONTAINERS:
            return
        names, is_static = syntax.parameters(method), has_modifier(method, "static")
        is_constructor = method.type == "constructor_declaration"
        is_plain = not contains(body, "method_invocation", "array_access", *syntax.LOOPS)
        if is_constructor and is_plain:
            return
        declared = {*syntax.variable_names(method), *(name_of(each) for each in within(method, "resource"))}
        declared |= {name_of(each) for each in within(body, "instanceof_expression", "catch_formal_parameter")}
        owner = method.parent or method
        fields = set() if is_static or is_constructor else syntax.fields_of(owner, static=False)
        result = text(method.child_by_field_name("type")) + text(method.child_by_field_name("dimensions"))
        scope = JavaScope((), frozenset(declared), frozenset(fields), " ".join(result.split()))
        scope = scope.plus(*names, *([] if is_static else ["this"]))
        statements = parts(body)
        if is_plain and not names and [each.type for each in statements] == ["return_statement"]:
            self.visit(statements[0], scope)  # a getter is no step of its own
            return
        begins_with_call = bool(statements) and statements[0].type == "explicit_constructor_invocation"
        opening = statements[0] if begins_with_call else body.children[0]
        self._edits.wrap(opening, "", f"{HOOKS}.call({quoted(name_of(method))},{scope.variables});try{{")
        self.visit(body, scope)
        closing = f"}}catch(java.lang.Throwable clew$thrown){{{HOOKS}.threw();throw clew$thrown;}}"
        self._edits.wrap(body.children[-1], f"{closing}finally{{{HOOKS}.leave();}}")

    def _at(self, node: Node, scope: JavaScope) -> str:
        hook = "at" if self._expressions else "atAfterUnseenWrites"
        return f"{HOOKS}.{hook}({node.start_point[0] + 1},{self._file},{scope.variables})"

    def _statement(self, node: Node, scope: JavaScope) -> JavaScope:
        """Hooks a statement of a block, and returns the scope after it."""
        if node.type.endswith("_statement") or node.type in ("local_variable_declaration", "switch_expression"):
            is_quiet = node.type in syntax.LOOPS and syntax.only_fills(node)
            is_bulk = is_quiet or (node.type == "expression_statement" and syntax.changes_in_bulk(node))
            self._edits.wrap(node, f"{self._at(node, scope)};", f"{HOOKS}.changedInBulk();" * is_bulk)
            if is_quiet or only_draws(node):
                return scope
        self._inside(node, scope)
        if node.type == "local_variable_declaration":
            given = [each for each in node.children_by_field_name("declarator") if each.child_by_field_name("value")]
            return scope.plus(*map(name_of, given))
        return scope.plus(*(name for name in _assigned_by(node) if _is_local(name, node)))

    def _branch(self, node: Node, scope: JavaScope, first: str = "") -> None:
        self._edits.wrap(node, "{" + first, "}")
        self._statement(node, scope)

    def _inside(self, node: Node, scope: JavaScope) -> None:
        if node.type == "labeled_statement":
            self._inside(parts(node)[-1], scope)
        elif node.type == "if_statement":
            condition, *branches = parts(node)
            self.visit(condition, scope)
            for branch in branches:
                self._branch(branch, scope)
        elif node.type in syntax.LOOPS:
            self._loop(node, scope)
        elif node.type == "return_statement" and parts(node) and scope.result_type:
            self._edits.wrap(node, "{", f"{HOOKS}.returns(clew$result);return clew$result;}}")
            self._edits.replace(node.children[0], f"{scope.result_type} clew$result=")
            self.visit(parts(node)[0], scope)
        elif node.type == "local_variable_declaration" and has_modifier(node, "final"):
            for declarator in node.children_by_field_name("declarator"):
                if contains(declarator, "array_access", "method_invocation"):  # else it may be a case label
                    self.visit(declarator, scope)
        else:
            self.visit(node, scope)

    def _loop(self, loop: Node, scope: JavaScope) -> None:
        for start in loop.children_by_field_name("init"):
            self.visit(start, scope)
            declarators = start.children_by_field_name("declarator")
            scope = scope.plus(*(name_of(each) for each in declarators if each.child_by_field_name("value")))
            scope = scope.plus(*(name for name in _assigned_by(start) if _is_local(name, loop)))
        test = loop.child_by_field_name("condition")
        if test and loop.type != "for_statement":
            test = parts(test)[0]
        # The compiler reasons about a test that is constant or that assigns, so the hook for that goes in the body.
        can_join = test and not syntax.is_constant(test) and not contains(test, "assignment_expression")
        if test and can_join:
            self._edits.wrap(test, f"{self._at(test, scope)}&&(", ")")
        for header in (*filter(None, [test]), *loop.children_by_field_name("update")):
            self.visit(header, scope)
        if loop.type == "enhanced_for_statement":
            self.visit(part(loop, "value"), scope)
            scope = scope.plus(*{name_of(loop)} - {"_"})
        self._branch(part(loop, "body"), scope, "" if can_join else f"{self._at(loop, scope)};")


def _is_sleep(call: Node) -> bool:
    owner = text(call.child_by_field_name("object"))
    return name_of(call) == "sleep" and (owner.endswith(("Thread", "currentThread()")) or "TimeUnit." in owner)


def _may_have_initializer(body: Node) -> bool:
    """Before Java 16, an inner class may have constants but no static block."""
    declaration = body.parent or body
    is_outermost = declaration.parent is not None and declaration.parent.type == "program"
    return body.type == "enum_body" or is_outermost or has_modifier(declaration, "static")


def _assigned_by(node: Node) -> set[str]:
    """Returns names that certainly have a value after a statement. It may miss some."""
    if node.type == "assignment_expression":
        return {text(part(node, "left"))} | _assigned_by(part(node, "right"))
    if node.type in ("expression_statement", "block"):
        return {name for child in parts(node) for name in _assigned_by(child)}
    if node.type == "if_statement" and (otherwise := node.child_by_field_name("alternative")):
        return _assigned_by(part(node, "consequence")) & _assigned_by(otherwise)
    return set()


def _is_local(name: str, statement: Node) -> bool:
    """Whether a block around the statement declares the name before it."""
    block = statement.parent
    while block and block.type not in (*BODIES, "lambda_expression"):
        for earlier in block.named_children:
            is_before = earlier.type == "local_variable_declaration" and earlier.end_byte <= statement.start_byte
            if is_before and name in map(name_of, earlier.children_by_field_name("declarator")):
                return True
        block = block.parent
    return False
