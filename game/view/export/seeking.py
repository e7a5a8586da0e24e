"""Getting a run to a step, a little at a time."""

from collections.abc import Generator
from time import perf_counter

from game.base.errors import ClewError
from game.text import _
from game.view.board.run_scene import RunScene


def reach(shown: RunScene, step: int) -> Generator[None, None, None]:
    """Goes to that step, or to the end if that comes first, and waits for all that is said about it."""
    run = shown.run
    run.seek(step)
    while True:
        shown.work(perf_counter() + 0.001)
        yield
        if (
            run.arrived
            and (run.total is not None or run.known > run.step)
            and (shown.moves is not None or not run.at_find)
        ):
            return


def check_step(step: int, last: int) -> None:
    if step > last:
        raise ClewError(_("there is no step {step:,}: the run ends at step {last:,}", step=step, last=last))
