"""Which of the trails that the program's reads follow is the one that drives its search."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from game.follow.doubts import NoEvidence, long_moves, slides, unconfirmed, unknown_order
from game.follow.grids import ProgramGrid
from game.follow.hands import MOST_SLACK, explained, fits_the_reads, reads_of_search
from game.follow.indexing import FAR, Tie
from game.follow.trails.trail import FOREVER, TIME, Trail, connected, in_hand, is_frontier_run
from game.judge.cells import around, is_beside, shares_a_side
from game.maze.level import Cell
from game.text import _

FEW_CELLS = 8
SHORTEST_SEARCH = 5  # cells
STACK_NAME = re.compile(r"stack|pila|stk", re.IGNORECASE)


def is_a_scan(trail: Trail) -> bool:
    """Cells that come row by row are a grid being filled, copied or printed."""
    cells = [step.cell for step in trail.pushes]
    in_order = list(takewhile(lambda pair: pair[0] < pair[1], pairwise(cells)))
    wraps = sum(one[1] - other[1] > 1 for one, other in in_order)
    if len(in_order) == len(cells) - 1:
        return wraps > 1 and (trail.kind == "marks" or not trail.has_pops)
    along = sum(one[0] == other[0] for one, other in in_order)  # A cell that keeps its value is not seen.
    return trail.kind == "marks" and wraps > 2 and along > 0.8 * len(in_order)  # It is filled, and marked later.


def is_a_batch(trail: Trail) -> bool:
    """A search begins with its start alone. A list that begins with several cells holds neighbours."""
    return len(trail.pushes) > 1 and trail.pushes[0].time == trail.pushes[1].time and trail.reach <= FEW_CELLS


def of_first_search(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    return _without_chance_fits(_before_crossing(_without_chance_fits(grids)))


def _before_crossing(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A trail that begins after another has crossed the maze is the route being put together, or a second search."""
    longest = max(grids, key=lambda grid: grid.trail.reach)
    reach = longest.trail.reach
    long = [
        grid
        for grid in grids
        if 2 * grid.trail.reach > reach or reach <= 3 or _is_a_whole_search(grid) or _searches_first(grid, longest)
    ]
    solid = [grid.trail for grid in long if grid.trail.coherence > 0.9]
    crossed = min((trail.pushes[min(len(trail.pushes) - 1, 12)].time for trail in solid), default=None)
    return [grid for grid in long if crossed is None or grid.trail.steps[0].time < crossed] or long


def _is_a_whole_search(grid: ProgramGrid) -> bool:
    """A program may search a small maze first and a large one next."""
    trail = grid.trail
    return trail.kind != "marks" and trail.coherence == 1 and trail.reach > FEW_CELLS and grid.distance < 1


def is_a_search_before(trail: Trail, later: Trail) -> bool:
    """Whether it goes from cell to cell like a search, and is over before the other trail begins."""
    is_like_one = trail.kind == "calls" or (trail.kind != "marks" and trail.has_pops)
    is_over = trail.steps[-1].time < later.steps[0].time
    return is_like_one and is_over and trail.coherence == 1 and trail.reach >= SHORTEST_SEARCH


def spreads_before(trail: Trail, ties: list[Tie], later: Trail) -> bool:
    """Whether a grid is read at each of many cells that hang together, in whatever order, before the other trail."""
    is_read = any(tie.distance < 2 and not tie.index.is_flat for tie in ties)
    return is_read and trail.reach > FEW_CELLS and trail.steps[-1].time < later.steps[0].time


def is_frontier_behind(trail: Trail, marks: Trail) -> bool:
    """Whether the marks are made as a frontier is worked through. Pops that are worked out from them are then false."""
    is_frontier = trail.kind == "container" and is_frontier_run(trail.steps) and trail.coherence == 1
    is_during = trail.steps[0].time < marks.pushes[-1].time and marks.pushes[0].time < trail.steps[-1].time
    is_as_long = trail.reach >= max(SHORTEST_SEARCH, 0.8 * marks.reach)
    return marks.kind == "marks" and is_frontier and is_during and is_as_long and trail.slack <= MOST_SLACK


