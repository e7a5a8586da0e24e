"""Running a student's solver, and judging its steps as they come."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace

from game.base.errors import ClewError
from game.base.native import PACKAGE
from game.classroom.child import MOST_OUTPUT, Child
from game.classroom.judge import Mistake, Verdict, judge_for
from game.classroom.traces import Step, TraceError, TraceReader
from game.formats.plain import write_level
from game.maze.directions import order_text
from game.maze.level import Level
from game.search.plan import Plan

TIME_LIMIT = 10.0
GRACE = 1.0  # a Python solver is first stopped from within, which can say on what line
BOOT = "import sys; sys.path.append(sys.argv.pop(1)); from game.classroom.harness import main; main(*sys.argv[1:])"


@dataclass(frozen=True)
class Program:
    """A Python file with `solve(maze, stack)`, or a shell command that prints a trace."""

    source: str
    is_command: bool = False
    seconds: float = TIME_LIMIT

    @property
    def name(self) -> str:
        return self.source if self.is_command else os.path.basename(self.source)

    def check_exists(self) -> None:
        if not self.is_command and not os.path.isfile(self.source):
            raise ClewError(f"{self.source}: no such solver file")


def run_program(
    program: Program,
    plan: Plan,
    *,
    folder: str | None = None,
    echo: Callable[[str], object] | None = None,
) -> Generator[None, None, Verdict]:
    """Run it in `folder`, with its standard error going to `echo`."""
    judge = judge_for(plan if plan.exact else replace(plan, solver=program.name, chosen_order=plan.order))
    level = plan.rules.level
    order = order_text(plan.order, level.moves).replace(" ", ",")
    given = write_level(
        Level(level.rows, level.cols, level.tiles).with_setting("moves", 8 if level.moves == 8 else None)
    )
    read: Callable[[str], Iterator[Step]]
    if program.is_command:
        command = ["/bin/sh", "-c", program.source] if os.name == "posix" else ["cmd", "/c", program.source]
        seconds, read = program.seconds, TraceReader().read
    else:
        where = [os.path.dirname(PACKAGE), os.path.abspath(program.source)]
        command = [sys.executable, "-P", "-B", "-X", "utf8", "-c", BOOT, *where, order, f"{program.seconds:g}"]
        seconds, read = program.seconds + GRACE, _read_report
    try:
        with Child(command, given, seconds, {"CLEW_ORDER": order}, folder, echo) as child:
            for count, line in enumerate(child.lines()):
                for step in read(line) if line is not None else ():
                    judge.take(step)
                if line is None or count % 200 == 0:
                    yield
            _check_ending(child, program)
        return judge.passed((yield from judge.finish()))
    except TraceError as error:
        return judge.failed(Mistake(f"output line {error.line}: {error}", None, "error"))
    except Mistake as mistake:
        if program.is_command and mistake.line:
            mistake = Mistake(f"output line {mistake.line}: {mistake}", None, mistake.grade, mistake.steps)
        return judge.failed(mistake)


def _read_report(line: str) -> Iterator[Step]:
    """What the harness says. The student's code could have written it, so it is trusted no more than a trace."""
    try:
        match line.split(" ", 3):
            case ["push", row, col, number]:
                yield Step(int(number), True, (int(row), int(col)))
            case ["pop", number]:
                yield Step(int(number), False, None)
            case ["error" | "limit" as grade, number, *message]:
                raise Mistake(" ".join(message), int(number) or None, "limit" if grade == "limit" else "error")
            case [""]:
                pass
            case _:
                raise ValueError(line)
    except ValueError:
        raise Mistake(f"the solver sent {line[:60]!r}, which is not a step", None, "error") from None


def _check_ending(child: Child, program: Program) -> None:
    if child.limit == "time":
        raise Mistake(f"still running after the time limit of {program.seconds:g} s: an endless loop?", None, "limit")
    if child.limit == "output":
        raise Mistake(f"past the limit of {MOST_OUTPUT >> 20} MiB of output: an endless loop?", None, "limit")
    code = child.exit_code
    said = child.last_words.decode(errors="replace").strip().rpartition("\n")[2]
    says_no_route = code == 1 and not said and program.is_command  # as Clew itself does
    if code == 0 or says_no_route:
        return
    how = (
        f"crashed: {signal.strsignal(code - 128)}"
        if code - 128 in signal.valid_signals()
        else f"exited with code {code}"
    )
    is_memory = any(word in said.lower() for word in ("memory", "bad_alloc"))
    raise Mistake(f"the program {how}" + (f": {said}" if said else ""), None, "limit" if is_memory else "error")
