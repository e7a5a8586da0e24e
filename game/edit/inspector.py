"""Keeps a diagnosis of the document up to date, a slice of each frame at a time."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from game.base.task import Task
from game.base.words import as_sentence, cost_text
from game.edit.best_routes import BestRoutes
from game.edit.diagnosis import BAND, OPEN, LevelDiagnosis, add_survey, diagnose_route, share_text
from game.edit.review import LevelReview, review
from game.maze.level import Level
from game.maze.thread import Thread
from game.runs.answer import thread_along
from game.runs.survey import Survey
from game.text import _, listed, ngettext

MOST_REASONS = 3


class Findings(NamedTuple):
    diagnosis: LevelDiagnosis
    route: Thread | None
    unreached: bytearray  # 1 at each spot that is open but out of reach
    unreached_count: int
    text: str
    tone: str
    review: LevelReview | None = None  # it comes last

    @property
    def trapped(self) -> bytearray | memoryview | None:
        """Holds 1 at each spot where every state is a trap.

        It is None without a route, since all spots would then be.
        """
        reach = self.diagnosis.reach
        return reach.trapped if isinstance(reach, Survey) and self.route and self.diagnosis.traps else None


def inspect(level: Level, report: Callable[[Findings], object]) -> Generator[None, None, None]:
    """Reports as soon as par is known, again after any survey of traps, and last with the review."""
    diagnosis = yield from diagnose_route(level)
    best = diagnosis.best
    route = (yield from thread_along(best.rules, best.route)) if best and best.route else None
    if diagnosis.needs_survey:
        report((yield from _findings(level, diagnosis, route)))
        diagnosis = yield from add_survey(level, diagnosis)
    findings = yield from _findings(level, diagnosis, route)
    report(findings)
    reviewed = yield from review(level, diagnosis)
    if reviewed.routes and reviewed.routes.count:
        route = yield from thread_along(reviewed.routes.rules, reviewed.routes.route(0))
        text = listed([findings.text, _("Difficulty is {difficulty}.", difficulty=reviewed.difficulty)], " ")
        findings = findings._replace(route=route, text=text)
    report(findings._replace(review=reviewed))


def _findings(level: Level, diagnosis: LevelDiagnosis, route: Thread | None) -> Generator[None, None, Findings]:
    reach, unreached, count = diagnosis.reach, bytearray(), 0
    for first in range(0, len(reach.reached), BAND) if reach else ():
        assert reach
        band = level.walled[first : first + BAND].translate(OPEN)
        unreached += (int.from_bytes(band) - int.from_bytes(reach.reached[first : first + BAND])).to_bytes(len(band))
        count += unreached.count(1, first)
        yield
    sentences = [_summary(diagnosis)]
    if route and not route.rules.is_reversible:
        sentences.append(_about_traps(diagnosis))
    if diagnosis.best and count:
        sentences.append(ngettext("{count:,} cell cannot be reached.", "{count:,} cells cannot be reached.", count))
    return Findings(diagnosis, route, unreached, count, listed(sentences, " "), "bad" if diagnosis.problems else "good")


def _about_traps(diagnosis: LevelDiagnosis) -> str:
    if diagnosis.needs_survey:
        return _("Counting traps…")
    if diagnosis.traps is None:
        return _("There are too many states to count traps.")
    return _("{share} of states are traps.", share=share_text(diagnosis.traps)) if diagnosis.traps else _("No traps.")


def _summary(diagnosis: LevelDiagnosis) -> str:
    if problems := diagnosis.problems[:MOST_REASONS]:
        reasons = listed((problem.reason for problem in problems), "; ")
        return _("No route: {reasons}.", reasons=reasons) if problems[0].is_no_route else as_sentence(reasons)
    if not diagnosis.best:
        return _("No route, as intended.")
    if not diagnosis.par:
        return _("Solvable, with too many states to work out par.")
    return _("Solvable. Par is {par}.", par=cost_text(diagnosis.par))


class Inspector:
    def __init__(self) -> None:
        self._level: Level | None = None
        self._task: Task[None] | None = None
        self._reports: list[Findings] = []
        self.route_number = 0  # which of the best routes the findings hold

    def restart(self) -> None:
        self._level = None

    def turn_route(self, by: int) -> None:
        """Puts another of the best routes in the findings, once there is a review."""
        last = self._reports[-1] if self._reports else None
        if last and last.review and (routes := last.review.routes) and routes.count:
            self.route_number = (self.route_number + by) % routes.count
            self._task = Task(self._show_route(last, routes))

    def _show_route(self, findings: Findings, routes: BestRoutes) -> Generator[None, None, None]:
        route = yield from thread_along(routes.rules, routes.route(self.route_number))
        self._reports[-1] = findings._replace(route=route)

    def findings(self, level: Level) -> Findings | None:
        return self._reports[-1] if self._reports and level is self._level else None

    def work(self, level: Level, deadline: float) -> bool:
        """True when there are new findings."""
        if level is not self._level or self._task is None:
            self._reports, self.route_number = [], 0
            self._level, self._task = level, Task(inspect(level, self._reports.append))
            return False  # the frame that made the change has done enough
        known = self.findings(level)
        self._task.work(deadline)
        return self.findings(level) is not known