def _searches_first(grid: ProgramGrid, later: ProgramGrid) -> bool:
    """A program may search one maze twice, and the first search may be much the shorter."""
    is_same_maze = (grid.name, grid.indexing, grid.walls) == (later.name, later.indexing, later.walls)
    return is_same_maze and is_a_search_before(grid.trail, later.trail) and grid.distance <= later.distance + 1


def _weight(grid: ProgramGrid) -> float:
    """Many cells, each beside the one in hand and read at its step, are strong evidence. So is a start on the `S`."""
    misses_start = "S" in grid.counts and "S" not in map(grid.value, around(grid.start))
    is_on_start = grid.value(grid.start) == "S"
    share = 0.3 if misses_start else 2 if is_on_start else 1
    if grid.trail.width and not all(shares_a_side(cell, step.cell) for cell, step in grid.trail.moves):
        share *= 0.9  # A width that is off by one makes each move down a diagonal.
    return share * grid.trail.reach * (0.25 + grid.trail.coherence**2) / (1 + grid.distance)


def _without_chance_fits(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """Small numbers fit a maze by chance. Trails of one time must agree with the one that fits the reads best."""
    best = max(grids, key=_weight)

    def is_apart(trail: Trail) -> bool:
        return trail.steps[-1].time < best.trail.steps[0].time or trail.steps[0].time > best.trail.steps[-1].time

    def agrees(grid: ProgramGrid) -> bool:
        shared, sizes = len(grid.pushed & best.pushed), (len(grid.pushed), len(best.pushed))
        enough = 0.7 * min(sizes) if grid.distance <= best.distance + 1 else 0.8 * max(sizes)
        is_fuller = grid.trail.coherence == 1 > best.trail.coherence and best.pushed <= grid.pushed
        is_as_good = grid.start == best.start and (grid.distance <= best.distance or is_fuller)
        is_as_good = is_as_good or _feeds(grid.trail, best.trail)
        return grid.table is best.table and grid.walls == best.walls and (shared >= enough or is_as_good)

    return [grid for grid in grids if agrees(grid) or (is_apart(grid.trail) and grid.trail.coherence > 0.9)]


def driver(grids: list[ProgramGrid]) -> ProgramGrid:
    """The trail that the search takes its next cell from. Each rule in turn leaves out rivals, but never all."""
    if not any(grid.trail.coherence > 0.9 and grid.trail.reach >= SHORTEST_SEARCH for grid in grids):
        for grid in grids:
            if slides(grid.trail):
                raise NoEvidence(long_moves(grid.trail))
    rivals = grids
    for rule in RULES:
        rivals = rule(rivals) or rivals
    grid = _agreed(rivals)
    trail = grid.trail
    if _is_a_walk(trail):
        message = _(
            "cannot follow the search: it walks back over its own cells, and {name!r} lists every move with no pop",
            name=trail.name,
        )
        raise NoEvidence(message)
    marks = [_turned_like(other, grid) for other in grids if other.trail.kind == "marks"]
    marks = [other for other in marks if other.indexing == grid.indexing and other.trail.name != trail.name]
    if _lags(grid) or any(_misses_dead_ends(grid, other) for other in marks):
        if not marks:
            raise NoEvidence(unknown_order(trail))
        return _with_top(grid, _nearest_the_reads(marks)[0].trail)
    if not fits_the_reads(grid):
        raise NoEvidence(unconfirmed(trail))
    if trail.kind == "calls":
        return next((other for other in grids if _is_unpopped_stack(other.trail, trail)), grid)
    if (trail.kind == "reordered" or not (trail.has_pops or STACK_NAME.search(trail.name))) and trail.coherence < 0.9:
        raise NoEvidence(unconfirmed(trail) if trail.kind == "marks" else unknown_order(trail))
    return grid


def _turned_like(marks: ProgramGrid, grid: ProgramGrid) -> ProgramGrid:
    """A stack may hold the column first, while marks always come row first."""
    if marks.indexing.is_swapped == grid.indexing.is_swapped or marks.indexing.width:
        return marks
    steps = [step._replace(cell=(step.cell[1], step.cell[0])) for step in marks.trail.steps]
    indexing = marks.indexing._replace(is_swapped=grid.indexing.is_swapped)
    return replace(marks, trail=replace(marks.trail, steps=steps), indexing=indexing)


def _best(grids: list[ProgramGrid], score: Callable[[ProgramGrid], float]) -> list[ProgramGrid]:
    scores = [*map(score, grids)]
    return [grid for grid, own in zip(grids, scores, strict=True) if own == max(scores)]


def _not_walking_pointers(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A pointer that goes back to the head of a linked list seems to gain a whole path of old cells at once."""

    def goes_back(trail: Trail) -> bool:
        return any(
            one.time == other.time and one.cell == trail.pushes[0].cell and shares_a_side(one.cell, other.cell)
            for one, other in pairwise(trail.pushes[1:])
        )

    return [grid for grid in grids if not goes_back(grid.trail)]


def _seen_to_lead(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """Recorded pops come before those worked out from marks. A list that only logs the cells leads nothing."""

    def leads(trail: Trail) -> bool:
        if trail.kind in ("marks", "scanned"):
            return False
        return trail.coherence > (0.5 if trail.has_pops and trail.kind != "calls" and trail.slack < 10 else 0.9)

    named = [grid for grid in grids if grid.trail.kind == "container" and STACK_NAME.search(grid.trail.name)]
    return [grid for grid in grids if leads(grid.trail)] or named


def _recursions(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """Calls drive the search, and a stack beside them keeps the route. But a function that never returns is a loop."""
    is_popped = any(grid.trail.has_pops for grid in grids)
    calls = [grid for grid in grids if grid.trail.kind == "calls" and (grid.trail.has_pops or not is_popped)]
    return calls or [grid for grid in grids if grid.trail.kind != "calls"]


def _not_headed(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A linked list may have a head node that holds no cell, only zeros."""

    def is_blank(grid: ProgramGrid) -> bool:
        first, second = (grid.trail.pushes[at].cell for at in (0, min(1, len(grid.trail.pushes) - 1)))
        return first == (0, 0) and (grid.value(grid.start) in grid.walls or sum(map(abs, second)) > 2)

    return [grid for grid in grids if not is_blank(grid)]


def _not_logs(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A list of every cell that was in hand fits the reads as well as the stack does."""
    popped = max((grid.trail.reach for grid in grids if grid.trail.has_pops and grid.trail.coherence == 1), default=0)
    return [grid for grid in grids if grid.trail.reach > popped or not _is_a_walk(grid.trail)]


def _feeds(frontier: Trail, other: Trail) -> bool:
    """Whether the other container gets each of its cells just after this larger frontier has given it up."""
    is_sound = frontier.coherence == 1 and frontier.slack <= MOST_SLACK and is_frontier_run(frontier.steps)
    is_smaller = other.kind == "container" and SHORTEST_SEARCH <= other.reach < frontier.reach
    if not (is_sound and is_smaller) or frontier.name == other.name:
        return False
    times, cells = [step.time for step in frontier.steps], [None, *in_hand(frontier.steps)]
    return all(cells[bisect_left(times, step.time)] == step.cell for step in other.pushes)


def _not_visited_lists(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A frontier that takes walls too is read late, so the visited list that it feeds fits the reads better."""
    frontiers = {grid.trail.name for grid in grids if any(_feeds(grid.trail, other.trail) for other in grids)}
    return [grid for grid in grids if grid.trail.name in frontiers]


def _nearest_the_reads(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """The main rule: the driver's cell in hand accounts for the most reads of the maze, and for the most new cells."""
    if len(grids) == 1:
        return grids
    tie = min(grids, key=lambda grid: grid.distance).tie
    begin, end = min(grid.trail.steps[0].time for grid in grids), max(grid.trail.pushes[-1].time for grid in grids)
    reads = reads_of_search(tie, begin, end) if tie else []

    def support(grid: ProgramGrid) -> int:
        reached = {step.cell for cell, step in grid.trail.moves if step.cell != cell and is_beside(cell, step.cell)}
        return len(reached) + (explained(grid, reads, tie) if tie else 0)

    return _best(grids, support)


def _with_own_index(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """Many numbers may keep pace with an array. Its index is the one that moves as the entry is written.

    A short trail may be prompter by chance, so it does not rule out a sound one that gets further.
    """
    least = min(
        (grid.trail.slack for grid in grids if grid.trail.slack and grid.trail.coherence > 0.9), default=FOREVER
    )
    most = 3 + 1.5 * least
    reach = max((grid.trail.reach for grid in grids if 0 < grid.trail.slack <= most), default=0)

    def gets_further(trail: Trail) -> bool:
        return trail.reach > reach and trail.coherence == 1 and trail.has_pops and trail.slack <= MOST_SLACK

    return [grid for grid in grids if grid.trail.slack <= most or gets_further(grid.trail)]


def _read_soonest(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """A cost may grow just as a row does. The fields that hold the cell are those at which the maze is read."""
    return _best(grids, lambda grid: -grid.distance)


def _first_taken_from(grids: list[ProgramGrid]) -> list[ProgramGrid]:
    """The cell in hand comes out of the driver. Another container loses that cell later, or only gains it."""

    def first_pop(grid: ProgramGrid) -> int:
        return next((step.time for step in grid.trail.steps if grid.trail.has_pops and not step.push), FOREVER)

    first = min(grids, key=first_pop)
    return [grid for grid in grids if grid.trail.name == first.trail.name and first.trail.has_pops]


RULES = (
    _with_own_index,
    _not_walking_pointers,
    _seen_to_lead,
    _recursions,
    _not_headed,
    _not_logs,
    _not_visited_lists,
    _nearest_the_reads,
    _read_soonest,
    _first_taken_from,
)


def _agreed(grids: list[ProgramGrid]) -> ProgramGrid:
    """The longest of the trails that are left, if the others show the same steps."""

    def shown(grid: ProgramGrid) -> list[tuple[bool, Cell]]:
        return [(step.push, grid.indexing.cell(step.cell)) for step in grid.trail.steps if not step.is_tried_only]

    longest = max(grids, key=lambda grid: (len(grid.trail.steps), -grid.trail.steps[0].time))
    whole = shown(longest)
    if any(steps != whole[: len(steps)] for steps in map(shown, grids)):
        message = _(
            "cannot follow the search: the run fits several readings of {name!r}, with different steps",
            name=longest.trail.name,
        )
        raise NoEvidence(message)
    return longest


def _is_a_walk(trail: Trail) -> bool:
    """A wall follower steps back out of a dead end and finds new cells. A search that fails to mark never does."""
    cells = [step.cell for step in connected(trail.pushes, 0) if step.cell != trail.pushes[0].cell]
    up_to_last_new = cells[: cells.index([*dict.fromkeys(cells)][-1]) + 1] if cells else []
    return not trail.has_pops and trail.coherence == 1 and len(set(up_to_last_new)) < len(up_to_last_new)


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


def _misses_dead_ends(grid: ProgramGrid, marks: ProgramGrid) -> bool:
    """Whether the search marks floor that its stack never gets. Such a stack holds the path without its last cell."""
    trail = grid.trail
    is_path = trail.kind == "container" and trail.coherence == 1 and not is_frontier_run(trail.steps)
    if not (is_path and grid.tie and trail.has_pops and marks.trail.coherence > 0.9):
        return False
    during = (step for step in marks.trail.pushes[1:] if trail.steps[0].time < step.time < trail.pushes[-1].time)
    missed = {grid.indexing.cell(step.cell) for step in during} - grid.pushed
    return grid.pushed <= marks.pushed | {grid.start} and any(grid.value(cell) in grid.floors for cell in missed)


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
        below = _below(held, mark.cell)
        while len(path) > max(len(below), 1):
            steps.append(mark._replace(push=False, cell=path.pop()))
        if below and below[-1] != path[-1]:  # The stack and the marks tell different stories.
            raise NoEvidence(unknown_order(trail))
        steps.append(mark)
        path.append(mark.cell)
    if len(waiting) >= len(held) and not any(step.push for step in waiting):
        steps += [trail.steps[-1]._replace(push=False, cell=cell) for cell in reversed(path)]
    return replace(lagging, trail=replace(trail, steps=steps))


def _below(held: list[Cell], cell: Cell) -> list[Cell]:
    """The path that leads to a cell, which may itself be pushed just before it is marked."""
    return held[:-1] if held[-1:] == [cell] else held


def _is_unpopped_stack(stack: Trail, calls: Trail) -> bool:
    """A recursion may be right while the stack that it keeps for its route is not."""
    is_stack = stack.kind == "container" and bool(STACK_NAME.search(stack.name))
    return is_stack and calls.has_pops and not stack.has_pops and stack.coherence < 1
