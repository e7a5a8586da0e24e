"""Calling a student's `solve` with what it asks for, and reporting what it returns."""

from collections.abc import Callable, Iterator, Mapping, Reversible
from typing import Any

from game.classroom.interface import Container, Maze, cell_in
from game.classroom.reporter import Reporter
from game.text import _

QUEUE_NAMES = ("queue", "deque", "fifo", "cola", "队列")  # in the name of solve's parameter
PARAMETERS = {"start": "start", "exit": "exit", "end": "exit", "goal": "exit"}  # what else solve may ask for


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


def report_answer(answer: Any, maze: Maze, reporter: Reporter) -> None:
    if not reporter.steps:
        report_route(answer, maze, reporter)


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
