"""Runs a Python program as __main__, and reports its variables before each statement."""

import ast
import linecache
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from game.follow.recorders.report import MOST_FIELDS, MOST_VARIABLES, Report
from game.students.harness.subscripts import failed_cell

DEEPEST = 3  # attributes of attributes
LONGEST_SHOWN = 24
LONGEST_CHAIN = 100_000
TERMINAL_COMMANDS = ("pause", "cls", "clear")


def one_statement_a_line(source: bytes, path: str) -> tuple[str, list[int]]:
    """The same program, in which `a; b` stops twice; and for each of its lines, the line in the file."""
    compile(source, path, "exec")  # so that a syntax error has its true line
    tree = ast.parse(source, path)
    text = ast.unparse(tree) + "\n"
    lines = [0] * (text.count("\n") + 2)
    for old, new in zip(_statements(tree), _statements(ast.parse(text)), strict=True):
        lines[new.lineno] = old.lineno
    for number in range(1, len(lines)):
        lines[number] = lines[number] or lines[number - 1]
    return text, lines


def _statements(tree: ast.AST) -> list[ast.stmt | ast.ExceptHandler]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.ExceptHandler)]


def looked_at(error: BaseException, report: Report) -> tuple[int, int] | None:
    """The cell that an IndexError is about, in any of the program's grids."""
    if not isinstance(error, IndexError):
        return None
    grids = [rows for rows in report.known.values() if isinstance(rows, list) and rows]
    sizes = {(len(rows), len(rows[0])) for rows in grids if isinstance(rows[0], list | str) and len(rows[0]) > 2}
    return next(filter(None, (failed_cell(error, size) for size in sorted(sizes))), None)


def attributes(value: Any) -> dict[str, Any]:
    if callable(value) or isinstance(value, ModuleType):
        return {}
    slots = getattr(type(value), "__slots__", ())
    return getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in slots}


def flatten(value: Any, depth: int = 0) -> list[int | str]:
    """A row of a grid, or the numbers in an entry. A path stands for its last cell."""
    if isinstance(value, int):
        return [int(value)]
    if isinstance(value, str):
        return list(value.rstrip("\r\n")) if not depth else []
    if value is None or depth > DEEPEST or isinstance(value, dict | set):
        return []
    if isinstance(value, list | tuple | bytes | bytearray):
        if not depth and all(isinstance(item, int | str | float | None) for item in value):
            return [
                int(item) if isinstance(item, int) else item if isinstance(item, str) else str(item) for item in value
            ]
        if isinstance(value, list) and value and all(isinstance(item, type(value[0])) for item in value):
            value = value if isinstance(value[0], int) else value[-1:]
        parts = list(value[:MOST_FIELDS])
    elif hasattr(value, "ndim"):
        return flatten(value.tolist(), depth)
    else:
        parts = [part for part in attributes(value).values() if type(part) is not type(value)]
    return [number for part in parts for number in flatten(part, depth + 1)][:MOST_FIELDS]


