"""Runs in the child process: loads a student's file and calls its `solve(maze, stack)`.

It reads the level on standard input, and reports on the standard output that it was given, a line each:

    push ROW COL LINE        pop LINE        error LINE MESSAGE        limit LINE time|patience|memory        no-solve

LINE is the line of the student's file. Whatever the student prints goes to standard error.
"""

import os
import sys
import threading
import time
from collections.abc import Hashable, Iterable
from types import FrameType, GeneratorType, ModuleType

from game.formats.reader import read_file
from game.maze.directions import parse_order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.text import _

EAGER_STEPS = 20_000  # sent one by one, so that even a hard crash keeps them
LEAST_DEPTH, MOST_DEPTH = 10_000, 250_000  # of calls
CALLS_A_STATE = 4  # a recursive search may go through a generator or a wrapper on its way down
CALLS_A_MEGABYTE = 1024  # of the C stack

Cell = tuple[Hashable, ...]


class Maze:
    def __init__(self, rules: Rules, order: str) -> None:
        self._rules = rules
        self._directions = rules.directions(parse_order(order))
        self._situations: dict[int, frozenset[Hashable]] = {}  # on a simple level, a cell's third item by what is held
        self._held: dict[Hashable, int] = {}  # the way back
        self._states: dict[Cell, int] = {}  # on any other level, each cell that has been handed out
        self.start = self._cell(rules.start)

    def neighbours(self, cell: Cell) -> list[Cell]:
        state, move = self._state(cell), self._rules.neighbour
        return [self._cell(to) for direction in self._directions if (to := move(state, direction)) != BLOCKED]

    def is_exit(self, cell: Cell) -> bool:
        return self._rules.is_exit(self._state(cell))

    def _cell(self, state: int) -> Cell:
        rules = self._rules
        if not rules.has_situations:
            return rules.cell(state)
        if not rules.is_simple:
            cell = (*rules.cell(state), rules.situation(state))
            self._states[cell] = state
            return cell
        held = rules.held(state)
        if held not in self._situations:
            self._situations[held] = situation = rules.situation(state)
            self._held[situation] = held
        return (*rules.cell(state), self._situations[held])

    def _state(self, cell: Cell) -> int:
        rules, place = self._rules, position(cell)
        if place not in rules.level:
            raise ValueError(_("{cell!r} is outside the maze", cell=cell))
        if not rules.has_situations:
            return rules.state(rules.spot(place), 0)
        if len(cell) == 3 and (*place, cell[2]) in self._states:
            return self._states[(*place, cell[2])]
        if len(cell) != 3 or cell[2] not in self._held:
            raise ValueError(
                _("on this level a cell is (row, col, held), as maze.neighbours gives it, not {cell!r}", cell=cell)
            )
        return rules.state(rules.spot(place), self._held[cell[2]])


def position(cell: object) -> tuple[int, int]:
    if isinstance(cell, tuple | list) and len(cell) >= 2 and isinstance(cell[0], int) and isinstance(cell[1], int):
        return int(cell[0]), int(cell[1])
    raise TypeError(_("a cell is a (row, col) tuple, not {cell!r}", cell=cell))


class Reporter:
    def __init__(self, path: str) -> None:
        self._path = path
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._steps = 0

    def line(self, frame: FrameType | None) -> int:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def step(self, words: bytes) -> None:
        self._out.write(b"%b %d\n" % (words, self.line(sys._getframe(2))))
        self._steps += 1
        if self._steps < EAGER_STEPS:
            self._out.flush()

    def end(self, report: str = "") -> None:
        self._out.write(" ".join(report.split())[:500].encode(errors="replace") + b"\n")
        self._out.flush()
        os._exit(0)  # without waiting for threads that the student started


class Stack:
    def __init__(self, reporter: Reporter) -> None:
        self._cells: list[Cell] = []
        self._reporter = reporter

    def push(self, cell: Cell) -> None:
        self._reporter.step(b"push %d %d" % position(cell))
        self._cells.append(cell)

    def pop(self) -> Cell:
        self.peek()
        self._reporter.step(b"pop")
        return self._cells.pop()

    def peek(self) -> Cell:
        if not self._cells:
            raise IndexError(_("the stack is empty"))
        return self._cells[-1]

    def __len__(self) -> int:
        return len(self._cells)


def deep_any(items: Iterable[object], /) -> bool:
    """For `any(visit(n) for n in ...)`. Python 3.12 and 3.13 have a low, fixed limit on recursion through C."""
    if not isinstance(items, GeneratorType):
        return any(items)
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def main(path: str, order: str, seconds: str, patience: str) -> None:
    """The student's code runs in a thread with a stack deep enough for this level, while this one keeps the time."""
    rules = Rules(read_file("-").level)
    maze, reporter = Maze(rules, order), Reporter(path)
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
    if any(os.path.isfile(os.path.join(folder, name)) for name in ("game.py", "game/__init__.py")):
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
        module.solve(maze, Stack(reporter))
    except BaseException as error:
        line, trace = 0, error.__traceback__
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
        reporter.end(f"error {line} {type(error).__name__}: {error}")
    reporter.end()
