"""Checks a verdict against the record before it is given. A run is called wrong only for what the record confirms."""

from itertools import accumulate

from game.follow.doubts import long_moves, unconfirmed
from game.follow.hands import is_backed, is_confirmed
from game.follow.inference import Finding
from game.follow.record import ProgramRecord
from game.follow.searches import FROM_ONE, NO_EXIT, OWN_START, TWO_MOVES, X_FIRST, FoundSearch
from game.follow.trails.trail import FOREVER, TrailStep, in_hand, is_frontier_run
from game.judge.cells import is_beside, shares_a_side
from game.judge.verdict import Verdict
from game.maze.level import Cell
from game.maze.tiles import WALL
from game.text import _

MOST_STARTS = 4  # More cells with the start's mark show a grid that is being filled in.
SHALLOWEST_LIMIT = 3
FARTHEST_SLIP = 2  # A mistyped direction goes no further.


def doubt_about(verdict: Verdict, offending: TrailStep | None, finding: Finding, record: ProgramRecord) -> str:
    """The reason not to give the verdict. It is empty if there is none."""
    assert finding.search
    search, grid = finding.search, finding.search.board.grid
    has_start_signs = 1 < grid.counts[grid.value(grid.start) or ""] <= MOST_STARTS
    if (verdict.grade == "wrong" or has_start_signs) and _has_other_starts(search, record):
        return _("cannot follow the search: it begins at several cells at once, and Clew follows only one start")
    if _is_too_short_to_tell(search, record) or _are_marks_in_a_line(search):
        return unconfirmed(grid.trail)
    if verdict.grade != "wrong":
        return ""
    if not is_confirmed(grid) or (offending and not is_backed(grid, offending.time)):
        return unconfirmed(grid.trail)
    if search.doubts_exit:
        return _(NO_EXIT)
    if _only_jumps(search):
        return long_moves(grid.trail)
    if offending and (_stops_at_a_depth(search, offending) or (not verdict.bug and _passes_over(search, offending))):
        return _(
            "cannot judge the search: it goes no further from some cells in {name}, as if it had a limit, and Clew "
            "judges only searches without one",
            name=grid.trail.name,
        )
    is_unexplained = not (verdict.bug or verdict.is_past_exit)
    if offending and is_unexplained and _rests_on_assumptions(search, offending, finding.passed_over):
        return _(
            "cannot judge the search: the step on line {line} does not fit the maze as Clew reads it, and fits no "
            "known bug, so Clew may have misread the program",
            line=offending.place.moment.line,
        )
    return ""


def _are_marks_in_a_line(search: FoundSearch) -> bool:
    """Along one straight corridor, a stack and a queue leave the same marks, so the pops cannot be worked out."""
    grid = search.board.grid
    return grid.trail.kind == "marks" and any(len({cell[axis] for cell in grid.pushed}) == 1 for axis in (0, 1))


def _is_too_short_to_tell(search: FoundSearch, record: ProgramRecord) -> bool:
    """Two cells fit any variable by chance, so they cannot show that it drives the search, and not a recursion."""
    grid = search.board.grid
    is_short = grid.trail.kind != "calls" and len(grid.pushed) <= 2
    return is_short and any(call.caller.call and call.caller.call.function == call.function for call in record.calls)


def _rests_on_assumptions(search: FoundSearch, offending: TrailStep, passed_over: str) -> bool:
    """A named bug confirms a reading. Without one, a mistake is as likely to lie in what Clew added or left out."""
    return bool(passed_over or set(search.remarks) - {FROM_ONE, X_FIRST} - _beside_the_point(search, offending))


def _beside_the_point(search: FoundSearch, offending: TrailStep) -> set[str]:
    """The remarks that cannot be why a path is left too soon.

    Fewer moves only ask for fewer pushes, and an exit beside the path is missed wherever the path began.
    """
    if offending.push or is_frontier_run(search.steps):
        return set()
    misses_exit = not search.reaches_exit and any(shares_a_side(offending.cell, cell) for cell in search.level.exits)
    return {TWO_MOVES, OWN_START} if misses_exit else {TWO_MOVES}


