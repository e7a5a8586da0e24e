"""Keeps a diagnosis of the document up to date, a slice of each frame at a time."""

from collections.abc import Generator
from typing import NamedTuple

from game.base.task import Task
from game.base.words import as_sentence, cost_text
from game.edit.diagnosis import BAND, OPEN, Diagnosis, diagnose
from game.maze.level import Level
from game.maze.thread import Thread
from game.runs.answer import thread_along
from game.text import _, ngettext

MOST_REASONS = 3


class Findings(NamedTuple):
    diagnosis: Diagnosis
    route: Thread | None
    unreached: bytearray  # 1 at each spot that is open but out of reach
    unreached_count: int
    text: str
    tone: str


def inspect(level: Level) -> Generator[None, None, Findings]:
    diagnosis = yield from diagnose(level)
    best, reach, unreached, count = diagnosis.best, diagnosis.reach, bytearray(), 0
    route = (yield from thread_along(best.rules, best.route)) if best and best.route else None
    for first in range(0, len(reach.reached), BAND) if reach else ():
        assert reach
        band = level.walled[first : first + BAND].translate(OPEN)
        unreached += (int.from_bytes(band) - int.from_bytes(reach.reached[first : first + BAND])).to_bytes(len(band))
        count += unreached.count(1, first)
        yield
    sentences = [_summary(diagnosis)]
    if best and count:
        sentences.append(ngettext("{count:,} cell cannot be reached.", "{count:,} cells cannot be reached.", count))
    return Findings(diagnosis, route, unreached, count, " ".join(sentences), "bad" if diagnosis.problems else "good")


def _summary(diagnosis: Diagnosis) -> str:
    if problems := diagnosis.problems[:MOST_REASONS]:
        reasons = "; ".join(problem.reason for problem in problems)
        return _("No route: {reasons}.", reasons=reasons) if problems[0].is_no_route else as_sentence(reasons)
    if not diagnosis.best:
        return _("No route, as intended.")
    if not diagnosis.par:
        return _("Solvable, with too many states to work out par.")
    return _(
        "Solvable. Par is {par}; difficulty {difficulty}.",
        par=cost_text(diagnosis.par),
        difficulty=diagnosis.difficulty,
    )


class Inspector:
    def __init__(self) -> None:
        self._level: Level | None = None
        self._task: Task[Findings] | None = None

    def findings(self, level: Level) -> Findings | None:
        return self._task.result if self._task and level is self._level else None

    def work(self, level: Level, deadline: float) -> bool:
        """True when there are new findings."""
        if level is not self._level or self._task is None:
            self._level, self._task = level, Task(inspect(level))
            return False  # the frame that made the change has done enough
        return not self._task.done and self._task.work(deadline)
