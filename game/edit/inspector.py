"""Keeps a diagnosis of the document up to date, a slice of each frame at a time."""

from collections.abc import Generator
from typing import NamedTuple

from game.base.task import Task
from game.base.words import cost_text, plural
from game.edit.diagnosis import BAND, OPEN, Diagnosis, diagnose
from game.maze.level import Level
from game.maze.thread import Thread
from game.runs.answer import thread_along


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
    if diagnosis.problems:
        reasons = "; ".join(problem.message.removeprefix("no route: ") for problem in diagnosis.problems[:3])
        text, tone = ("No route: " + reasons if reach and not best else reasons[0].upper() + reasons[1:]) + ".", "bad"
    elif best and diagnosis.par:
        text, tone = f"Solvable. Par is {cost_text(diagnosis.par)}; difficulty {diagnosis.difficulty}.", "good"
    else:
        text, tone = "Solvable, with too many states to work out par." if best else "No route, as intended.", "good"
    if best and count:
        text += f" {plural(count, 'cell')} cannot be reached."
    return Findings(diagnosis, route, unreached, count, text, tone)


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
