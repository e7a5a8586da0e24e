"""Which of the trails that the program's reads follow is the one that drives its search."""

import re
from collections import deque
from dataclasses import replace
from itertools import pairwise

from game.follow.grids import ProgramGrid
from game.follow.indexing import FAR
from game.follow.searches import NoEvidence
from game.follow.trails.trail import FOREVER, TIME, Trail, is_frontier_run
from game.judge.cells import around
from game.maze.level import Cell
from game.text import _

FEW_CELLS = 8
STACK_NAME = re.compile(r"stack|pila|stk", re.IGNORECASE)


def is_a_scan(trail: Trail) -> bool:
    """Cells that come row by row are a grid being filled, copied or printed."""
    cells = [step.cell for step in trail.pushes]
    wraps = sum(one[1] - other[1] > 1 for one, other in pairwise(cells))
    is_in_order = all(one < other for one, other in pairwise(cells))
    return is_in_order and wraps > 1 and (trail.kind == "marks" or not trail.has_pops)


def is_a_batch(trail: Trail) -> bool:
    """A search begins with its start alone. A list that begins with several cells holds neighbours."""
    return len(trail.pushes) > 1 and trail.pushes[0].time == trail.pushes[1].time and trail.reach <= FEW_CELLS


def of_first_search(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    return _without_chance_fits(_before_crossing(_without_chance_fits(grids)))


def _before_crossing(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A trail that begins after another has crossed the maze is the route being put together, or a second search."""
    longest = max(grid.trail.reach for grid in grids)
    long = [grid for grid in grids if 2 * grid.trail.reach > longest or longest <= 3]
    solid = [grid.trail for grid in long if grid.trail.coherence > 0.9]
    crossed = min((trail.pushes[min(len(trail.pushes) - 1, 12)].time for trail in solid), default=None)
    return [grid for grid in long if crossed is None or grid.trail.steps[0].time < crossed] or long


def _weight(grid: ProgramGrid) -> float:
    """Many cells, each beside the one in hand and read at its step, are strong evidence. So is a start on the `S`."""
    misses_start = "S" in grid.counts and "S" not in map(grid.value, around(grid.start))
    is_on_start = grid.value(grid.start) == "S"
    share = 0.3 if misses_start else 2 if is_on_start else 1
    return share * grid.trail.reach * (0.25 + grid.trail.coherence**2) / (1 + grid.distance)


def _without_chance_fits(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """Small numbers fit a maze by chance. Trails of one time must agree with the one that fits the reads best."""
    best = max(grids, key=_weight)

    def is_apart(trail: Trail) -> bool:
        return trail.steps[-1].time < best.trail.steps[0].time or trail.steps[0].time > best.trail.steps[-1].time

    def agrees(grid: ProgramGrid) -> bool:
        shared, sizes = len(grid.pushed & best.pushed), (len(grid.pushed), len(best.pushed))
        enough = 0.7 * min(sizes) if grid.distance <= best.distance + 1 else 0.8 * max(sizes)
        is_as_good = grid.start == best.start and grid.distance <= best.distance
        return grid.table is best.table and grid.walls == best.walls and (shared >= enough or is_as_good)

    return [grid for grid in grids if agrees(grid) or (is_apart(grid.trail) and grid.trail.coherence > 0.9)]


def driver(grids: list[ProgramGrid]) -> ProgramGrid:
    """The trail that the search takes its next cell from. The others only keep a record of it."""
    end = max(_last_discovery(grid.trail) for grid in grids if grid.trail.coherence >= _best_coherence(grids) - 0.5)

    # A function that calls itself to go back too is a loop, and a container beside it holds the path.
    turns_back = any(
        grid.trail.kind == "container" and grid.trail.has_pops and grid.trail.coherence > 0.9 for grid in grids
    )

    def lasts(grid: ProgramGrid) -> bool:
        trail = grid.trail
        return trail.steps[-1].time >= end or trail.reach < len(grid.pushed)

    def standing(grid: ProgramGrid) -> tuple[object, ...]:
        trail = grid.trail
        is_container = trail.kind in ("container", "reordered")
        is_named = is_container and bool(STACK_NAME.search(trail.name))
        takes_entries = is_container and trail.has_pops and trail.coherence > (0.5 if trail.slack < 10 else 0.9)
        return (
            trail.kind == "calls" and trail.coherence > 0.9 and (trail.has_pops or not turns_back),
            takes_entries,
            trail.kind not in ("marks", "scanned") and (trail.coherence > 0.9 or is_named),
            not _begins_blank(grid),
            round(trail.coherence, 1),
            len(grid.pushed) if trail.coherence > 0.9 else 0,
            -grid.distance // 2,
            -trail.slack,
            is_frontier_run(trail.steps),
            -trail.steps[0].time,
            len(trail.steps),
        )

    whole = [grid for grid in grids if lasts(grid)] or grids
    slacks = [grid.trail.slack for grid in whole if grid.trail.slack and grid.trail.coherence > 0.9]
    whole = [grid for grid in whole if grid.trail.slack <= 3 + 1.5 * min(slacks, default=FOREVER)]
    grid = max(whole, key=standing)
    trail = grid.trail
    if _lags(grid):
        marks = [other for other in whole if other.trail.kind == "marks" and other.indexing == grid.indexing]
        best = max((other for other in marks if other.trail.name != trail.name), key=standing, default=None)
        if not best:
            raise NoEvidence(unknown_order(trail))
        return _with_top(grid, best.trail)
    if trail.kind == "calls":
        grid = next((other for other in whole if _is_unpopped_stack(other.trail, trail)), grid)
    elif (trail.kind == "reordered" or not (trail.has_pops or STACK_NAME.search(trail.name))) and trail.coherence < 0.9:
        raise NoEvidence(unknown_order(trail))
    return grid


def _begins_blank(grid: ProgramGrid) -> bool:
    """A linked list may have a head node that holds no cell, only zeros."""
    first, second = (grid.trail.pushes[at].cell for at in (0, min(1, len(grid.trail.pushes) - 1)))
    return first == (0, 0) and (grid.value(grid.start) in grid.walls or sum(map(abs, second)) > 2)


def _best_coherence(grids: list[ProgramGrid]) -> float:
    return max(grid.trail.coherence for grid in grids)


def _last_discovery(trail: Trail) -> int:
    """When it pushed a new cell for the last time but two."""
    firsts = {step.cell: step.time for step in reversed(trail.pushes)}
    return sorted(firsts.values())[-3:][0]


def _lags(grid: ProgramGrid) -> bool:
    """Whether a cell goes in only once the next has been chosen. Such a stack never holds a dead end."""
    trail = grid.trail
    if not grid.tie or trail.kind != "container" or is_frontier_run(trail.steps) or trail.coherence < 0.9:
        return False
    index = grid.tie.index
    chosen, pushed = [], set[Cell]()
    for before, one, other in zip(trail.steps[:80], trail.steps[1:], trail.steps[2:], strict=False):
        pushed |= {before.cell, one.cell}
        if one.push and other.push and other.cell not in pushed:
            looks = index.looks[index.at(before.time) : index.at(one.time)]
            chosen.append(len(looks) < FAR and grid.indexing.key(other.cell) in {look.key for look in looks})
    return len(chosen) > 2 and sum(chosen) > 0.7 * len(chosen)


def _with_top(lagging: ProgramGrid, marks: Trail) -> ProgramGrid:
    """The path is what such a stack holds, and then the cell that was marked last."""
    assert lagging.tie
    trail, index = lagging.trail, lagging.tie.index
    start = trail.steps[0]
    steps, path, held = [min(start, marks.steps[0], key=TIME)._replace(cell=start.cell)], [start.cell], list[Cell]()
    waiting = deque(trail.steps)
    for mark in marks.pushes[marks.pushes[0].cell == start.cell :]:
        next_look = next((look.time for look in index.looks[index.at(mark.time) :][:1]), FOREVER)
        while waiting and waiting[0].time < (next_look if waiting[0].push else mark.time):
            step = waiting.popleft()
            held[len(held) - (not step.push) :] = [step.cell] * step.push
            if len(path) > len(held) + 1:
                steps.append(step._replace(cell=path.pop()))
        while len(path) > max(len(held), 1):
            steps.append(mark._replace(push=False, cell=path.pop()))
        steps.append(mark)
        path.append(mark.cell)
    if len(waiting) >= len(held) and not any(step.push for step in waiting):
        steps += [trail.steps[-1]._replace(push=False, cell=cell) for cell in reversed(path)]
    return replace(lagging, trail=replace(trail, steps=steps))


def _is_unpopped_stack(stack: Trail, calls: Trail) -> bool:
    """A recursion may be right while the stack that it keeps for its route is not."""
    is_stack = stack.kind == "container" and bool(STACK_NAME.search(stack.name))
    return is_stack and calls.has_pops and not stack.has_pops and stack.coherence < 1


def unknown_order(trail: Trail) -> str:
    return _(
        "cannot follow the search: its cells show in {name}, but Clew cannot tell when it takes each one up",
        name=trail.name,
    )
