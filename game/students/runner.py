"""Running a student's solver, and judging its steps as they come."""

from collections.abc import Callable, Generator, Iterator

from game.formats.plain import write_level
from game.judge.judge import Judge
from game.judge.traces import Statement, StatementKind, TraceReader
from game.judge.verdict import Mistake, Verdict
from game.maze.directions import order_text
from game.maze.level import Level
from game.runs.plan import Plan
from game.students.failures import LIMITS, failure, past_limit
from game.students.process.child import Child
from game.students.program import Program, launch_of, printed_statements
from game.students.second_look import second_look
from game.text import _

STEPS = {
    "push": (True, StatementKind.STACK),
    "pop": (False, StatementKind.STACK),
    "enqueue": (True, StatementKind.QUEUE),
    "dequeue": (False, StatementKind.QUEUE),
    "cell": (True, StatementKind.CELL),
}
ANSWERS = (
    StatementKind.NO_ROUTE,
    StatementKind.CELL,
    StatementKind.BACKWARD_CELL,
    StatementKind.LETTERS,
)  # only these kinds count in what a Python solver prints


def run_program(
    program: Program,
    plan: Plan,
    *,
    folder: str | None = None,
    echo: Callable[[str], object] | None = None,
) -> Generator[None, None, Verdict]:
    """Runs the program in `folder` and returns its verdict. Its standard error goes to `echo`."""
    judge = Judge.of_program(plan, program.name)
    level = plan.rules.level
    order = order_text(plan.order, level.moves).replace(" ", ",")
    try:
        with Child(launch_of(program, order, folder), write_level(_with_rules_only(level)), echo) as child:
            statements = (printed_statements if program.is_command else _reported)(child, program, judge)
            yield from judge.take_all(statements, child.has_stalled)
        return judge.passed((yield from _finish(judge, child, program)))
    except Mistake as mistake:
        if folder and mistake.grade == "limit" and mistake.is_timed and child.was_cut_short:
            mistake.steps = 0  # a mark must not record how fast the computer was
        verdict = yield from second_look(program, folder, judge, mistake)
    if program.is_command and verdict.line:
        return verdict.reworded(_("output line {line}: {message}", line=verdict.line, message=verdict.message), None)
    return verdict


def _reported(child: Child, program: Program, judge: Judge) -> Iterator[Statement | None]:
    for line in child.lines():
        if line and line.startswith("said "):
            yield from (said._replace(line=0) for said in TraceReader().read(line[5:]) if said.kind in ANSWERS)
        else:
            yield _read_report(program, judge, line) if line and line != "said" else None


def _with_rules_only(level: Level) -> Level:
    """Removes all comments except the rules, so that a program that reads a plain maze need not handle comments."""
    return (
        Level(level.rows, level.cols, level.tiles)
        .with_setting("moves", None if level.moves == 4 else level.moves)
        .with_setting("corners", "cut" if level.moves == 8 and level.cuts_corners else None)
        .with_setting("thread", level.thread)
    )


def _read_report(program: Program, judge: Judge, line: str) -> Statement | None:
    """Reads a line from the harness. The student's code could have written it, so it is trusted only like a trace."""
    try:
        match line.split(" "):
            case [verb, row, col, number] if verb in STEPS:
                push, kind = STEPS[verb]
                return Statement(int(number), push, (int(row), int(col)), kind)
            case ["entry", number, *step] if pop := _read_report(program, judge, " ".join(step[:4])):
                return pop._replace(entry=int(number))
            case ["heap", *step]:
                return _read_report(program, judge, " ".join(step[:4])) if judge.plan.expect == "best-first" else None
            case ["recursive"]:
                judge.is_recursive = True
                return None
            case ["found"]:
                return Statement(0, kind=StatementKind.FOUND)
            case ["returned"]:
                return Statement(0, kind=StatementKind.RETURNED)
            case ["no-route", *text]:
                return Statement(0, kind=StatementKind.NO_ROUTE, text=" ".join(text)[:60])
            case ["moves", *groups] if groups and not "".join(groups).strip("UDLRJW"):
                return Statement(0, kind=StatementKind.LETTERS, text=" ".join(groups))
            case ["idle", number]:
                judge.check_idle(int(number) or None)
                return None
            case ["outside", row, col, number, *message]:
                raise Mistake(" ".join(message), int(number) or None, "error", looked_at=(int(row), int(col)))
            case ["error", number, *message]:
                raise Mistake(" ".join(message), int(number) or None, "error")
            case ["limit", number, limit] if limit in LIMITS:
                raise past_limit(limit, program.seconds, program.patience, int(number) or None)
            case ["no-solve"]:
                raise Mistake(_("the file defines no function solve(maze, stack)"), None, "error")
            case ["no-steps"]:
                advice = _(
                    "there are no steps: solve did not use the stack that it was given, and returned no path. "
                    "Only pushes and pops can show that there is no route"
                )
                raise Mistake(advice, None)
            case ["backwards"]:
                raise Mistake(_("the path that solve returned ends at the start: reverse it"), None)
            case _:
                raise ValueError(line)
    except ValueError:
        raise Mistake(_("the solver sent {text!r}, which is not a step", text=line[:60]), None, "error") from None


def _finish(judge: Judge, child: Child, program: Program) -> Generator[None, None, str]:
    """Judges a finished program by its steps.

    Many programs use an exit code to say "no route", so a failing code matters only if the steps fail too.
    """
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
