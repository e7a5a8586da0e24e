"""Reads a Python solver's source, to tell apart bugs that make the same steps on every maze."""

import ast
from collections.abc import Iterator

from game.judge.bugs import Bug

LONGEST_SOURCE = 100_000  # bytes
PUSHES = ("push", "append", "put")
LOOKS = ("peek", "top", "pop")


def marking_bug(path: str) -> Bug | None:
    """Names the bug of a solver that keeps pushing a dead end. Returns None if it may mark the cell and free it."""
    if not (tree := _parsed(path)):
        return None
    if _marks_the_top(tree):
        return "marks-the-top"
    return None if "di" in _names(tree) or _may_free_cells(tree) else "unmarked-dead-end"


def has_di(path: str) -> bool:
    tree = _parsed(path)
    return tree is not None and "di" in _names(tree)


def _parsed(path: str) -> ast.Module | None:
    try:
        with open(path, "rb") as file:
            source = file.read(LONGEST_SOURCE)
        return ast.parse(source) if len(source) < LONGEST_SOURCE else None
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _may_free_cells(tree: ast.AST) -> bool:
    """Whether the code removes something from a collection, or writes to a grid in a block that also pops."""
    if any(map(_takes_out, ast.walk(tree))):
        return True
    return any(any(map(_pops, block)) and any(map(_writes_in_grid, block)) for block in _blocks(tree))


def _takes_out(node: ast.AST) -> bool:
    match node:
        case ast.Delete() | ast.Attribute(attr="remove" | "discard" | "clear"):
            return True
        case ast.AugAssign(_, ast.Sub(), ast.Set()) | ast.BinOp(_, ast.Sub(), ast.Set()):
            return True
        case ast.Call(ast.Attribute(attr="pop"), [ast.Name() | ast.Tuple() | ast.Call(), *_]):
            return True
    return False


def _pops(line: ast.stmt) -> bool:
    parts = ast.walk(line) if isinstance(line, ast.Expr | ast.Assign) else ()
    return any(isinstance(part, ast.Attribute) and part.attr == "pop" for part in parts)


def _writes_in_grid(line: ast.stmt) -> bool:
    return isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Subscript)


def _marks_the_top(tree: ast.AST) -> bool:
    """Whether the lines that push a neighbour mark the top instead, as in `marked.add(top); stack.push(n)`."""
    looks = [(node, stack) for node in ast.walk(tree) if isinstance(node, ast.Assign) and (stack := _looked_at(node))]
    top = {name for look, _stack in looks for name in _names(look.targets[0])}
    stacks = {stack for _look, stack in looks}
    looped = [node for loop in ast.walk(tree) if isinstance(loop, ast.While) for node in ast.walk(loop)]
    additions = [addition for node in looped if (addition := _addition(node))]
    pushed = {name for owner, names in additions if owner in stacks for name in names - top}
    if any(owner not in stacks and names & pushed for owner, names in additions):
        return False  # it marks the neighbour somewhere
    for block in _blocks(tree):
        additions = [addition for line in block if (addition := _addition(line))]
        has_push = any(owner in stacks and names - top for owner, names in additions)
        marks = [names for owner, names in additions if owner not in stacks]
        if (
            has_push
            and marks
            and not any(map(_takes_out, ast.walk(tree)))
            and all(names and names <= top for names in marks)
        ):
            return True
    return False


def _looked_at(line: ast.Assign) -> str | None:
    """The stack's name, in `top = stack.peek()` or `top = stack[-1]`."""
    match line.value:
        case ast.Call(ast.Attribute(ast.Name(stack), method)) if method in LOOKS:
            return stack
        case ast.Subscript(ast.Name(stack), ast.UnaryOp(ast.USub(), ast.Constant(1))):
            return stack
    return None


def _addition(line: ast.AST) -> tuple[str, set[str]] | None:
    """Returns the collection's name and the cell's variables, from a line like `marked.add(n)` or `grid[r][c] = 2`."""
    match line:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method), cell)) if method in ("add", *PUSHES):
            return owner, _names(*cell)
        case ast.Assign([ast.Subscript(ast.Subscript(ast.Name(owner), row), col)]):
            return owner, _names(row, col)
        case ast.Assign([ast.Subscript(ast.Name(owner), key)]):
            return owner, _names(key)
    return None


def _blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.For | ast.While):
            yield from (node.body, node.orelse)
        elif isinstance(node, ast.FunctionDef):
            yield node.body


def _names(*parts: ast.AST) -> set[str]:
    return {node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)}