class Tracer:
    def __init__(self, path: str, lines: list[int], report: Report) -> None:
        self._path, self._lines, self._report = path, lines, report
        self._variables: dict[int, tuple[Hashable, object]] = {}  # by id. Holding the object keeps its id its own
        self._links: dict[type, str] = {}  # the attribute that leads to the next node
        self._shown: list[tuple[str, str]] = []
        self._seen: set[int] = set()
        self._unwound: int | None = None  # calls that an exception has left. They return only if it is caught

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Callable[..., Any] | None:
        code = frame.f_code
        if code.co_filename != self._path or code.co_name.endswith(("comp>", "<genexpr>")):
            return None
        if code.co_name in ("__eq__", "__hash__", "__lt__"):  # these are called in the middle of a container's work
            return None
        values = frame.f_locals
        arguments = [values.get(name) for name in code.co_varnames[: code.co_argcount] if name != "self"]
        self._look(frame)
        self._report.add("call", code.co_name, [number for value in arguments for number in _cell_like(value)])
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, _argument: object) -> Callable[..., Any]:
        if event == "exception":
            self._unwound = self._unwound or 0
            return self._on_event
        if event == "return" and self._unwound is not None:
            self._unwound += 1
            return self._on_event
        for _call in range(self._unwound or 0):
            self._report.add("return")
        self._unwound = None
        self._look(frame)
        if event == "return":
            self._report.add("return")
        else:
            self._report.add("at", self._lines[frame.f_lineno], self._shown)
        self._report.send()
        return self._on_event

    def _look(self, frame: FrameType) -> None:
        self._shown, self._seen = [], set()
        scopes: list[tuple[CodeType | None, Any]] = [(frame.f_code, frame.f_locals), (None, frame.f_globals)]
        for owner, values in scopes[frame.f_locals is frame.f_globals :]:
            for name, value in list(values.items()):
                if not name.startswith("__"):
                    self._visit((id(owner), name), name, value, 0)
        del self._shown[MOST_VARIABLES:]

    def _visit(self, variable: Hashable, name: str, value: Any, depth: int) -> None:
        if isinstance(value, int | str | float | tuple) and self._show(name, value):
            if type(value) is int:
                self._report.number((variable, int), name, value)
        elif value is None:
            if (variable, "chain") in self._report.known:
                self._chain(variable, name, None)
        elif type(value) in self._links:
            self._chain(variable, name, value)
        elif id(value) not in self._seen and not callable(value):
            self._seen.add(id(value))
            if isinstance(value, list | deque | tuple | set | dict) or hasattr(type(value), "ndim"):
                self._container(self._variables.setdefault(id(value), (variable, value))[0], name, value)
            elif depth < DEEPEST:
                self._object(variable, name, value, depth)

    def _show(self, name: str, value: Any) -> bool:
        if isinstance(value, tuple) and not (len(value) < 5 and all(type(item) is int for item in value)):
            return False
        if isinstance(value, int) and value.bit_length() > 64:
            return False
        text = str(tuple(value)) if isinstance(value, tuple) else repr(value)
        if len(text) <= LONGEST_SHOWN and not (name.isupper() and isinstance(value, str)):
            self._shown.append((name, text))
        return True

    def _object(self, variable: Hashable, name: str, value: Any, depth: int) -> None:
        parts = list(attributes(value).items())
        for attribute, part in parts:
            if type(part) is type(value) or (part is None and attribute.lstrip("_") in ("next", "siguiente")):
                self._links[type(value)] = attribute
                return self._chain(variable, name, value)
        owner = self._variables.setdefault(id(value), (variable, value))[0]
        for attribute, part in parts:
            self._visit((owner, attribute), f"{name}.{attribute}", part, depth + 1)
        return None

    def _chain(self, variable: Hashable, name: str, node: Any) -> None:
        nodes: dict[int, object] = {}
        while type(node) in self._links and id(node) not in nodes and len(nodes) < LONGEST_CHAIN:
            nodes[id(node)] = node
            node = getattr(node, self._links[type(node)], None)
        self._report.rows((variable, "chain"), name, "list", list(nodes.items()), lambda pair: flatten(pair[1]))

    def _container(self, variable: Hashable, name: str, value: Any) -> None:
        report = self._report
        if isinstance(value, set | dict):
            if report.known.get((variable, set), set()) != (value.keys() if isinstance(value, dict) else value):
                report.members((variable, set), name, set(value), flatten)
            return
        rows = value if type(value) is list else list(value) if not hasattr(value, "ndim") else value.tolist()
        try:
            if isinstance(rows, list) and report.known.get(variable, []) != rows:
                report.rows(variable, name, "list", [row[:] if type(row) is list else row for row in rows], flatten)
        except (ValueError, TypeError, AttributeError):  # its items cannot be compared, as NumPy's arrays cannot
            report.rows((variable, list), name, "list", [flatten(row) for row in rows], list)


def _cell_like(value: Any) -> list[int | str]:
    """The numbers of an argument, unless it is a whole maze or path."""
    if isinstance(value, list | tuple):
        is_cell = len(value) < 4 and all(isinstance(item, int) for item in value)
        return flatten(value, 1) if is_cell else []
    return [] if hasattr(value, "ndim") else list(islice(flatten(value, 1), 3))


def main(path: str) -> None:
    report, lines, system = Report(), [0], os.system
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Nobody is watching the program's own animation, or there to press a key.
    vars(time)["sleep"] = lambda _seconds: None
    vars(os)["system"] = lambda command: 0 if command.strip().lower() in TERMINAL_COMMANDS else system(command)
    for name in [name for name in sys.modules if name.partition(".")[0] == "game"]:
        del sys.modules[name]  # the student may have a module of the same name as Clew's
    sys.argv, sys.path[:0] = [path], [os.path.dirname(path)]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    try:
        with open(path, "rb") as source:
            text, lines = one_statement_a_line(source.read(), path)
        linecache.cache[path] = len(text), None, text.splitlines(keepends=True), path
        code = compile(text, path, "exec")
        sys.settrace(Tracer(path, lines, report).on_call)
        try:
            exec(code, vars(module))
        finally:
            sys.settrace(None)
    except (EOFError, SystemExit):  # the first is from "Press Enter to close"
        pass
    except BaseException as error:
        line, trace = 0, error.__traceback__
        while trace:
            line = lines[trace.tb_lineno or 0] if trace.tb_frame.f_code.co_filename == path else line
            trace = trace.tb_next
        cell = looked_at(error, report)
        vars(module).clear()  # frees what may have filled the memory
        if isinstance(error, SyntaxError) and error.filename == path:
            report.add("error", error.lineno or 0, f"{type(error).__name__}: {error.msg}")
        else:
            report.add("error", line, f"{type(error).__name__}: {error}"[:500], cell)
    report.send()
    sys.stderr.flush()
    os._exit(0)  # without waiting for threads that the student started
