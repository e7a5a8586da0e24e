"""What a Python solver's text says about its marks, where two bugs make the same steps on every maze."""

import ast
from collections.abc import Iterator

PUSHES = ("push", "append", "put")
LOOKS = ("peek", "top")


def marks_the_top(source: bytes) -> bool:
    """Whether the lines that push a neighbour mark the top instead, as in `marked.add(top); stack.push(n)`."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    looks = [(node, stack) for node in ast.walk(tree) if isinstance(node, ast.Assign) and (stack := _looked_at(node))]
    top = {name for look, _stack in looks for name in _names(look.targets[0])}
    stacks = {stack for _look, stack in looks}
    for block in _blocks(tree):
        additions = [addition for line in block if (addition := _addition(line))]
        has_push = any(owner in stacks and names - top for owner, names in additions)
        marks = [names for owner, names in additions if owner not in stacks]
        if has_push and marks and all(names and names <= top for names in marks):
            return True
    return False


def _looked_at(line: ast.Assign) -> str | None:
    """The stack's name, in `top = stack.peek()` or `top = stack[-1]`."""
    match line.value:
        case ast.Call(ast.Attribute(stack, method)) if method in LOOKS:
            return ast.unparse(stack)
        case ast.Subscript(stack, ast.UnaryOp(ast.USub(), ast.Constant(1))):
            return ast.unparse(stack)
    return None


def _addition(line: ast.stmt) -> tuple[str, set[str]] | None:
    """What is added to, and the variables that say which cell: `marked.add(n)` or `grid[r][c] = 2`."""
    match line:
        case ast.Expr(ast.Call(ast.Attribute(owner, method), cell)) if method in ("add", *PUSHES):
            return ast.unparse(owner), _names(*cell)
        case ast.Assign([ast.Subscript(ast.Subscript(ast.Name(owner), row), col)]):
            return owner, _names(row, col)
        case ast.Assign([ast.Subscript(ast.Name(owner), key)]):
            return owner, _names(key)
    return None


def _blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.For | ast.While):
            yield from (node.body, node.orelse)


def _names(*parts: ast.expr) -> set[str]:
    return {node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)}
