"""Runs a Python program as __main__, with the recorder's calls in each of its own modules."""

from __future__ import annotations

import ast
import builtins
import os
import sys
import threading
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any

from game.follow.recorders.python.hooks import Hooks
from game.follow.recorders.python.rewrite import HOOKS, instrument
from game.follow.recorders.python.values import program_modules
from game.follow.recorders.python.waits import remove_waits
from game.follow.recorders.python.windows import hide_tk
from game.follow.recorders.report import Report


class ProgramFiles:
    def __init__(self, paths: list[str], encoding: str | None) -> None:
        self._indexes = {self._plain(path): index for index, path in enumerate(paths)}
        self._encoding = encoding

    def _plain(self, path: str) -> str:
        return os.path.normcase(os.path.realpath(path))

    def index(self, path: str | None) -> int | None:
        return self._indexes.get(self._plain(path or ""))

    def compiled(self, path: str) -> CodeType:
        with open(path, "rb") as file:
            data = file.read()
        source = data.decode(self._encoding) if self._encoding else data
        original = compile(source, path, "exec", dont_inherit=True)  # A syntax error is the program's own.
        try:
            text = source if isinstance(source, str) else decode_source(data)
            tree = instrument(ast.parse(text, path), text, self.index(path) or 0)
            return compile(tree, path, "exec", dont_inherit=True)
        except (SyntaxError, RecursionError):  # It was already at one of Python's limits on nesting.
            return original

    def instrument_imports(self) -> None:
        get_code = SourceFileLoader.get_code

        def instrumented(loader: SourceFileLoader, name: str) -> CodeType | None:
            if self.index(loader.path) is None:
                return get_code(loader, name)
            program_modules.add(name)
            return self.compiled(loader.path)

        SourceFileLoader.get_code = instrumented  # type: ignore[assignment, method-assign]


def forget_modules_hiding(folder: str) -> None:
    """The program may have a `game.py` or a `random.py` of its own, which the recorder's imports would hide."""
    own = {"game", *(name[:-3] for name in os.listdir(folder) if name.endswith(".py"))}
    # Python has these before any program starts, so they hide the program's when it is run plainly too.
    own -= {*sys.builtin_module_names, "os", "io", "abc", "codecs", "site", "stat", "__main__"}
    for name in [name for name in sys.modules if name.partition(".")[0] in own]:
        del sys.modules[name]


def error_event(error: BaseException, files: ProgramFiles, hooks: Hooks) -> tuple[Any, ...]:
    if isinstance(error, SyntaxError) and files.index(error.filename) is not None:
        return "error", error.lineno or 0, f"{type(error).__name__}: {error.msg}", None, files.index(error.filename)
    places, trace = [], error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    own = ((files.index(path), line) for path, line in reversed(places) if files.index(path) is not None)
    file, line = next(own, (0, 0))
    failed = hooks.accesses.failed
    cell = failed[1] if failed and failed[0] is error and isinstance(error, IndexError) else []
    return "error", line, f"{type(error).__name__}: {error}"[:500], cell if len(cell) == 2 else None, file


def main(paths: list[str], encoding: str | None) -> None:
    report, files, folder = Report(), ProgramFiles(paths, encoding), os.path.dirname(paths[0])
    os.dup2(2, 1)
    # The report flushes this, so a maze that is printed a cell at a time is not written a cell at a time.
    sys.stdout = sys.stderr = open(2, "w", 2**16, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    hooks = vars(builtins)[HOOKS] = Hooks(report)
    hooks.install()
    remove_waits(report)
    hide_tk(report)
    files.instrument_imports()
    forget_modules_hiding(folder)
    sys.argv[0], sys.path[:1] = paths[0], [folder, os.getcwd()]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = paths[0]
    vars(os)["_exit"] = report.finish

    def stop(error: BaseException | None) -> None:
        if isinstance(error, MemoryError):
            vars(module).clear()
        if isinstance(error, SystemExit):
            if error.code is None or isinstance(error.code, int):
                report.finish(error.code or 0)
            print(error.code)
            report.finish(1)
        if error is not None:
            report.add(*error_event(error, files, hooks))
        report.finish()

    # A program that recurses deeply often runs in a thread, to get a larger stack. There `exit` ends only the thread.
    threading.excepthook = lambda failure: None if failure.exc_type is SystemExit else stop(failure.exc_value)
    try:
        exec(files.compiled(paths[0]), vars(module))
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    except BaseException as error:
        stop(error)
    stop(None)
