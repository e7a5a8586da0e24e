"""Works out the search from a record alone. The judge is not asked until that is done.

trails     offers each container, recursive function and grid of marks as a series of pushes and pops
indexing   keeps the trails at whose cells the program looks something up, and says how it indexes it
grids      finds the maze among what is looked up
exits      finds the exit in the program's own tests
searches   lays the steps on the level
"""

import re
from collections.abc import Generator
from dataclasses import dataclass
from itertools import pairwise

from game.follow.grids import Grid, grid_that_is_read, grid_that_is_walked
from game.follow.indexing import FAR, LookIndex, Tie, tie
from game.follow.mazes import Clues
from game.follow.record import ProgramRecord
from game.follow.searches import FoundSearch, NoEvidence, search_of
from game.follow.trails.finding import find_trails
from game.follow.trails.trail import FOREVER, Trail, is_frontier_run
from game.text import _

__all__ = ["Clues", "Finding", "infer"]

MOST_TRAILS = 60
MOST_CONTAINERS = 16  # whose lookups are compared with each trail
STACK_NAME = re.compile(r"stack|pila|stk", re.IGNORECASE)


@dataclass
class Finding:
    search: FoundSearch | None = None
    why_not: str = ""  # empty if no search was seen at all
    other_grid: str = ""  # the name of a maze that the program searches in place of the given one

    @property
    def has_steps(self) -> bool:
        return bool(self.search)

    @property
    def worth(self) -> tuple[bool, int]:
        """How well the program has taken its input."""
        search = self.search
        return (bool(search.board.grid.table), search.board.grid.trail.reach) if search else (False, 0)

    @property
    def is_conclusive(self) -> bool:
        return self.worth >= (True, 2) or bool(self.search and self.search.reaches_exit)


def infer(record: ProgramRecord, clues: Clues, has_ended: bool) -> Generator[None, None, Finding]:
    """`has_ended` is false for a program that crashed, was stopped, or is still running."""
    trails = []
    for trail in find_trails(record):
        trails += [trail] if trail and not _is_a_scan(trail) else []
        yield
    trails.sort(key=lambda trail: (-trail.reach, -trail.coherence))
    busiest = sorted(record.lookups.values(), key=lambda lookups: -len(lookups.looks))[:MOST_CONTAINERS]
    indexes = [LookIndex(lookups) for lookups in busiest]
    tied: list[tuple[Trail, list[Tie]]] = []
    grids: list[Grid] = []
    for trail in trails[:MOST_TRAILS]:
        if ties := [found for index in indexes if (found := tie(trail, index))]:
            tied.append((trail, ties))
            grids += filter(None, [grid_that_is_read(record, trail, ties)])
        yield
    if not any(2 * grid.trail.reach > tied[0][0].reach or grid.distance < 2 for grid in grids):
        walked = (grid_that_is_walked(record, trail, clues) for trail, _ties in tied)
        grids = [grid for grid in walked if grid] or grids
    try:
        if not grids:
            if tied and tied[0][0].reach > 4 and tied[0][0].coherence > 0.9:
                message = _(
                    "cannot follow the search: cells go through {name}, but Clew found no grid of walls that it reads",
                    name=tied[0][0].name,
                )
                raise NoEvidence(message)
            return Finding()
        grids = _without_chance_fits(_first_search(_without_chance_fits(grids)))
        grid = _driver(grids)
        search = search_of(record, grid, grids, indexes, clues, has_ended)
    except NoEvidence as reason:
        return Finding(why_not=str(reason))
    if clues.is_given and not search.board.known:
        message = _("the program searches {name}, which is another maze than LEVEL; leave LEVEL out", name=grid.name)
        return Finding(why_not=message, other_grid=grid.name)
    return Finding(search)


def _is_a_scan(trail: Trail) -> bool:
    """Cells that come row by row are a grid being filled, copied or printed."""
    cells = [step.cell for step in trail.pushes]
    wraps = sum(one[1] - other[1] > 1 for one, other in pairwise(cells))
    is_in_order = all(one < other for one, other in pairwise(cells))
    return is_in_order and wraps > 1 and (trail.kind == "marks" or not trail.has_pops)


def _first_search(grids: list[Grid]) -> list[Grid]:
    """A trail that begins after another has crossed the maze is the route being put together, or a second search."""
    longest = max(grid.trail.reach for grid in grids)
    long = [grid for grid in grids if 2 * grid.trail.reach > longest]
    solid = [grid.trail for grid in long if grid.trail.coherence > 0.9]
    crossed = min((trail.pushes[min(len(trail.pushes) - 1, 12)].time for trail in solid), default=None)
    return [grid for grid in long if crossed is None or grid.trail.steps[0].time < crossed] or long


