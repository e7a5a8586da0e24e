"""Calling a student's `solve` with what it asks for, and reporting what it returns."""

from collections.abc import Callable, Iterator, KeysView, Mapping, Reversible
from typing import Any

from game.maze.level import Cell
from game.students.harness.entries import cell_in, is_cell
from game.students.harness.heaps import Heaps
from game.students.harness.interface import Container, Maze
from game.students.harness.reporter import Reporter
from game.text import _

QUEUE_NAMES = ("queue", "deque", "fifo", "cola", "队列")  # in the name of solve's parameter
PRIORITY_NAMES = ("priori", "heap", "pq", "优先")
PARAMETERS = {"start": "start", "exit": "exit", "end": "exit", "goal": "exit"}  # what else solve may ask for


def call_solve(solve: Callable[..., object], maze: Maze, reporter: Reporter) -> object:
    """Calls `solve` and returns its answer. If it searched with its own heap, those steps are reported."""
    heaps = Heaps(reporter, cell_in(maze.start))
    heaps.install(getattr(solve, "__globals__", {}))
    answer = _call(solve, maze, reporter)
    if isinstance(answer, Iterator):
        answer = list(answer)
    if not reporter.steps:
        is_route = bool(_moves(answer) or _path(answer))  # a route is judged alone, unless a best-first run is required
        for verb, cell, line in heaps.own_steps():
            if is_route:
                reporter.send(f"heap {verb.decode()} {cell[0]} {cell[1]} {line}")
            else:
                reporter.step(verb, cell, line)
    return answer


def _call(solve: Callable[..., object], maze: Maze, reporter: Reporter) -> object:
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
            has_priority = any(word in name.lower() for word in PRIORITY_NAMES)
            arguments.append(Container(reporter, maze.start, is_queue, has_priority))
            has_container = True
        else:
            message = _("solve cannot be given {name}: write solve(maze, stack) or solve(maze, queue)", name=name)
            reporter.end(f"error {code.co_firstlineno} {message}")
    return solve(*arguments)


def report_answer(answer: Any, maze: Maze, reporter: Reporter) -> None:
    """Reports what `solve` returned. Only True, False, text and paths have a meaning; None says nothing."""
    reporter.send_prints()
    if _moves(answer) or _path(answer):
        reporter.send("returned")
        _report_route(answer, maze, reporter)
    elif not reporter.steps:
        for entry in answer if _is_list(answer) else ():
            cell_in(entry)  # raises an error that says what is wrong with the entry
        reporter.end("no-steps")
    elif answer is True:
        reporter.send("found")
    elif answer is False or (_is_list(answer) and not answer):
        reporter.send(f"no-route {answer!r}")
    elif isinstance(answer, str):
        reporter.send(f"said {answer}")
    elif isinstance(answer, tuple):  # as in (path, cost); its list may not be the path, so it counts only as printed
        for cell in next(filter(None, map(_path, answer)), []):
            reporter.send(f"cell {cell[0]} {cell[1]} 0")


def _report_route(answer: Any, maze: Maze, reporter: Reporter) -> None:
    if moves := _moves(answer):
        reporter.send(f"moves {moves}")
    cells = _path(answer)
    if cells and cells[0] != maze.start[:2] == cells[-1]:
        reporter.end("backwards")
    for row, col in cells:
        reporter.send(f"cell {row} {col} 0")


def _is_list(answer: object) -> bool:
    return isinstance(answer, Reversible) and not isinstance(answer, str | Mapping | KeysView | Container)


def _moves(answer: object) -> str:
    is_moves = isinstance(answer, str) and not answer.upper().strip("UDLRJW, ")
    return str(answer).upper().replace(",", " ").strip() if is_moves else ""


def _is_long(entry: object) -> bool:
    """Whether it is a list of cells itself."""
    return isinstance(entry, list) and len(entry) > 1 and all(map(is_cell, entry))


def _path(answer: Any) -> list[Cell]:
    """Returns the answer's cells if it is a list of cells. For a pair such as (path, cost), returns []."""
    try:
        return list(map(cell_in, answer)) if _is_list(answer) and not any(map(_is_long, answer)) else []
    except TypeError:
        return []
