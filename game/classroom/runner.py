"""Running a student's solver, and judging its steps as they come."""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from game.base.errors import ClewError
from game.base.process.child import Child
from game.base.process.launch import Confinement, Launch, patience_for, python_command
from game.classroom.endings import LIMITS, failure, past_limit
from game.classroom.judge import Judge
from game.classroom.traces import Statement, TraceReader
from game.classroom.verdict import Mistake, Verdict
from game.formats.plain import write_level
from game.maze.directions import order_text
from game.maze.level import Level
from game.runs.plan import Plan
from game.text import _, language

TIME_LIMIT = 10.0
GRACE = 1.0  # a Python solver is first stopped from within, which can say on what line
SLOW_START = 10.0  # on the clock, for Python itself: a virus scanner may hold it up


@dataclass(frozen=True)
class Program:
    """A Python file with `solve(maze, stack)`, or a shell command that prints a trace."""

    source: str
    is_command: bool = False
    seconds: float = TIME_LIMIT  # of CPU time
    jobs: int = 1  # how many programs run at a time
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ, compare=False, repr=False)
    confinement: Confinement | None = None

    @property
    def patience(self) -> float:
        return patience_for(self.seconds, self.jobs)

    @property
    def name(self) -> str:
        return self.source if self.is_command else os.path.basename(self.source)

    def check_exists(self) -> None:
        if not self.is_command and not os.path.isfile(self.source):
            raise ClewError(_("{path}: no such solver file", path=self.source))


def run_program(
    program: Program,
    plan: Plan,
    *,
    folder: str | None = None,
    echo: Callable[[str], object] | None = None,
) -> Generator[None, None, Verdict]:
    """Run it in `folder`, with its standard error going to `echo`."""
    judge = Judge(plan if plan.exact else replace(plan, solver=program.name, chosen_order=plan.order))
    level = plan.rules.level
    order = order_text(plan.order, level.moves).replace(" ", ",")
    given = write_level(_with_rules_only(level))
    read = TraceReader().read if program.is_command else partial(_read_report, program)
    try:
        with Child(_launch(program, order, folder), given, echo) as child:
            for count, line in enumerate(child.lines()):
                for statement in read(line) if line is not None else ():
                    judge.take(statement)
                if line is None or count % 200 == 0:
                    yield
        return judge.passed((yield from _finish(judge, child, program)))
    except Mistake as mistake:
        if program.is_command and mistake.line:
            message = _("output line {line}: {message}", line=mistake.line, message=mistake)
            mistake = Mistake(message, None, mistake.grade, mistake.steps)
        return judge.failed(mistake)


def _with_rules_only(level: Level) -> Level:
    """A program that reads a plain maze need not know about comments."""
    return (
        Level(level.rows, level.cols, level.tiles)
        .with_setting("moves", 8 if level.moves == 8 else None)
        .with_setting("corners", "cut" if level.moves == 8 and level.cuts_corners else None)
        .with_setting("thread", "tight" if level.has_tight_thread else None)
    )


def _launch(program: Program, order: str, folder: str | None) -> Launch:
    environment = {**program.environment, "CLEW_ORDER": order, "CLEW_LANG": language()}
    launch = Launch(program.source, program.seconds, program.patience, environment, folder, program.confinement)
    if program.is_command:
        return replace(launch, wants_terminal=True)
    call = "game.classroom.harness", os.path.abspath(program.source), order, str(program.seconds), str(program.patience)
    seconds, patience = launch.seconds + GRACE, launch.patience + SLOW_START
    return replace(launch, command=python_command(*call), call=call, seconds=seconds, patience=patience)


def _read_report(program: Program, line: str) -> Iterator[Statement]:
    """What the harness says. The student's code could have written it, so it is trusted no more than a trace."""
    try:
        match line.split(" ", 3):
            case ["push", row, col, number]:
                yield Statement(int(number), True, (int(row), int(col)))
            case ["pop", number]:
                yield Statement(int(number), False, None)
            case ["error", number, *message]:
                raise Mistake(" ".join(message), int(number) or None, "error")
            case ["limit", number, limit] if limit in LIMITS:
                raise past_limit(limit, program.seconds, program.patience, int(number) or None)
            case ["no-solve"]:
                raise Mistake(_("the file defines no function solve(maze, stack)"), None, "error")
            case [""]:
                pass
            case _:
                raise ValueError(line)
    except ValueError:
        raise Mistake(_("the solver sent {text!r}, which is not a step", text=line[:60]), None, "error") from None


def _finish(judge: Judge, child: Child, program: Program) -> Generator[None, None, str]:
    """The steps decide. An exit code only explains steps that fall short, since many programs use one for no route."""
    if child.limit:
        raise past_limit(child.limit, program.seconds, program.patience)
    if child.crash:
        raise failure(child, judge.steps > 0)
    try:
        return (yield from judge.finish())
    except Mistake:
        says_no_route = child.exit_code == 1 and program.is_command and not child.last_words.strip()
        if child.exit_code == 0 or says_no_route:
            raise
    raise failure(child, judge.steps > 0)
