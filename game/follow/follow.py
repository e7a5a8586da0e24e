"""Following a whole program.

building   makes a command that runs it under a recorder
recorders  report its variables and calls at each statement, and `record` keeps their history
trails     offers each variable and function as a series of pushes and pops
fitting    lays each trail on each of the `mazes`
choosing   picks the fit to believe; the judge then treats it as any other run
"""

import signal
import tempfile
from collections.abc import Callable, Generator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.base.errors import GAVE_UP, ClewError
from game.follow.building import PYTHON, SourceFile, build, missing_tool
from game.follow.choosing import Finding, find_search
from game.follow.fitting import ADDED_EXIT, DOUBTFUL_EXIT, STOPPED_AT_EXIT, Clues, Fit
from game.follow.inputs import inputs_for, reads_input
from game.follow.mazes import ProgramMaze, read_mazes
from game.follow.record import ProgramRecord
from game.formats.source import LevelError, Options
from game.judge.answers import lost_return
from game.judge.judge import Judge
from game.judge.traces import Statement, StatementKind, TraceReader
from game.judge.verdict import Mistake, Verdict
from game.maze.rules import Rules
from game.runs.listing import Listing, Moment
from game.runs.plan import Plan
from game.students.failures import OUT_OF_MEMORY, failure, past_limit
from game.students.process.child import Child
from game.students.process.launch import Launch
from game.text import N_, _, qgettext

# After so many lines from its recorder, a program that is still running is looked at; then at twice that, and so on.
# Seconds would make the verdict depend on the computer. gdb is much the slower recorder.
FIRST_LOOK, FIRST_LOOK_IN_GDB = 100_000, 5_000
STEPS_PAST_A_MISTAKE = 40
EVENTS_TO_READ_A_CELL = 20
IDLE_STOPS = 1000
STALE_STEPS = 100  # in a row, with no new cell
MOST_INPUTS = 6
FOLLOWED = {
    "container": N_("the steps are those of {name}"),
    "reordered": N_("the steps are those of {name}"),
    "calls": N_("the steps are the calls of {name}"),
    "marks": N_("the pushes are the marks in {name}, and the pops are worked out from them"),
}


@dataclass(frozen=True)
class Assignment:
    """A program, and what the user says about it."""

    path: str
    seconds: float
    options: Options = field(default_factory=Options)
    level: tuple[str, bytes] | None = None  # the name and the contents of LEVEL
    typed: bytes = b""  # its standard input, where there is no LEVEL


@dataclass(frozen=True)
class Followed:
    verdict: Verdict
    notes: list[str]  # what was followed, and all that was assumed
    format: str  # of the maze
    printed: str  # by the program


class Unfollowed(ClewError):
    """There are no steps to show."""

    def __init__(self, source: SourceFile, mistake: Mistake, mazes: list[ProgramMaze], printed: str = "") -> None:
        self.mistake, self.mazes, self.printed = mistake, mazes, printed
        self.listing = _listing(source, (), Moment(mistake.line) if mistake.line else None)
        self.text = _("line {line}: {message}", line=mistake.line, message=mistake) if mistake.line else str(mistake)
        if mistake.grade == "limit":
            self.exit_code = GAVE_UP
        super().__init__(f"{source.path}: {self.text}")

    def verdict(self, plan: Plan) -> Verdict:
        replay = replace(plan, solver=self.listing.name, tape=b"", mistake=self.text, listing=self.listing)
        return Verdict(self.mistake.grade, str(self.mistake), self.mistake.line, 0, replay)


@dataclass
class FollowAttempt:
    record: ProgramRecord
    finding: Finding
    ending: Mistake | None  # a crash or a limit
    printed: str

    @property
    def worth(self) -> tuple[bool, int]:
        fit = self.finding.fit
        return (bool(fit.maze.grid), len(fit.cells)) if fit else (False, 0)


def follow(assignment: Assignment, demand: Callable[[Rules], Plan]) -> Generator[None, None, Followed]:
    """`demand` says what is asked of a run on the level that the program turns out to search."""
    source = SourceFile.read(assignment.path, assignment.options.encoding)
    clues, inputs = _prepare(assignment, source)
    attempts: list[FollowAttempt] = []
    with tempfile.TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True) as folder:
        try:
            launch = yield from build(source, Path(folder), assignment.seconds)
        except Mistake as mistake:
            raise Unfollowed(source, mistake, clues.mazes) from None
        for given in inputs:
            attempts.append((yield from _attempt(launch, given, source, clues, len(inputs) > 1)))
            finding = attempts[-1].finding
            is_read = attempts[-1].worth >= (True, 2) or (finding.fit and finding.fit.reaches_exit)
            if is_read or finding.reordered or (finding.other_grid and len(attempts) > 1):
                attempts = attempts[-1:] if is_read or finding.reordered else attempts
                break
    best = max(attempts, key=lambda attempt: attempt.worth)
    fit = best.finding.fit
    if not fit or not (fit.level.exits or best.ending or not fit.is_whole):
        raise Unfollowed(source, _why_not(best, clues, source), clues.mazes, best.printed)
    title = fit.level.title or Path(assignment.level[0] if assignment.level else source.path).stem
    verdict = yield from _judge(fit, best, source, demand(Rules(fit.level.with_setting("title", title))))
    remarks = [qgettext(verdict.replay.tape_form in ("queue", "best-first"), remark) for remark in fit.remarks]
    notes = [fit.maze.note, _(FOLLOWED[fit.trail.kind], name=fit.trail.name), *remarks]
    if fit.maze.offset:
        notes.append(_("the program counts rows and columns from 1, and Clew shows them from 0"))
    notes = list(filter(None, notes))
    listing = verdict.replay.listing and verdict.replay.listing._replace(notes=tuple(notes))
    return Followed(
        replace(verdict, replay=replace(verdict.replay, listing=listing)), notes, fit.maze.format, best.printed
    )


