"""When frames begin, and how much of each one solvers and other jobs may use."""

import time
from collections.abc import Iterator
from time import perf_counter

FRAME = 1 / 60  # seconds
LONGEST_FRAME = 0.1  # a longer stall counts as this, so that animations carry on from where they were
BUSY = 0.0055  # seconds of a frame that drawing and jobs share
LEAST_WORK = 0.0004  # seconds that jobs get, however slow drawing is


def frame_times() -> Iterator[float]:
    """Sleeps until each frame is due, and yields the seconds since the one before."""
    before = due = perf_counter() - FRAME
    while True:
        now = perf_counter()
        yield now - before
        before, due = now, max(due + FRAME, now)
        time.sleep(max(0, due + FRAME - perf_counter()))


class WorkBudget:
    """Gives jobs the part of `BUSY` that drawing has not needed lately."""

    def __init__(self) -> None:
        self._drawing_time = BUSY  # so the first picture does not wait for jobs

    def deadline(self) -> float:
        return perf_counter() + max(LEAST_WORK, BUSY - self._drawing_time)

    def note_drawing(self, seconds: float) -> None:
        """A slow frame counts at once, and is forgotten gradually."""
        self._drawing_time = max(seconds, 0.9 * self._drawing_time)
