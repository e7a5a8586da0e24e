"""Running a student's solver, and judging its steps as they come."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from game.base.process.child import Child
from game.classroom.endings import LIMITS, failure, past_limit
from game.classroom.judge import Judge
from game.classroom.program import Program, launch_of, printed_statements
from game.classroom.traces import Kind, Statement
from game.classroom.verdict import Mistake, Verdict
from game.formats.plain import write_level
from game.maze.directions import order_text
from game.maze.level import Level
from game.runs.plan import Plan
from game.text import _

STEPS = {
    "push": (True, Kind.STACK),
    "pop": (False, Kind.STACK),
    "enqueue": (True, Kind.QUEUE),
    "dequeue": (False, Kind.QUEUE),
    "cell": (True, Kind.CELL),
}
# With moves only down and right, a search cannot go round, and comes to (1, 1) by two ways.
TWO_WAYS = Level.from_rows("S.#", "..#", "##E")


def run_program(
    program: Program,
    plan: Plan,
    *,
    folder: str | None = None,
    echo: Callable[[str], object] | None = None,
) -> Generator[None, None, Verdict]:
    """Run it in `folder`, with its standard error going to `echo`."""
    judge = Judge.of_program(plan, program.name)
    level = plan.rules.level
    order = order_text(plan.order, level.moves).replace(" ", ",")
    try:
        with Child(launch_of(program, order, folder), write_level(_with_rules_only(level)), echo) as child:
            yield from judge.take_all((printed_statements if program.is_command else _reported)(child, program, judge))
        return judge.passed((yield from _finish(judge, child, program)))
    except Mistake as mistake:
        verdict = judge.failed(mistake)
        if verdict.bug == "no-marking" and not program.is_command and (yield from _marks_at_pop(program, folder)):
            verdict = judge.failed(mistake, marks_at_pop=True)
    if program.is_command and verdict.line:
        return verdict.reworded(_("output line {line}: {message}", line=verdict.line, message=verdict.message), None)
    return verdict


def _marks_at_pop(program: Program, folder: str | None) -> Generator[None, None, bool]:
    """A solver that goes round never pops, so it is run once more, where it must. Does it then avoid what it popped?"""
    pushed: list[str] = []
    with Child(launch_of(replace(program, seconds=1), "U,D,L,R", folder, "one-way"), write_level(TWO_WAYS)) as child:
        for line in child.lines():
            if line and line.startswith("push "):
                pushed.append(line.rpartition(" ")[0])
            if len(pushed) > len(set(pushed)):
                return False
            yield
    return sorted(pushed) == ["push 0 0", "push 0 1", "push 1 0", "push 1 1"]


def _reported(child: Child, program: Program, judge: Judge) -> Iterator[Statement | None]:
    for line in child.lines():
        yield _read_report(program, judge, line) if line else None


def _with_rules_only(level: Level) -> Level:
    """A program that reads a plain maze need not know about comments."""
    return (
        Level(level.rows, level.cols, level.tiles)
        .with_setting("moves", 8 if level.moves == 8 else None)
        .with_setting("corners", "cut" if level.moves == 8 and level.cuts_corners else None)
        .with_setting("thread", "tight" if level.has_tight_thread else None)
    )


def _read_report(program: Program, judge: Judge, line: str) -> Statement | None:
    """What the harness says. The student's code could have written it, so it is trusted no more than a trace."""
    try:
        match line.split(" "):
            case [verb, row, col, number] if verb in STEPS:
                push, kind = STEPS[verb]
                return Statement(int(number), push, (int(row), int(col)), kind)
            case ["moves", *groups] if groups and not "".join(groups).strip("UDLRJW"):
                return Statement(0, kind=Kind.LETTERS, text=" ".join(groups))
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