def _prepare(assignment: Assignment, source: SourceFile) -> tuple[Clues, list[bytes]]:
    """The mazes that can be read beforehand, and the inputs to try."""
    options = assignment.options
    if not assignment.level:
        mazes: list[ProgramMaze] = []
        for data in filter(None, (assignment.typed, source.text.encode())):
            with suppress(LevelError):  # the run may still show a maze
                mazes += read_mazes(data, source.path, _without_encoding(options))
        return Clues(mazes, False, source.text, options), [assignment.typed]
    name, data = assignment.level
    mazes = read_mazes(data, name, options)
    is_foreign = mazes[0].format != "clew" or not mazes[0].is_sure or not data.startswith((b";", b"#", b".", b"S"))
    inputs = inputs_for(mazes[0].level, source.text, data if is_foreign and b"{" not in data else None)
    return Clues(mazes, True, source.text, options), inputs[: MOST_INPUTS if reads_input(source.text) else 1]


def _without_encoding(options: Options) -> Options:
    options = copy(options)
    options.encoding = None
    return options


def _attempt(
    launch: Launch, given: bytes, source: SourceFile, clues: Clues, may_misread: bool
) -> Generator[None, None, FollowAttempt]:
    """Runs it to its end, or until there is nothing more to learn from it."""
    record, printed = ProgramRecord(), list[str]()
    count = looked_at = 0
    next_look = FIRST_LOOK if source.language == PYTHON else FIRST_LOOK_IN_GDB
    patience = EVENTS_TO_READ_A_CELL * max((len(maze.level.tiles) for maze in clues.mazes), default=0) + 5000
    with Child(launch, given, printed.append) as child:
        for line in child.lines():
            count += line is not None
            if line:
                record.take(line)
            if line is None or count % 50 == 0:
                yield
            if count == next_look or (line is None and count > looked_at and child.has_stalled()):
                finding = yield from find_search(record, clues, has_ended=False)
                if finding.fit and (reason := (yield from _reason_to_stop(finding.fit, record))):
                    return FollowAttempt(record, finding, reason, "".join(printed))
                if may_misread and not finding.fit and record.time > patience:
                    reason = _stopped(record, _("it keeps running, but makes no steps"))
                    return FollowAttempt(record, finding, reason, "".join(printed))
                looked_at, next_look = count, max(next_look, 2 * count)
    if not record.has_begun and source.language != PYTHON and b"Python" in child.first_words:
        raise missing_tool(_("A gdb with Python support"))
    ending = _ending(record, child, launch)
    return FollowAttempt(record, (yield from find_search(record, clues, not ending)), ending, "".join(printed))


def _reason_to_stop(fit: Fit, record: ProgramRecord) -> Generator[None, None, Mistake | None]:
    """It may have reached the exit, gone well past a mistake, or be plainly stuck with a bug that can be named."""
    idle = [place.moment for when, place in record.places[-IDLE_STOPS:] if when > fit.steps[-1].time]
    stopped = _stopped(record, _("it keeps running, but makes no more steps"))
    if fit.reaches_exit and fit.maze.is_sure:
        return stopped
    judge = Judge(Plan(fit.rules))
    try:
        yield from judge.take_all(fit.statements())
    except Mistake as mistake:
        return stopped if len(fit.steps) - judge.failed(mistake).steps >= STEPS_PAST_A_MISTAKE else None
    if len(idle) == IDLE_STOPS and len(set(idle)) < IDLE_STOPS // 10:
        return stopped if judge.is_at_first_dead_end() else None
    looping = _stopped(record, _("the search goes round in a loop"))
    is_stale = len(fit.steps) > STALE_STEPS and fit.cells == {step.cell for step in fit.steps[:-STALE_STEPS]}
    return looping if is_stale and judge.failed(looping).bug else None


def _stopped(record: ProgramRecord, message: str) -> Mistake:
    return Mistake(message, record.place.moment.line or None, "limit", is_endless=True)


