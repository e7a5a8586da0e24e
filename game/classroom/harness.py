"""Runs in the child process: loads a student's file and calls its `solve(maze, stack)`.

It reads the level on standard input, and reports on the standard output that it was given, a line each:

    push|pop|enqueue|dequeue ROW COL LINE    a step
    cell ROW COL LINE    moves LETTERS       the route that it returned, if it made no steps
    idle LINE                                it looks at one cell again and again
    outside ROW COL LINE MESSAGE             an error, from looking up that cell
    error LINE MESSAGE    limit LINE time|patience|memory    no-solve    no-steps    backwards

LINE is the line of the student's file. Whatever the student prints goes to standard error.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Reversible
from importlib import import_module
from types import FrameType, GeneratorType, ModuleType
from typing import Any

from game.classroom.interface import Container, Maze, OutsideError, cell_in
from game.formats.reader import read_file
from game.maze.directions import LEFT, UP
from game.maze.rules import Rules
from game.text import _

IDLE_LOOKS = 30_000
QUEUE_NAMES = ("queue", "deque", "fifo", "cola", "队列")  # in the name of solve's parameter
PARAMETERS = {"start": "start", "exit": "exit", "end": "exit", "goal": "exit"}  # what else solve may ask for
EAGER_STEPS = 20_000  # sent one by one, so that even a hard crash keeps them
LEAST_DEPTH, MOST_DEPTH = 10_000, 250_000  # of calls
CALLS_A_STATE = 4  # a recursive search may go through a generator or a wrapper on its way down
CALLS_A_MEGABYTE = 1024  # of the C stack


class Reporter:
    def __init__(self, path: str) -> None:
        self._path = path
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.steps = 0
        self._looks = 0  # since the last step, all around one cell
        self._around: object = None

    def line(self, frame: FrameType | None) -> int:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def step(self, verb: bytes, cell: tuple[int, int]) -> None:
        self._out.write(b"%b %d %d %d\n" % (verb, *cell, self.line(sys._getframe(1))))
        self.steps, self._looks = self.steps + 1, 0
        if self.steps < EAGER_STEPS:
            self._out.flush()

    def look(self, around: object = None) -> None:
        if around is not None and around != self._around:
            self._around, self._looks = around, 0
        self._looks += 1
        if self._looks == IDLE_LOOKS:
            self._out.write(b"idle %d\n" % self.line(sys._getframe(1)))
            self._out.flush()

    def end(self, report: str = "", most: int = 500) -> None:
        self._out.write(" ".join(report.split())[:most].encode(errors="replace") + b"\n")
        self._out.flush()
        os._exit(0)  # without waiting for threads that the student started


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
        answer = call_solve(module.solve, maze, reporter)
        if not reporter.steps:
            report_route(answer, maze, reporter)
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


def call_solve(solve: Callable[..., object], maze: Maze, reporter: Reporter) -> object:
    """The maze comes first, and the container is the first other parameter that does not ask for a cell."""
    code = getattr(getattr(solve, "__wrapped__", solve), "__code__", None)
    if not code or not code.co_argcount or hasattr(solve, "__self__"):
        return solve(maze, Container(reporter, maze.start, is_queue=False))
    names = code.co_varnames[1 : code.co_argcount]
    required = len(names) - len(getattr(getattr(solve, "__wrapped__", solve), "__defaults__", None) or ())
    arguments: list[object] = [maze]
    has_container = False
    for number, name in enumerate(names):
        if has_container and number >= required:
            break
        if name in PARAMETERS:
            arguments.append(getattr(maze, PARAMETERS[name]))
        elif not has_container:
            is_queue = name == "q" or any(word in name.lower() for word in QUEUE_NAMES)
            arguments.append(Container(reporter, maze.start, is_queue))
            has_container = True
        else:
            message = _("solve cannot be given {name}: write solve(maze, stack) or solve(maze, queue)", name=name)
            reporter.end(f"error {code.co_firstlineno} {message}")
    return solve(*arguments)


def report_route(answer: Any, maze: Maze, reporter: Reporter) -> None:
    """For a solver that kept a container of its own."""
    if isinstance(answer, str) and answer.strip() and not answer.upper().strip("UDLRJW, "):
        reporter.end(f"moves {answer.upper().replace(',', ' ')}", most=len(answer) + 6)
    is_list = isinstance(answer, Reversible | Iterator) and not isinstance(answer, str | Mapping)
    cells = [cell_in(entry) for entry in answer] if is_list else []
    if not cells:
        reporter.end("no-steps")
    if cells[0] != maze.start[:2] == cells[-1]:
        reporter.end("backwards")
    for cell in cells:
        reporter.step(b"cell", cell)


def cell_at_fault(error: BaseException, maze: Maze) -> tuple[int, int] | None:
    if isinstance(error, IndexError):
        from game.classroom.subscripts import failed_cell

        return failed_cell(error, (len(maze), len(maze[0])))
    return error.cell if isinstance(error, OutsideError) else None