def _without_chance_fits(grids: list[Grid]) -> list[Grid]:
    """Small numbers fit a maze by chance. Trails of the same time must agree with the one that the reads follow best."""
    best = max(grids, key=lambda grid: grid.trail.reach * grid.trail.coherence**2 / (1 + grid.distance))

    def is_apart(trail: Trail) -> bool:
        return trail.steps[-1].time < best.trail.steps[0].time or trail.steps[0].time > best.trail.steps[-1].time

    def agrees(grid: Grid) -> bool:
        shared, sizes = len(grid.pushed & best.pushed), (len(grid.pushed), len(best.pushed))
        enough = 0.7 * min(sizes) if grid.distance <= best.distance + 1 else 0.8 * max(sizes)
        return grid.table is best.table and grid.walls == best.walls and shared >= enough

    return [grid for grid in grids if agrees(grid) or (is_apart(grid.trail) and grid.trail.coherence > 0.9)]


def _driver(grids: list[Grid]) -> Grid:
    """The trail that the search takes its next cell from. The others only keep a record of it."""
    end = max(_last_discovery(grid.trail) for grid in grids if grid.trail.coherence >= _best_coherence(grids) - 0.5)

    def lasts(grid: Grid) -> bool:
        trail = grid.trail
        return trail.steps[-1].time >= end or trail.reach < len(grid.pushed)

    def standing(grid: Grid) -> tuple[object, ...]:
        trail = grid.trail
        is_container = trail.kind in ("container", "reordered")
        is_named = is_container and bool(STACK_NAME.search(trail.name))
        takes_entries = is_container and trail.has_pops and trail.coherence > 0.5
        return (
            trail.kind == "calls" and trail.coherence > 0.9,
            takes_entries,
            trail.kind != "marks" and (trail.coherence > 0.9 or is_named),
            not _begins_blank(grid),
            round(trail.coherence, 1),
            len(grid.pushed) if trail.coherence > 0.9 else 0,
            -grid.distance // 2,
            -trail.slack,
            is_frontier_run(trail.steps),
            -trail.steps[0].time,
            len(trail.steps),
        )

    whole = [grid for grid in grids if lasts(grid) and not _lags(grid)] or grids
    slacks = [grid.trail.slack for grid in whole if grid.trail.slack and grid.trail.coherence > 0.9]
    whole = [grid for grid in whole if grid.trail.slack <= 3 + 1.5 * min(slacks, default=FOREVER)]
    grid = max(whole, key=standing)
    trail = grid.trail
    if trail.kind == "calls":
        grid = next((other for other in whole if _is_unpopped_stack(other.trail, trail)), grid)
    elif (trail.kind == "reordered" or not (trail.has_pops or STACK_NAME.search(trail.name))) and trail.coherence < 0.9:
        raise NoEvidence(unknown_order(trail))
    return grid


def _begins_blank(grid: Grid) -> bool:
    """A linked list may have a head node that holds no cell, only zeros."""
    first, second = (grid.trail.pushes[at].cell for at in (0, min(1, len(grid.trail.pushes) - 1)))
    return first == (0, 0) and (grid.value(grid.start) in grid.walls or sum(map(abs, second)) > 2)


def _best_coherence(grids: list[Grid]) -> float:
    return max(grid.trail.coherence for grid in grids)


def _last_discovery(trail: Trail) -> int:
    """When it pushed a new cell for the last time but two."""
    firsts = {step.cell: step.time for step in reversed(trail.pushes)}
    return sorted(firsts.values())[-3:][0]


def _lags(grid: Grid) -> bool:
    """Whether a cell goes in only once the next has been chosen. Such a stack never holds a dead end."""
    trail = grid.trail
    if not grid.tie or trail.kind != "container" or is_frontier_run(trail.steps) or trail.coherence < 0.9:
        return False
    index = grid.tie.index
    chosen = []
    for before, one, other in zip(trail.steps[:80], trail.steps[1:], trail.steps[2:], strict=False):
        if one.push and other.push:
            looks = index.looks[index.at(before.time) : index.at(one.time)]
            chosen.append(len(looks) < FAR and grid.indexing.key(other.cell) in {look.key for look in looks})
    return len(chosen) > 2 and sum(chosen) > 0.7 * len(chosen)


def _is_unpopped_stack(stack: Trail, calls: Trail) -> bool:
    """A recursion may be right while the stack that it keeps for its route is not."""
    is_stack = stack.kind == "container" and bool(STACK_NAME.search(stack.name))
    return is_stack and calls.has_pops and not stack.has_pops and stack.coherence < 1


def unknown_order(trail: Trail) -> str:
    return _(
        "cannot follow the search: its cells show in {name}, but Clew cannot tell when it takes each one up",
        name=trail.name,
    )