def _ending(record: ProgramRecord, child: Child, launch: Launch) -> Mistake | None:
    line = record.place.moment.line or None
    if child.limit:
        return past_limit(child.limit, launch.seconds, launch.patience, line)
    if not record.failure:
        return failure(child, bool(record.places)) if child.crash or child.exit_code else None
    kind, failed_on, cause, looked_at = record.failure
    if OUT_OF_MEMORY.search(cause + child.last_words.decode(errors="replace")):
        return past_limit("memory", launch.seconds, launch.patience, failed_on or line)
    if kind == "crash":
        name = signal.strsignal(signal.Signals[cause]) if cause in signal.Signals.__members__ else None
        cause = _("the program crashed: {cause}", cause=name or cause)
    return Mistake(cause, failed_on or line, "error", looked_at=looked_at)


def _why_not(attempt: FollowAttempt, clues: Clues, source: SourceFile) -> Mistake:
    finding = attempt.finding
    if finding.fit:
        message = _("the search was followed, but nothing shows where its exit is; give it with --exit ROW,COL")
    elif finding.reordered:
        message = _(
            "cannot follow the search: entries leave {name} as they do a priority queue, "
            "but its pushes and pops are not a finished best-first run",
            name=finding.reordered,
        )
    elif finding.other_grid:
        message = _(
            "the program searches {name}, which is another maze than LEVEL; leave LEVEL out", name=finding.other_grid
        )
    elif attempt.ending and clues.is_given and reads_input(source.text):
        return Mistake(f"{attempt.ending}. {_input_advice(clues)}", attempt.ending.line, attempt.ending.grade)
    elif attempt.ending and (clues.mazes or not reads_input(source.text)):
        return attempt.ending
    else:
        message = _(
            "cannot follow the search. Clew looked for cells that lead through a maze from one to the next: in a stack "
            "or a queue (a list, a linked list, or an array with an index), in the arguments of a recursive function, "
            "and as marks in a grid or a set. It found none"
        )
        if reads_input(source.text) and (clues.is_given or not clues.mazes):
            message = f"{message}. {_input_advice(clues)}"
    return Mistake(message, None, "error")


def _input_advice(clues: Clues) -> str:
    if clues.is_given:
        return _("If the program reads its maze in a form of its own, leave LEVEL out and add < INPUT.txt")
    return _("If the program reads its maze, give it a LEVEL, or add < INPUT.txt")


def _judge(fit: Fit, attempt: FollowAttempt, source: SourceFile, plan: Plan) -> Generator[None, None, Verdict]:
    judge = Judge.of_program(plan, source.name)
    ending = attempt.ending
    denial = _denial(fit, attempt.printed)
    try:
        yield from judge.take_all([*fit.statements(with_rest=True), denial] if denial else fit.statements())
        if ending and not (fit.reaches_exit and ending.grade == "limit"):
            raise _with_pace(ending, fit, attempt.record)
        verdict = judge.passed((yield from judge.finish()))
    except Mistake as mistake:
        verdict = judge.failed(mistake)
        if denial and verdict.is_past_exit and not verdict.bug and fit.trail.kind == "calls":
            verdict = judge.failed(mistake, lost_return(fit.steps[-1].cell))
    made = judge.origins[: verdict.steps]
    moments = tuple(
        step.place.moment for step in [*map(fit.steps.__getitem__, made), *fit.steps[max(made, default=-1) + 1 :]]
    )
    stop = None
    if verdict.grade != "pass" and verdict.line:
        nearby = [*moments[verdict.steps :], attempt.record.place.moment, *moments[::-1]]
        stop = next((moment for moment in nearby if moment.line == verdict.line), Moment(verdict.line))
    return replace(verdict, replay=replace(verdict.replay, listing=_listing(source, moments, stop)))


def _denial(fit: Fit, printed: str) -> Statement | None:
    """The last line that it printed, if that says "no route" though its one search has reached a sure exit."""
    is_guess = DOUBTFUL_EXIT in fit.remarks or STOPPED_AT_EXIT in fit.remarks or ADDED_EXIT in fit.remarks
    searches = sum(step.push and step.cell == fit.level.start for step in [*fit.steps, *fit.rest])
    if is_guess or searches > 1 or not fit.reaches_exit:
        return None
    said = TraceReader().read(printed.strip().rpartition("\n")[2])
    return next((statement._replace(line=0) for statement in said if statement.kind == StatementKind.NO_ROUTE), None)


def _with_pace(ending: Mistake, fit: Fit, record: ProgramRecord) -> Mistake:
    """A right search that was still reaching new cells is no endless loop: following it is slow."""
    pushed = [step for step in fit.steps if step.push]
    is_new = len({step.cell for step in pushed}) == len(pushed)
    if ending.grade != "limit" or not is_new or fit.steps[-1].time < 0.9 * record.time or record.failure:
        return ending
    message = _("the search was still going at the time limit; use a smaller maze, or raise --time-limit")
    return Mistake(message, ending.line, "limit")


def _listing(source: SourceFile, moments: tuple[Moment, ...], stop: Moment | None) -> Listing:
    return Listing(source.name, tuple(source.text.removesuffix("\n").split("\n")), moments, stop)
