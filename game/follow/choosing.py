"""Which fit to believe. It is better to say that a search cannot be followed than to show a wrong one."""

import re
from collections.abc import Generator
from dataclasses import dataclass

from game.follow.fitting import (
    ADDED_EXIT,
    ADDED_START,
    DOUBTFUL_EXIT,
    GOES_ON,
    OWN_START,
    STOPPED_AT_EXIT,
    Clues,
    Fit,
    find_fits,
    is_frontier_run,
    shifted,
)
from game.follow.record import ProgramRecord
from game.follow.trails.trail import FOREVER, connected
from game.maze.tiles import WALL

ENOUGH_CELLS = 3  # rightly pushed, to be sure that a variable is the search's
STACK_NAME = re.compile(r"stack|pila|stk", re.IGNORECASE)


@dataclass
class Finding:
    fit: Fit | None = None
    reordered: str = ""  # the name of a priority queue
    other_grid: str = ""  # the name of a maze that the program searches in place of the given one

    @property
    def worth(self) -> tuple[bool, int]:
        return (bool(self.fit.maze.grid), len(self.fit.cells)) if self.fit else (False, 0)

    @property
    def has_steps(self) -> bool:
        return bool(self.fit)

    @property
    def is_conclusive(self) -> bool:
        return self.worth >= (True, 2) or bool(self.fit and self.fit.reaches_exit)

    @property
    def why_not(self) -> str:
        return self.reordered or self.other_grid


def find_search(record: ProgramRecord, clues: Clues, has_ended: bool) -> Generator[None, None, Finding]:
    fits, finding = (yield from find_fits(record, clues, has_ended)), Finding()
    if any(fit.maze.grid and not fit.maze.is_from_memory and len(fit.cells) > 1 for fit in fits):
        fits = [fit for fit in fits if not fit.maze.is_from_memory]
    elif clues.is_given:
        own = (fit.maze.grid for fit in fits if fit.maze.is_from_memory and len(fit.cells) >= ENOUGH_CELLS)
        finding.other_grid = next(own, "")
        fits = [fit for fit in fits if not (fit.maze.is_from_memory or finding.other_grid)]
    walks = [fit for fit in fits if _walks_the_floor(fit)]
    believed = []
    for fit in fits:
        if _is_believable(fit, has_ended) and not _is_outdone(fit, fits, walks):
            believed.append(fit)
        yield
    best = finding.fit = _best(believed)
    if not (best and best.trail.kind != "marks" and (best.is_whole or best.has_pops)):
        heaps = (fit.trail for fit in walks if fit.trail.kind == "reordered" and fit.trail.reach > ENOUGH_CELLS)
        if heap := next(heaps, None):
            return Finding(reordered=heap.name)
    return finding


def _walks_the_floor(fit: Fit, until: int = FOREVER) -> bool:
    pushes = [step for step in fit.steps if step.push and step.time < until]
    return all(fit.level.tile(step.cell) != WALL for step in pushes) and len(connected(pushes, 0)) == len(pushes)


def _is_believable(fit: Fit, has_ended: bool) -> bool:
    """A mistake is shown only where the steps are surely the program's own."""
    trail, cells = fit.trail, len(fit.cells)
    if trail.name == fit.maze.grid and trail.kind in ("container", "reordered"):
        return False
    if trail.kind == "reordered" and not (fit.is_whole and is_frontier_run(fit.steps) and cells > ENOUGH_CELLS):
        return False
    if STOPPED_AT_EXIT in fit.remarks:
        return fit.is_whole and cells >= ENOUGH_CELLS and GOES_ON not in fit.remarks
    if fit.is_whole:
        is_plain = not (trail.is_second_best or fit.remarks)
        return is_plain or cells >= ENOUGH_CELLS or (cells > 1 and not trail.is_second_best and fit.reaches_exit)
    if ADDED_EXIT in fit.remarks:
        return False
    if trail.is_second_best or ADDED_START in fit.remarks:
        may_stop_short = not has_ended or (not trail.is_second_best and is_frontier_run(fit.steps))
        return may_stop_short and not fit.is_wrong and cells >= ENOUGH_CELLS
    if fit.is_wrong and not fit.has_pops and trail.kind == "container" and not STACK_NAME.search(trail.name):
        wrong = fit.steps[fit.right].cell
        if wrong not in fit.cells and fit.level.tile(wrong) != WALL:
            return False  # a list of the cells that were visited jumps about in this way
    if not fit.maze.grid or fit.maze.is_from_memory or OWN_START in fit.remarks:
        return cells >= ENOUGH_CELLS or (cells > 1 and fit.is_wrong and bool(fit.maze.grid))
    return fit.right > 0 or trail.reach >= ENOUGH_CELLS


