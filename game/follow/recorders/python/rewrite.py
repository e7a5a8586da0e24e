"""Puts calls to the recorder into a module's syntax tree. Each keeps its line, and all is evaluated in the same order.

stack.append(cell)      __clew__.at(7, 0); __clew__.attribute(stack, "append", "stack")(cell)
maze[r][c] == "#"       __clew__.test(__clew__.subscript(maze, "maze", 2, True)[r][c], "#", "Eq", ...)
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from game.follow.recorders.drawing import DRAWS, ONLY_LOOKS

HOOKS = "__clew__"
LONGEST_SOURCE = 60
# Containers and print() call these in the middle of their work.
UNRECORDED = re.compile("__(eq|ne|lt|le|gt|ge|hash|repr|str|del|getattr|getattribute)__")
ANNOTATIONS = ("annotation", "returns", "pattern", "type_params")
STEERING = (ast.Break, ast.Return, ast.Raise, ast.While, ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr, ast.Delete)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def instrument(tree: ast.Module, text: str, file: int) -> ast.Module:
    tree.body = Rewriter(text, file).body_of(tree)
    return ast.fix_missing_locations(tree)


def hook(name: str, place: ast.AST, *arguments: Any) -> ast.expr:
    values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load()), values, []), place)


def statement(call: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(call), call)


def deferred(value: ast.expr) -> ast.expr:
    """`lambda: value`"""
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def has_call(node: ast.AST) -> bool:
    return any(isinstance(part, (ast.Call, ast.NamedExpr, ast.Yield, ast.Await)) for part in ast.walk(node))


def is_constant(node: ast.AST) -> bool:
    """Whether it is a value such as `0`, `-1`, `WALL` or `[False] * width`."""
    return not has_call(node) and not any(isinstance(part, (ast.Subscript, ast.Attribute)) for part in ast.walk(node))


def filled_by(node: ast.stmt) -> list[ast.expr] | None:
    """The containers of a loop that only fills them. It may run a million times, so it is not recorded."""
    if isinstance(node, ast.For) and not node.orelse:
        if not (isinstance(node.iter, ast.Call) and getattr(node.iter.func, "id", "") == "range"):
            return None
        parts = [filled_by(each) for each in node.body]
        return None if None in parts else [container for part in parts for container in part or ()]
    call = node.value if isinstance(node, ast.Expr) else None
    if isinstance(node, ast.Assign) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Subscript):
        target: ast.expr = node.targets[0]
        is_fill = is_constant(node.value)
    elif isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "append":
        target = call.func.value
        is_fill = all(isinstance(argument, ast.Constant) for argument in call.args)
    else:
        return None
    while isinstance(target, ast.Subscript) and is_constant(target.slice):
        target = target.value
    owner = target.value if isinstance(target, ast.Attribute) else target
    return [target] if is_fill and isinstance(owner, ast.Name) else None


def only_draws(loop: ast.For, function: ast.AST) -> bool:
    """See drawing.py. A variable is the loop's own if the function around it reads it nowhere else."""
    parts, draws = list(ast.walk(loop)), False
    inside = set(parts)
    shared = {
        name for part in ast.walk(function) if isinstance(part, (ast.Global, ast.Nonlocal)) for name in part.names
    }
    names = [part for part in ast.walk(function) if isinstance(part, ast.Name) and part not in inside]
    shared |= {name.id for name in names if isinstance(name.ctx, ast.Load)}
    for part in parts:
        if isinstance(part, ast.Call):
            name = getattr(part.func, "attr", None) or getattr(part.func, "id", "")
            draws |= bool(DRAWS.fullmatch(name))
            if not (DRAWS.fullmatch(name) or ONLY_LOOKS.fullmatch(name)) or (name == "get" and not part.args):
                return False
        elif isinstance(part, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
            is_text = isinstance(part.value, ast.JoinedStr) or isinstance(getattr(part.value, "value", None), str)
            draws |= is_text and isinstance(part, ast.AugAssign)
            targets = part.targets if isinstance(part, ast.Assign) else [part.target]
            for target in (each for whole in targets for each in getattr(whole, "elts", [whole])):
                if not isinstance(target, ast.Name) or (target.id in shared and not is_text):
                    return False
        elif isinstance(part, STEERING):
            return False
    return draws


class Rewriter(ast.NodeTransformer):
    def __init__(self, text: str, file: int) -> None:
        self._lines = [line.encode() for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]
        self._file = file
        self._class = ""
        self._drawing_loops: set[ast.AST] = set()

    def body_of(self, node: Any) -> list[ast.stmt]:
        """A docstring and imports from __future__ must stay first."""
        body, first = node.body, int(ast.get_docstring(node, clean=False) is not None)
        while first < len(body) and getattr(body[first], "module", "") == "__future__":
            first += 1
        if first == len(body):
            return list(body)
        call = hook("call", body[first], _is_reported(node))
        self._drawing_loops.update(loop for loop in _own_loops(node) if only_draws(loop, node))
        inner = self._block(body[first:])
        return [*body[:first], ast.copy_location(ast.With([ast.withitem(call, None)], inner), call)]

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field, old in ast.iter_fields(node):
            if field in ANNOTATIONS:
                continue
            if isinstance(old, ast.AST):
                setattr(node, field, self.visit(old))
            elif isinstance(old, list) and old and isinstance(old[0], ast.stmt):
                setattr(node, field, self._block(old))
            elif isinstance(old, list):
                setattr(node, field, [self.visit(each) if isinstance(each, ast.AST) else each for each in old])
        return node

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for node in statements:
            if not isinstance(node, (*FUNCTIONS, ast.While, ast.Global, ast.Nonlocal)):
                block.append(statement(self._at(node)))
            filled = filled_by(node) if isinstance(node, ast.For) else None
            if filled:
                block += [node, *(statement(hook("filled", node, deferred(container))) for container in filled)]
            else:
                block.append(node if node in self._drawing_loops else self.visit(node))
        return block

    def _at(self, node: ast.stmt) -> ast.expr:
        return hook("at", node, node.lineno, self._file)

    def _text(self, node: Any) -> str:
        lines = self._lines[node.lineno - 1 : node.end_lineno] or [b""]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        return " ".join(b" ".join(lines).decode(errors="replace").split())[:LONGEST_SOURCE]

    def _mangled(self, name: str) -> str:
        is_private = self._class and name.startswith("__") and not name.endswith("__")
        return f"_{self._class}{name}" if is_private else name

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._class = self._class, node.name.lstrip("_")
        node.body = [self.visit(each) if isinstance(each, (*FUNCTIONS, ast.ClassDef)) else each for each in node.body]
        self._class = outer
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        # Numba compiles a function's own code, and would not know the recorder.
        if not UNRECORDED.fullmatch(node.name) and not any("jit" in self._text(each) for each in node.decorator_list):
            node.body = self.body_of(node)
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.test = ast.copy_location(ast.BoolOp(ast.Or(), [self._at(node), node.test]), node.test)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, statement(self._at(node)))
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = hook("result", node, self.visit(node.value))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.value, ast.Call) and getattr(node.value.func, "id", "") == "input":
            node.value.func = hook("pause", node, node.value.func)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        """`stack += [cell]` changes a container in place."""
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name) or isinstance(node.value, ast.Constant):
            return node
        changed = statement(hook("changed", node, ast.Name(node.target.id, ast.Load())))
        return ast.copy_location(ast.If(ast.Constant(True), [node, changed], []), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        text, kind = self._text(node), type(node.ops[0]).__name__
        texts = [self._text(each) for each in (node.left, *node.comparators)]
        self.generic_visit(node)
        if len(node.ops) > 1 and all(isinstance(op, (ast.Eq, ast.NotEq)) for op in node.ops):
            operands = zip((node.left, *node.comparators), texts)
            node.left, *node.comparators = (hook("compared", node, *operand) for operand in operands)
        left, right = node.left, node.comparators[0]
        if len(node.ops) > 1 or (isinstance(right, ast.Constant) and right.value is None):
            return node
        if kind in ("In", "NotIn"):
            return hook("has", node, left, right, kind == "NotIn", texts[1])
        return hook("test", node, left, right, kind, text) if kind in ("Eq", "NotEq", "Is", "IsNot") else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner_text, name = self._text(node.value), self._mangled(node.attr)
        owner = self.visit(node.value)
        if isinstance(node.ctx, ast.Load):
            return hook("attribute", node, owner, name, owner_text)
        node.value = hook("fields", node, owner, owner_text)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        chain = [node]
        while isinstance(chain[-1].value, ast.Subscript):
            chain.append(chain[-1].value)
        base, name = chain[-1].value, self._text(chain[-1].value)
        is_pure = not any(has_call(link.slice) for link in chain[:-1])
        for link in chain:
            link.slice = self.visit(link.slice)
        chain[-1].value = hook("subscript", node, self.visit(base), name, len(chain), is_pure)
        return node


def _own_loops(node: ast.AST) -> Iterator[ast.For]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.For):
            yield child
        if not isinstance(child, (*FUNCTIONS, ast.expr)):
            yield from _own_loops(child)


def _is_reported(function: Any) -> bool:
    """Whether its calls are events. A generator's interleave with others, so they count only if it is recursive."""
    if isinstance(function, ast.Module):
        return True
    parts = [part for each in function.body for part in ast.walk(each)]
    if not any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in parts):
        return True
    return any(function.name in (getattr(part, "id", ""), getattr(part, "attr", "")) for part in parts)
