"""Which cell a Python program was looking up when it raised an IndexError."""

import ast
import linecache
from contextlib import suppress
from itertools import islice
from types import TracebackType
from typing import Any


def failed_cell(error: IndexError, size: tuple[int, int]) -> tuple[int, int] | None:
    """The two indexes of the `grid[row][col]` that failed, if that grid has `size` rows and columns."""
    trace, cell = error.__traceback__, None
    while trace:
        with suppress(Exception):  # the program's own expressions are evaluated again
            grid, row, col = _operands(trace)
            if (len(grid), len(grid[0])) == size:
                cell = int(row), int(col)
        trace = trace.tb_next
    return cell


def _operands(trace: TracebackType) -> list[Any]:
    frame = trace.tb_frame
    code = frame.f_code
    place = next(islice(code.co_positions(), trace.tb_lasti // 2, None))
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        match node:
            case ast.Subscript(ast.Subscript(grid, row) as inner, col) if place in (_place(node), _place(inner)):
                if not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node)):
                    parts = [compile(ast.Expression(part), "", "eval") for part in (grid, row, col)]
                    return [eval(part, frame.f_globals, frame.f_locals) for part in parts]
    return []


def _place(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
