"""Tells the endings of a run that are the program's fault from those that come of the way that Clew ran it."""

from collections.abc import Iterable
from itertools import dropwhile, pairwise

from game.follow.inference import Finding
from game.follow.record import ProgramRecord, RecordingGap
from game.follow.searches import FoundSearch
from game.follow.trails.trail import is_frontier_run
from game.judge.verdict import Mistake
from game.text import _

RECENT = 0.75  # What came after this share of a run's events was still going on at its end.
IDLE_FRAMES = 10  # A program that polls its window so often after its last step is waiting for the user.
LAST_EVENTS = 30  # A program may take so many to end, once its window's loop has returned.


class FailingExitCode(Mistake):
    """The program ended by itself, with a code other than 0. Many textbooks end `main` with `return 1`."""

    def __init__(self, mistake: Mistake, code: int) -> None:
        super().__init__(str(mistake), mistake.line, mistake.grade)
        self.code = code


def leaves_exit_waiting(search: FoundSearch) -> bool:
    """Whether the search went on to other cells while its exit lay in the frontier, and never took the exit out."""
    exits = set(search.level.exits)
    later = [*dropwhile(lambda step: step.cell not in exits, search.steps)]
    is_taken = any(not step.push and step.cell in exits for step in later)
    goes_on = any(other.push and not one.push for one, other in pairwise(later))
    return is_frontier_run(search.steps) and goes_on and not is_taken


def too_long(record: ProgramRecord, finding: Finding) -> Mistake | None:
    """For a run that met a limit. If it was still coming to new cells, nothing shows that it would never end."""
    visits: Iterable[tuple[int, object]]
    if finding.search:
        visits = ((step.time, step.cell) for step in finding.search.steps)
    else:
        looks = ((lookups.name, look) for lookups in record.lookups.values() for look in lookups.looks)
        visits = ((look.time, (name, look.key)) for name, look in looks if len(look.key) == 2)
    first_times = {cell: time for time, cell in sorted(visits, key=lambda visit: -visit[0])}
    if max(first_times.values(), default=0) <= RECENT * record.time:
        return None
    message = _(
        "too long to follow: the program was still reaching new cells; use a smaller maze, or raise --time-limit"
    )
    return Mistake(message, record.place.moment.line or None, "limit")


def lack_of_window(record: ProgramRecord, finding: Finding, ending: Mistake | None) -> Mistake | None:
    """If the run ended for lack of a window, or of a user at it. That is no fault once its search is over."""
    last_step = finding.search.steps[-1].time if finding.search else 0
    waits = [time for time in record.window_waits if time > last_step]
    if record.failure:
        is_waiting = record.failure.cause.startswith("HeadlessException")
    elif ending:
        is_waiting = ending.grade == "limit" and len(waits) >= IDLE_FRAMES and waits[-1] > RECENT * record.time
    else:
        is_waiting = bool(waits) and waits[-1] >= record.time - LAST_EVENTS
    if not is_waiting:
        return None
    message = _(
        "the program needs its window to go on, and Clew runs it without one. "
        "Start the search from the code, before the window opens or waits for a key or a click"
    )
    return Mistake(message, ending.line if ending else record.place.moment.line or None, "error")


def gap_in_search(record: ProgramRecord, finding: Finding) -> RecordingGap | None:
    """A line that was not recorded, and may have been part of the search."""
    search = finding.search
    begun = search.steps[0].time if search else 0
    ended = search.steps[-1].time if search and search.reaches_exit else record.time
    for gap in record.gaps:
        ran = (place.moment for time, place in record.places if begun <= time <= ended)
        if gap.lasts or any(moment.file == gap.file and gap.first <= moment.line <= gap.last for moment in ran):
            return gap
    return None
