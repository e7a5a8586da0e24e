"""Runs in the child process: loads a student's file, and keeps the time while its `solve` runs.

It reads the level on standard input, and reports as `reporter.py` describes.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterable
from types import FrameType, GeneratorType, ModuleType

from game.formats.reader import read_bytes, read_file
from game.maze.directions import LEFT, UP
from game.maze.rules import Rules
from game.students.harness.calling import call_solve, report_answer
from game.students.harness.interface import Maze, OutsideError
from game.students.harness.own_imports import allow_own_imports
from game.students.harness.reporter import Reporter

LEAST_DEPTH, MOST_DEPTH = 10_000, 250_000  # limits on the depth of recursion
CALLS_A_STATE = 4  # a recursive search may go through a generator or a wrapper on its way down
CALLS_A_MEGABYTE = 1024  # how many calls fit in a megabyte of the C stack


def deep_any(items: Iterable[object], /) -> bool:
    """Replaces `any` for `any(visit(n) for n in ...)`. Python 3.12 and 3.13 allow little recursion through C code."""
    if not isinstance(items, GeneratorType):
        return any(items)
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def main(path: str, order: str, seconds: str, one_way: str = "") -> None:
    """Runs the student's code in a thread with a stack deep enough for this level. The main thread watches the time."""
    rules = Rules(read_file("-").level)
    greeting = os.dup(1)
    reporter = Reporter(path)
    maze = Maze(rules, order, reporter.look, without=(UP, LEFT) if one_way else ())
    cells = rules.level.rows * rules.level.cols
    depth = MOST_DEPTH if rules.has_situations else min(LEAST_DEPTH + CALLS_A_STATE * cells, MOST_DEPTH)
    sys.setrecursionlimit(depth)
    usual = threading.stack_size((depth // CALLS_A_MEGABYTE + 1) * 2**20)
    student = threading.Thread(target=run_solver, args=(path, maze, reporter, greeting))

    def stop(limit: str) -> None:
        reporter.end(f"limit {stuck_line(sys._current_frames().get(student.ident or 0), path)} {limit}")

    if sys.platform != "win32":
        signal.signal(signal.SIGURG, lambda *_: stop("patience"))  # the warden counts the time that it waits
    deadline = time.process_time() + float(seconds)
    student.start()
    threading.stack_size(usual)
    while student.is_alive():
        if (left := deadline - time.process_time()) < 0:
            stop("time")
        student.join(min(left + 0.01, 0.25))


def warm_up() -> None:
    """Called once before many runs are forked, so that what a run needs is imported and compiled only once."""
    Maze(Rules(read_bytes(b"S.#\n..E\n", "-").level), "U,D,L,R", lambda *_: None)


def stuck_line(frame: FrameType | None, path: str) -> int:
    """Returns the first line of the outermost loop that the student is in. The exact line would vary by chance."""
    import ast

    lines: list[int] = []
    while frame:
        if frame.f_code.co_filename == path:
            lines.append(frame.f_lineno or 0)
        frame = frame.f_back
    try:
        with open(path, "rb") as source:
            loops = [node for node in ast.walk(ast.parse(source.read())) if isinstance(node, ast.While | ast.For)]
    except (OSError, SyntaxError, ValueError):  # the program has changed its own file
        loops = []
    for line in dict.fromkeys(reversed(lines)):
        if around := [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]:
            return min(around)
    return lines[0] if lines else 0


def run_solver(path: str, maze: Maze, reporter: Reporter, greeting: int) -> None:
    allow_own_imports(path)
    sys.argv[:] = [path]
    os.write(greeting, b"\n")  # from here on, any failure comes from the student's code
    os.close(greeting)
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
        from game.students.harness.subscripts import failed_cell

        return failed_cell(error, (len(maze), len(maze[0])))
    return error.cell if isinstance(error, OutsideError) else None
