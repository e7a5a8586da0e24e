"""Asks the judge about the search that a record shows."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from game.follow.choosing import Finding
from game.follow.fitting import ADDED_EXIT, DOUBTFUL_EXIT, STOPPED_AT_EXIT, Fit
from game.follow.record import ProgramRecord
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
    return (yield from _reason_to_stop(finding.fit, record)) if finding.fit else None


def verdict_of(
    finding: Finding,
    record: ProgramRecord,
    ending: Mistake | None,
    printed: str,
    name: str,
    demand: Callable[[Rules], Plan],
) -> Generator[None, None, JudgedSearch | None]:
    fit = finding.fit
    if not fit or not (fit.level.exits or ending or not fit.is_whole):
        return None
    verdict, moments, stop = yield from _judge(fit, record, ending, printed, name, demand(Rules(fit.level)))
    remarks = [qgettext(verdict.replay.tape_form in ("queue", "best-first"), remark) for remark in fit.remarks]
    notes = [fit.maze.note, _(FOLLOWED[fit.trail.kind], name=fit.trail.name), *remarks]
    return JudgedSearch(verdict, moments, stop, list(filter(None, notes)), fit.maze.format)


def _reason_to_stop(fit: Fit, record: ProgramRecord) -> Generator[None, None, Mistake | None]:
    """It may have reached the exit, gone well past a mistake, or be plainly stuck with a bug that can be named."""
    idle = [place.moment for when, place in record.places[-IDLE_STOPS:] if when > fit.steps[-1].time]
    stopped = stopped_at(record, _("it keeps running, but makes no more steps"))
    if fit.reaches_exit and fit.maze.is_sure:
        return stopped
    judge = Judge(Plan(fit.rules))
    try:
        yield from judge.take_all(fit.statements())
    except Mistake as mistake:
        return stopped if len(fit.steps) - judge.failed(mistake).steps >= STEPS_PAST_A_MISTAKE else None
    if len(idle) == IDLE_STOPS and len(set(idle)) < IDLE_STOPS // 10:
        return stopped if judge.is_at_first_dead_end() else None
    looping = stopped_at(record, _("the search goes round in a loop"))
    is_stale = len(fit.steps) > STALE_STEPS and fit.cells == {step.cell for step in fit.steps[:-STALE_STEPS]}
    return looping if is_stale and judge.failed(looping).bug else None


def stopped_at(record: ProgramRecord, message: str) -> Mistake:
    return Mistake(message, record.place.moment.line or None, "limit", is_endless=True)


def _judge(
    fit: Fit, record: ProgramRecord, ending: Mistake | None, printed: str, name: str, plan: Plan
) -> Generator[None, None, tuple[Verdict, tuple[Moment, ...], Moment | None]]:
    judge = Judge.of_program(plan, name)
    denial = _denial(fit, printed)
    try:
        yield from judge.take_all([*fit.statements(with_rest=True), denial] if denial else fit.statements())
        if ending and not (fit.reaches_exit and ending.grade == "limit"):
            raise _with_pace(ending, fit, record)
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
        nearby = [*moments[verdict.steps :], record.place.moment, *moments[::-1]]
        stop = next((moment for moment in nearby if moment.line == verdict.line), Moment(verdict.line))
    return verdict, moments, stop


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