def _has_other_starts(search: FoundSearch, record: ProgramRecord) -> bool:
    """Whether a far cell goes into the container, or gets the start's mark, before the search makes a move."""
    grid, level = search.board.grid, search.level
    first, *later = search.steps
    if grid.trail.kind in ("calls", "marks") or not later:
        return False
    # A pop at the very time of the first push was worked out, and is no move of the program's.
    second = next((step for step in later if step.push or step.time > first.time), later[0])
    if second.push and not is_beside(first.cell, second.cell) and (second is later[0] or second.time > first.time):
        is_far = max(abs(one - other) for one, other in zip(first.cell, second.cell, strict=True)) > FARTHEST_SLIP
        return is_far or second.place.moment.line == first.place.moment.line
    known = {first.cell, *level.exits}
    for writes in record.writes.values():
        marks = {write.key: write.value for write in writes if write.time < later[0].time}
        alike = [(key[0], key[1]) for key, value in marks.items() if value == marks.get(grid.start)]
        others = {cell for cell in map(search.board.from_grid, alike) if not is_beside(cell, first.cell)} - known
        if len(alike) <= MOST_STARTS and any(cell in level and level.tile(cell) != WALL for cell in others):
            return True
    return False


def _moves(steps: list[TrailStep]) -> set[Cell]:
    pairs = zip(in_hand(steps), steps[1:], strict=False)
    return {(step.cell[0] - cell[0], step.cell[1] - cell[1]) for cell, step in pairs if cell and step.push}


def _only_jumps(search: FoundSearch) -> bool:
    """A slip spoils one direction. Several jumps and no plain move, like a knight's, are the program's own moves."""
    moves = _moves(search.steps)
    return len(moves) > 1 and not any(is_beside(move, (0, 0)) for move in moves)


def _looks_round(search: FoundSearch, at: int) -> bool:
    """Whether the program reads a neighbour of a step's cell before it makes the next step."""
    board, step, tie = search.board, search.steps[at], search.board.grid.tie
    if not tie:
        return False
    end = search.steps[at + 1].time if at + 1 < len(search.steps) else FOREVER
    looks = tie.index.looks[tie.index.at(step.time) : tie.index.at(end)]
    return any(shares_a_side(board.from_grid(tie.indexing.looked_at(look)), step.cell) for look in looks)


def _stops_at_a_depth(search: FoundSearch, offending: TrailStep) -> bool:
    """Whether the pop is at a path's greatest depth, where the program never looks round or its calls all give up."""
    steps = search.steps
    if offending.push or offending not in steps or is_frontier_run(steps):
        return False
    depths = [*accumulate(1 if step.push else -1 for step in steps)]
    deepest = max(depths)
    tips = [at for at, depth in enumerate(depths) if depth == deepest]
    if deepest < SHALLOWEST_LIMIT or steps.index(offending) - 1 not in tips:
        return False
    return not any(_looks_round(search, at) for at in tips) or _turns_back_every_call(search, depths, tips)


def _turns_back_every_call(search: FoundSearch, depths: list[int], tips: list[int]) -> bool:
    """Whether an argument counts the depth, and the deepest calls were turned back in a direction that works above."""
    steps, board = search.steps, search.board
    pushes = zip(steps, depths, strict=True)
    arguments = [(step.place.call.numbers, depth) for step, depth in pushes if step.push and step.place.call]
    counts_depth = any(
        all(numbers[at : at + 1] == (first + sign * (depth - 1),) for numbers, depth in arguments)
        for at, first in enumerate(arguments[0][0] if arguments else ())
        for sign in (1, -1)
        if at >= 2 and isinstance(first, int)  # The first two are the cell.
    )
    tip, pushed = steps[tips[0]], {step.cell for step in steps}
    tried = (step for step in board.grid.trail.steps if step.is_tried_only and step.time > tip.time)
    cells = {board.cell(step.cell) for step in tried if step.time < steps[tips[0] + 1].time} - pushed
    ways = {(row - tip.cell[0], col - tip.cell[1]) for row, col in cells if search.level.tile((row, col)) != WALL}
    return counts_depth and bool(ways & _moves(steps))


def _passes_over(search: FoundSearch, offending: TrailStep) -> bool:
    """Whether a frontier search that is well under way takes a cell out and does not look round it at all."""
    steps = search.steps
    if offending.push or offending not in steps or not is_frontier_run(steps):
        return False
    at = steps.index(offending)
    is_under_way = sum(not step.push for step in steps[:at]) >= SHALLOWEST_LIMIT
    return is_under_way and any(not (steps[each].push or _looks_round(search, each)) for each in (at - 1, at))
