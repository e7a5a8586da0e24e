"""Runs in the child process: loads a student's file, and keeps the time while its `solve` runs.

It reads the level on standard input, and reports as `reporter.py` describes.
"""

import os
import sys
import threading
import time
from collections.abc import Iterable
from importlib import import_module
from types import GeneratorType, ModuleType

from game.classroom.calling import call_solve, report_answer
from game.classroom.interface import Maze, OutsideError
from game.classroom.reporter import Reporter
from game.formats.reader import read_file
from game.maze.directions import LEFT, UP
from game.maze.rules import Rules

LEAST_DEPTH, MOST_DEPTH = 10_000, 250_000  # of calls
CALLS_A_STATE = 4  # a recursive search may go through a generator or a wrapper on its way down
CALLS_A_MEGABYTE = 1024  # of the C stack


def deep_any(items: Iterable[object], /) -> bool:
    """For `any(visit(n) for n in ...)`. Python 3.12 and 3.13 have a low, fixed limit on recursion through C."""
    if not isinstance(items, GeneratorType):
        return any(items)
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def main(path: str, order: str, seconds: str, patience: str, one_way: str = "") -> None:
    """The student's code runs in a thread with a stack deep enough for this level, while this one keeps the time."""
    rules = Rules(read_file("-").level)
    reporter = Reporter(path)
    maze = Maze(rules, order, reporter.look, without=(UP, LEFT) if one_way else ())
    cells = rules.level.rows * rules.level.cols
    depth = MOST_DEPTH if rules.has_situations else min(LEAST_DEPTH + CALLS_A_STATE * cells, MOST_DEPTH)
    sys.setrecursionlimit(depth)
    usual = threading.stack_size((depth // CALLS_A_MEGABYTE + 1) * 2**20)
    student = threading.Thread(target=run_solver, args=(path, maze, reporter))
    began, used = time.monotonic(), time.process_time()
    student.start()
    threading.stack_size(usual)
    student.join(float(seconds))
    while student.is_alive():
        is_out_of_time = time.process_time() - used > float(seconds)
        if is_out_of_time or time.monotonic() - began > float(patience):
            limit = "time" if is_out_of_time else "patience"
            reporter.end(f"limit {reporter.line(sys._current_frames().get(student.ident or 0))} {limit}")
        student.join(0.05)


def run_solver(path: str, maze: Maze, reporter: Reporter) -> None:
    folder = os.path.dirname(path)
    sys.path.insert(0, folder)
    sys.argv[:] = [path]
    if any(os.path.isfile(os.path.join(folder, name)) for name in ("game.py", "game/__init__.py")):
        import_module("game.classroom.subscripts")  # while it can still be found
        del sys.modules["game"]  # the student has a module of the same name as Clew's
    module = sys.modules["student"] = ModuleType("student")
    module.__file__ = path
    vars(module)["any"] = deep_any
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec")
        exec(code, vars(module))  # with the file closed: Windows would not let the program delete or rename it
        if not callable(getattr(module, "solve", None)):
            reporter.end("no-solve")
        report_answer(call_solve(module.solve, maze, reporter), maze, reporter)
    except BaseException as error:
        line, trace, cell = 0, error.__traceback__, cell_at_fault(error, maze)
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == path else line
            if trace.tb_next and trace.tb_frame.f_code.co_filename == path:
                trace.tb_frame.clear()  # frees what filled the memory
            trace = trace.tb_next
        if isinstance(error, SystemExit) and not error.code:
            reporter.end()
        if isinstance(error, MemoryError):
            vars(module).clear()
            reporter.end(f"limit {line} memory")
        if isinstance(error, SyntaxError) and error.filename == path:
            reporter.end(f"error {error.lineno or 0} {type(error).__name__}: {error.msg}")
        name = "ValueError" if isinstance(error, OutsideError) else type(error).__name__
        reporter.end(f"{'outside {} {}'.format(*cell) if cell else 'error'} {line} {name}: {error}")
    reporter.end()


def cell_at_fault(error: BaseException, maze: Maze) -> tuple[int, int] | None:
    if isinstance(error, IndexError):
        from game.classroom.subscripts import failed_cell

        return failed_cell(error, (len(maze), len(maze[0])))
    return error.cell if isinstance(error, OutsideError) else None
