"""Asks the judge about the search that a record shows."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from game.follow.audit import doubt_about
from game.follow.endings import FailingExitCode, leaves_exit_waiting
from game.follow.inference import Finding
from game.follow.record import ProgramRecord
from game.follow.searches import NO_EXIT, FoundSearch
from game.follow.trails.trail import TrailStep, leaves_by
from game.judge.answers import lost_return
from game.judge.judge import Judge
from game.judge.traces import Statement, StatementKind, TraceReader
from game.judge.verdict import Mistake, Verdict
from game.maze.rules import Rules
from game.runs.listing import Moment
from game.runs.plan import Plan
from game.text import N_, _, qgettext

STEPS_PAST_A_MISTAKE = 40
IDLE_STOPS = 1000
STALE_STEPS = 100  # in a row, with no new cell
FOLLOWED = {
    "container": N_("the steps are those of {name}"),
    "reordered": N_("the steps are those of {name}"),
    "scanned": N_("the steps are those of {name}"),
    "walk": N_("the steps are those of {name}"),
    "calls": N_("the steps are the calls of {name}"),
    "marks": N_("the pushes are the marks in {name}, and the pops are worked out from them"),
}


@dataclass(frozen=True)
class JudgedSearch:
    verdict: Verdict
    moments: tuple[Moment, ...]  # of the steps
    stop: Moment | None  # of the mistake
    notes: list[str]  # what was followed, and all that was assumed
    format: str  # of the maze


def reason_to_stop(finding: Finding, record: ProgramRecord) -> Generator[None, None, Mistake | None]:
    """It may have reached the exit, gone well past a mistake, or be plainly stuck with a bug that can be named."""
    if not (search := finding.search):
        return None
    steps = search.steps
    idle = [place.moment for when, place in record.places[-IDLE_STOPS:] if when > steps[-1].time]
    stopped = stopped_at(record, _("it keeps running, but makes no more steps"))
    if search.reaches_exit:
        return stopped
    judge = Judge(Plan(Rules(search.level)))
    try:
        yield from judge.take_all(_statements(steps))
    except Mistake as mistake:
        return stopped if len(steps) - judge.failed(mistake).steps >= STEPS_PAST_A_MISTAKE else None
    if len(idle) == IDLE_STOPS and len(set(idle)) < IDLE_STOPS // 10:
        return stopped if judge.is_at_first_dead_end() else None
    looping = stopped_at(record, _("the search goes round in a loop"))
    earlier = {step.cell for step in steps[:-STALE_STEPS]}
    is_stale = all(step.cell in earlier for step in steps[-STALE_STEPS:])
    return looping if is_stale and judge.failed(looping).bug else None


def stopped_at(record: ProgramRecord, message: str) -> Mistake:
    return Mistake(message, record.place.moment.line or None, "limit", is_endless=True)


def verdict_of(
    finding: Finding,
    record: ProgramRecord,
    ending: Mistake | None,
    printed: str,
    name: str,
    demand: Callable[[Rules], Plan],
) -> Generator[None, None, JudgedSearch | None]:
    """Returns None if there is nothing to show. The finding then says why."""
    if not (search := finding.search):
        return None
    grid, known = search.board.grid, search.board.known
    exit_code = 0
    if isinstance(ending, FailingExitCode) and not leaves_exit_waiting(search):
        unended = yield from _judged(Judge(Plan(Rules(search.level))), search, None, printed)
        if unended.grade == "pass" or search.reaches_exit:
            exit_code, ending = ending.code, None
        else:  # A search that goes round in a loop gives up when its array is full.
            ending = (yield from reason_to_stop(finding, record)) or ending
    judge = Judge.of_program(demand(Rules(search.level)), name)
    verdict = yield from _judged(judge, search, ending, printed)
    made, steps = judge.origins[: verdict.steps], [*search.steps, *search.rest]
    offending = next(iter(steps[max(made, default=-1) + 1 :]), None)
    if doubt := doubt_about(verdict, offending, finding, record):
        # The mistake may be Clew's, unless it is only that the run is not of the kind that was asked for.
        plain = Judge(Plan(Rules(search.level)))
        if verdict.grade != "wrong" or (yield from _judged(plain, search, ending, printed)).grade != "pass":
            finding.why_not = doubt
            return None
    if search.lacks_exit and verdict.grade == "pass":
        finding.why_not = _(NO_EXIT)
        return None
    shown = [*map(steps.__getitem__, made), *search.steps[max(made, default=-1) + 1 :]]
    moments, stop = tuple(step.place.moment for step in shown), None
    if verdict.grade != "pass" and verdict.line:
        nearby = [*moments[verdict.steps :], record.place.moment, *moments[::-1]]
        stop = next((moment for moment in nearby if moment.line == verdict.line), Moment(verdict.line))
    maze = grid.note if grid.name else ""
    if known and (search.board.level is known.level or not grid.name):
        maze = known.note
    remarks = [qgettext(verdict.replay.tape_form in ("queue", "best-first"), remark) for remark in search.remarks]
    notes = [maze, _(FOLLOWED[grid.trail.kind], name=grid.trail.name), *remarks]
    if finding.passed_over:
        notes.append(_("cells go through {name} before this search; that part is not shown", name=finding.passed_over))
    if exit_code:
        notes.append(_("after its search, the program exited with code {code}", code=exit_code))
    if ending and verdict.grade == "error" and search.reaches_exit and not verdict.bug:
        notes.append(_("the search was right as far as the exit; the error came after that"))
    return JudgedSearch(verdict, moments, stop, list(filter(None, notes)), known.format if known else "program")


def _statements(steps: list[TrailStep]) -> list[Statement]:
    is_queue = leaves_by(steps, is_queue=True) and not leaves_by(steps, is_queue=False)
    kind = StatementKind.QUEUE if is_queue else StatementKind.STACK
    return [Statement(step.place.moment.line, step.push, step.cell, kind) for step in steps]


def _judged(judge: Judge, search: FoundSearch, ending: Mistake | None, printed: str) -> Generator[None, None, Verdict]:
    answer = None if ending else _returned_answer(search, printed) or _printed_answer(search, printed)
    is_denial = bool(answer and search.reaches_exit)
    statements = _statements([*search.steps, *search.rest] if is_denial else search.steps)
    try:
        yield from judge.take_all([*statements, answer] if answer else statements)
        if ending and not (search.reaches_exit and ending.grade == "limit"):
            raise _explained(ending, search)
        return judge.passed((yield from judge.finish()))
    except Mistake as mistake:
        verdict = judge.failed(mistake)
        is_lost = is_denial and search.exit_test and search.board.grid.trail.kind == "calls"
        if is_lost and verdict.is_past_exit and not verdict.bug:
            return judge.failed(mistake, lost_return(search.steps[-1].cell))
        return verdict


def _returned_answer(search: FoundSearch, printed: str) -> Statement | None:
    """What the outermost call of a recursion returns, where that disagrees with the calls inside it.

    A result of None says nothing, unless the program prints it as its answer.
    """
    first, last = search.steps[0].place.call, search.steps[-1].place.call
    if search.board.grid.trail.kind != "calls" or not (first and last and first.ended):
        return None
    while last.function != first.function and last.caller.call:
        last = last.caller.call  # The result of a helper that tests for the exit is not the search's.
    is_an_answer = first.result is not None or printed.split()[-1:] == ["None"]
    if search.reaches_exit and last.result and is_an_answer and not first.result:
        return Statement(first.last.moment.line, kind=StatementKind.NO_ROUTE, text=str(first.result))
    if not search.reaches_exit and first.result is True:
        return Statement(first.last.moment.line, kind=StatementKind.FOUND)
    return None


def _printed_answer(search: FoundSearch, printed: str) -> Statement | None:
    """The last new line that it printed, if that says "no route" and cannot be about a later search.

    A menu that comes after the answer was printed before it too.
    """
    call = search.steps[0].place.call
    starts = sum(step.push and step.cell == search.level.start for step in search.rest)
    if starts or (call and call.result and search.reaches_exit):
        return None
    said = TraceReader().read([*dict.fromkeys(printed.strip().split("\n"))][-1])
    return next((statement._replace(line=0) for statement in said if statement.kind == StatementKind.NO_ROUTE), None)


def _explained(ending: Mistake, search: FoundSearch) -> Mistake:
    """A crash may come from a look outside the maze."""
    if ending.grade == "error" and (tie := search.board.grid.tie):
        look = tie.index.looks[-1]
        cell = search.board.from_grid(tie.indexing.looked_at(look))
        if look.value is None and cell not in search.level:
            ending.looked_at = cell
    return ending
