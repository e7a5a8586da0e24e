"""Every program that differs from a right one by one slip."""

import ast
import copy
from typing import NamedTuple

OPERATORS = {
    ast.Lt: [ast.LtE],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
METHODS = {"pop": "peek", "peek": "pop", "popleft": "pop", "rows": "cols", "cols": "rows"}
MIXED_UP = [{"top", "near"}, {"cell", "near"}, {"r", "nr"}, {"c", "nc"}, {"i", "a"}, {"j", "b"}]


class Mutant(NamedTuple):
    kind: str
    line: int
    source: str


def mutants(source):
    tree = ast.parse(source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    seen = {ast.unparse(tree)}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for index, node in enumerate(value if isinstance(value, list) else [value]):
                for kind, new in slips(node, names):
                    nodes = new if isinstance(new, list) else [new]
                    setattr(parent, field, value[:index] + nodes + value[index + 1 :] if node is not value else new)
                    text = ast.unparse(ast.fix_missing_locations(tree))
                    setattr(parent, field, value)
                    if text not in seen and compiles(text):
                        seen.add(text)
                        yield Mutant(kind, getattr(node, "lineno", None) or parent.lineno, text + "\n")


def compiles(text):
    try:
        return bool(compile(text, "", "exec"))
    except SyntaxError:
        return False


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def slips(node, names):
    """What might have been written in place of this node."""
    if isinstance(node, ast.stmt):
        yield from statement_slips(node)
    for operator in OPERATORS.get(type(node), ()):
        yield "operator", operator()
    match node:
        case ast.Constant(bool(value)):
            yield "constant", ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (("constant", ast.Constant(value + step)) for step in (1, -1))
        case ast.Name(name, ast.Load()):
            others = {other for pair in MIXED_UP if name in pair for other in pair} & names
            yield from (("variable", ast.Name(other)) for other in sorted(others))
        case ast.Attribute(_, name) if name in METHODS:
            yield "method", changed(node, attr=METHODS[name])
        case ast.BoolOp(_, parts):
            for part in parts:
                yield "part dropped", changed(node, values=[other for other in parts if other is not part])
        case ast.List([ast.Tuple(), *_] as moves):
            for move in moves:
                yield "part dropped", changed(node, elts=[other for other in moves if other is not move])
        case ast.Tuple([row, col, *rest]) | ast.List([row, col, *rest]):
            yield "swap", changed(node, elts=[col, row, *rest])
        case ast.Subscript(ast.Subscript(_, row) as inner, col):
            yield "swap", changed(node, value=changed(inner, slice=col), slice=row)
        case ast.Call(ast.Attribute(_, "neighbours")):
            yield "first only", ast.Subscript(node, ast.Slice(upper=ast.Constant(1)))


def statement_slips(node):
    if not isinstance(node, ast.FunctionDef):
        yield "deleted", ast.Pass()
    match node:
        case ast.Return(value) if value:
            yield "return dropped", ast.Expr(value)
        case ast.Return() | ast.Continue():
            yield "break", ast.Break()
        case ast.Expr(ast.Call()):
            yield "doubled", [node, node]
        case ast.If(test):
            yield "negated", changed(node, test=ast.UnaryOp(ast.Not(), test))
            yield "unconditional", node.body
        case ast.While(test, body):
            yield "no loop", ast.If(test, body, [])
            yield "endless", changed(node, test=ast.Constant(True))
    if isinstance(node, ast.If | ast.For | ast.While):
        if node.orelse:
            yield "else dropped", [changed(node, orelse=[]), *node.orelse]
        elif len(node.body) > 1:
            yield "dedented", [changed(node, body=node.body[:-1]), node.body[-1]]
    if isinstance(node, ast.For) and node.orelse and isinstance(last := node.body[-1], ast.If):
        yield "else indented", changed(node, body=[*node.body[:-1], changed(last, orelse=node.orelse)], orelse=[])