def _is_outdone(fit: Fit, fits: list[Fit], walks: list[Fit]) -> bool:
    """Whether another fit shows that this one is only a part or a shadow of the search."""
    trail = fit.trail
    if trail.kind == "marks" and any(
        other.trail.kind != "marks" and is_frontier_run(other.steps) and 2 * other.trail.reach > trail.reach
        for other in walks
    ):
        return True  # pops can be worked out from marks only where the search backtracks
    if not fit.is_whole and any(
        (other.trail.name, other.trail.kind) == (trail.name, trail.kind) and other.trail.reach > trail.reach + 1
        for other in walks
    ):
        return True  # the cell is in other fields of the entry, or another index is the stack's
    first = trail.pushes[0]
    if (ADDED_START in fit.remarks or fit.level.start != fit.maze.start) and any(
        other.trail.name == trail.name and other.right > 1 and other.steps[1].push and other.steps[1].time == first.time
        for other in fits
        if ADDED_START not in other.remarks
    ):
        return True  # it leaves out the bottom of the stack
    return _is_only_a_route(fit, fits)


def _is_only_a_route(fit: Fit, fits: list[Fit]) -> bool:
    """Whether it is the answer being put together or printed, after a search that has already been there."""
    pushes = [step for step in fit.steps if step.push]
    if len(pushes) < ENOUGH_CELLS or not all(step.push for step in fit.steps[: len(pushes)]):
        return False
    cells, begun = {step.cell for step in pushes}, pushes[1].time
    for other in fits:
        earlier = {shifted(step.cell, other.maze.offset) for step in other.trail.steps if step.time < begun}
        if len(earlier) > ENOUGH_CELLS and len(cells - earlier) <= 2 and _walks_the_floor(other, begun):
            return True
    return False


def _best(fits: list[Fit]) -> Fit | None:
    """A right reading is preferred, unless a real container shows a mistake that the looser readings hide."""
    exhausted = {id(fit.trail) for fit in fits if fit.is_whole and not fit.reaches_exit}
    fits = [fit for fit in fits if not (STOPPED_AT_EXIT in fit.remarks and id(fit.trail) in exhausted)]
    fits = [fit for fit in fits if fit.level.exits or not fit.maze.level.exits]
    most = max((len(fit.cells) for fit in fits if not fit.is_whole), default=0)

    def rank(fit: Fit) -> tuple[object, ...]:
        is_right = fit.is_whole and 2 * len(fit.cells) > most
        return (
            is_right,
            is_right and fit.reaches_exit,
            is_right and DOUBTFUL_EXIT not in fit.remarks,
            is_right and (STOPPED_AT_EXIT not in fit.remarks or bool(fit.cells & set(fit.maze.level.exits))),
            len(fit.cells),
            fit.trail.kind != "marks",
            -len(fit.remarks),
            fit.right,
            not fit.trail.is_second_best,
            fit.trail.kind == "container",
            len(fit.steps),
        )

    best = max(fits, key=rank, default=None)
    direct = max((fit for fit in fits if fit.trail.kind != "marks"), key=rank, default=None)
    if best and direct and direct.is_wrong and best.trail.kind == "marks":
        wrong = direct.steps[direct.right]
        if wrong.push and wrong.cell in direct.cells and len(direct.cells) > 1:
            return direct
    if best and best.trail.kind == "calls":  # the recursion may be right, while the stack that it keeps is not
        stacks = (fit for fit in fits if STACK_NAME.search(fit.trail.name) and fit.is_wrong and not fit.has_pops)
        return next((fit for fit in stacks if fit.steps[fit.right].cell in best.cells), best)
    return best
