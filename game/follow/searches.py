"""A trail laid on its level, with its start, its exit and its moves."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product, takewhile

from game.follow.comparisons import ExitTest
from game.follow.doubts import NoEvidence, unconfirmed
from game.follow.exits import ExitTests
from game.follow.grids import GridLevel, ProgramGrid, board_of
from game.follow.indexing import LookIndex, Tie, tie
from game.follow.mazes import Clues, ProgramMaze
from game.follow.record import ProgramRecord, SourcePlace
from game.follow.trails.trail import FOREVER, TIME, TrailStep, in_hand, is_frontier_run, leaves_by
from game.formats.code.program import ProgramText
from game.formats.ends import apply_options
from game.formats.source import Options
from game.judge.cells import around, is_beside, shares_a_side
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import N_, NQ_, _

ADDED_START = NQ_("the program does not push its start, so Clew adds that step")
ADDED_EXIT = NQ_("the program stops beside the exit, so Clew adds the push of the exit")
GOES_ON = N_("the program goes on after it reaches the exit; that part is not shown")
OWN_START = N_("the start is where the program starts")
WALLED_EXIT = N_("the exit that the program looks for is a wall")
ENTERS_A_WALL = N_(
    "the program goes into its exit, ({row}, {col}), though that cell is a wall in its maze; "
    "open the cell, or give --exit {row},{col}"
)
DISCARDS = NQ_("walls that the program pushes and then throws away are not shown")
DIAGONAL = N_("the program moves diagonally too")
UNSURE_DIAGONAL = N_(
    "the program moves diagonally, but the run is too short to show whether it means to; give --moves 8 or --moves 4"
)
OWN_MOVES = N_("the program has a set of moves of its own, with one diagonal; give --moves 8 or --moves 4")
TWO_MOVES = N_("the program tries only down and right, so the maze is taken to allow only those; --moves 4 allows all")
FROM_ONE = N_("the program counts rows and columns from 1, and Clew shows them from 0")
X_FIRST = N_("the program gives the column before the row, and Clew shows the row first")
NO_EXIT = N_("the search was followed, but Clew cannot tell where its exit is; give it with --exit ROW,COL")


@dataclass
class FoundSearch:
    board: GridLevel
    steps: list[TrailStep]  # in the level's cells
    level: Level
    exit_test: ExitTest | None
    rest: list[TrailStep] = field(default_factory=list)  # the steps after the exit
    remarks: list[str] = field(default_factory=list)  # what was added, left out or assumed
    is_flood: bool = False  # it searches everywhere, and only then asks about its exit
    doubts_exit: bool = False  # the test that was taken for the exit's came out true away from the search

    @property
    def reaches_exit(self) -> bool:
        exits = set(self.level.exits)
        return any(step.cell in exits for step in self.steps)

    @property
    def lacks_exit(self) -> bool:
        return not self.level.exits and WALLED_EXIT not in self.remarks


def search_of(
    record: ProgramRecord,
    grid: ProgramGrid,
    others: list[ProgramGrid],
    indexes: list[LookIndex],
    clues: Clues,
    has_ended: bool,
) -> FoundSearch:
    tests = ExitTests(record, grid, clues.source)
    found = tests.found()
    board = board_of(record, grid, clues, [cell for test in found for cell in test.cells])
    if not board:
        raise NoEvidence(
            _("cannot follow the search: Clew cannot tell which part of {name} is the maze", name=grid.name)
        )
    steps = [step._replace(cell=board.cell(step.cell)) for step in grid.trail.steps]
    search = FoundSearch(board, steps, board.level, found[0] if len(found) == 1 else None)
    search.remarks += [FROM_ONE] * (board.offset + grid.indexing.shift == 1) + [X_FIRST] * grid.indexing.is_swapped
    exits = _exits(search, tests, indexes, clues)
    _count_calls(search, exits)
    start = _start(search, record, others, clues, tests.unpushed_start())
    search.level = _with_ends(search.level, start, [cell for cell in exits if cell != start])
    search.level = apply_options(search.level, Options(moves=clues.options.moves, corners=clues.options.corners))
    _leave_out_discards(search)
    if not clues.options.moves and search.level.moves == 4:
        _settle_moves(search, indexes, clues)
    _add_exit(search)
    search.doubts_exit &= not (clues.is_given or clues.options.exits)
    _cut_at_exit(search)
    if grid.trail.kind != "calls":
        _lift_out_of_helpers(search)
    root = search.steps[0].place.call
    is_told = clues.is_given or clues.options.exits
    # Unless the user has named the exit, a recursion that says True has found one that Clew has not.
    has_other_exit = grid.trail.kind == "calls" and root and root.result is True and not search.reaches_exit
    if has_ended and (search.lacks_exit or (has_other_exit and not is_told and not search.exit_test)):
        is_followed = grid.trail.kind != "marks" or grid.trail.coherence > 0.9
        raise NoEvidence(_(NO_EXIT) if is_followed else unconfirmed(grid.trail))
    return search


def _with_ends(level: Level, start: Cell, exits: list[Cell]) -> Level:
    if start not in level:
        raise NoEvidence(_("cannot follow the search: it begins at {cell}, outside the maze", cell=start))
    tiles = bytearray(level.tiles.translate(bytes.maketrans(bytes([START, EXIT]), bytes([FLOOR, FLOOR]))))
    for (row, col), tile in (*((cell, EXIT) for cell in exits), (start, START)):
        tiles[row * level.cols + col] = tile
    return level.with_grid(level.rows, level.cols, bytes(tiles))


def _exits(search: FoundSearch, tests: ExitTests, indexes: list[LookIndex], clues: Clues) -> list[Cell]:
    """What the user says, then what the program tests for, then what its maze or its source names."""
    board, test, level = search.board, search.exit_test, search.level
    known = _marked_maze(board, clues)
    marked = known.level.exits if known else []
    if clues.options.exits or (clues.is_given and marked):
        return [cell for cell in clues.options.exits or marked if cell in level]
    if test:
        cells = [cell for cell in map(board.from_grid, test.cells) if cell in level]
    else:
        cells = _signs(board, "Ee") or marked or _untested_exit(search, tests, indexes, clues)
    if cells and all(level.tile(cell) == WALL for cell in cells):
        if not (test and test.passed):
            if test and _asks_about_another(search, tests, indexes, cells):
                raise NoEvidence(_(NO_EXIT))
            search.remarks.append(WALLED_EXIT)
            return []
        if _is_a_plain_wall(board, cells):
            raise NoEvidence(_(ENTERS_A_WALL, row=cells[0][0], col=cells[0][1]))
    return cells


def _asks_about_another(search: FoundSearch, tests: ExitTests, indexes: list[LookIndex], exits: list[Cell]) -> bool:
    """Whether the program tests for one cell during its flood, and looks up another one afterwards."""
    asked = _asked_after_a_flood(search, tests, indexes)
    return bool(asked) and asked not in exits


def _is_a_plain_wall(board: GridLevel, exits: list[Cell]) -> bool:
    """Whether the exit holds what other walls hold. A sign of its own, such as 9, only looks like a wall."""
    row, col = exits[0]
    value = board.grid.value((row + board.offset, col + board.offset))
    return value in board.grid.walls and board.grid.counts[value] > len(exits)


def _marked_maze(board: GridLevel, clues: Clues) -> ProgramMaze | None:
    """The maze that was read beforehand, if its ends count. A reader gives the corners to a maze that marks none."""
    known = board.known
    is_marked = known and known.is_sure and known.format != "matrix"
    return known if is_marked and (clues.is_given or not board.grid.table) else None


def _signs(board: GridLevel, letters: str) -> list[Cell]:
    rows = board.grid.rows
    cells = [(row, col) for row, line in enumerate(rows) for col, value in enumerate(line) if value in tuple(letters)]
    return [cell for cell in map(board.from_grid, cells) if cell in board.level]


def _untested_exit(search: FoundSearch, tests: ExitTests, indexes: list[LookIndex], clues: Clues) -> list[Cell]:
    """The cell that is looked up once a flood has ended, or the one that the source names as its exit."""
    board, level = search.board, search.level
    indexing, text = board.grid.indexing, ProgramText(clues.source)
    halves = {
        (axis ^ indexing.is_swapped, number - indexing.shift - board.offset)
        for axis, number, *_rest in tests.half_tested()
    }
    if halves:
        named = {ends[1] for ends in text.named_ends(level.rows, level.cols) if ends[1]}
        agreed = [cell for cell in named if cell in level and halves & set(enumerate(cell))]
        if agreed or not clues.is_given:
            return agreed if len(agreed) == 1 and indexing.shift == board.offset == 0 else []
    if not halves and (asked := _asked_after_a_flood(search, tests, indexes)):
        search.is_flood = True
        return [asked] if asked in level else []
    if clues.is_given and board.known:
        return board.known.level.exits
    named = {ends[1] for ends in text.named_ends(level.rows, level.cols) if ends[1]}
    is_plain = not (board.offset or board.grid.indexing.shift)
    return [cell for cell in named if cell in level] if len(named) == 1 and is_plain else []


def _asked_after_a_flood(search: FoundSearch, tests: ExitTests, indexes: list[LookIndex]) -> Cell | None:
    """The one cell that the program looks up, or walks back from, once it has nowhere left to go."""
    board, trail = search.board, search.board.grid.trail
    is_drained = is_frontier_run(trail.steps) and 2 * len(trail.pushes) == len(trail.steps)
    if not (is_drained or _is_a_recursive_flood(search)):
        return None
    asked = {
        board.from_grid(found.indexing.looked_at(look))
        for found in filter(None, (tie(trail, index) for index in indexes))
        for look in tests.after_the_search(found.index)
    }
    if len(asked) != 1:
        asked = {board.from_grid(cell) for cell in map(tests.walked_back_from, indexes) if cell}
    if len(asked) != 1:
        return None
    cell = asked.pop()
    # A recursion that goes back into a cell to shorten its distance may be right, but the judge would not have it.
    entered = (step.cell for step in search.steps if step.push and not step.is_tried_only)
    before = list(takewhile(cell.__ne__, entered))
    return cell if is_drained or (before and len(set(before)) == len(before)) else None


def _is_a_recursive_flood(search: FoundSearch) -> bool:
    """Whether a recursion with no result has returned, and has been to all the floor that it could reach."""
    root, level = search.steps[0].place.call, search.board.level
    if search.board.grid.trail.kind != "calls" or not (root and root.ended) or root.result is not None:
        return False
    entered = {step.cell for step in search.steps if not step.is_tried_only}
    beside = {other for cell in entered for other in around(cell) if shares_a_side(cell, other)}
    return all(level.tile(cell) == WALL for cell in beside - {step.cell for step in search.steps})


def _count_calls(search: FoundSearch, exits: list[Cell]) -> None:
    """A call that returns at once is a step only if it has found the exit, or looked for a way on."""

    def has_found(step: TrailStep) -> bool:
        call, test = step.place.call, search.exit_test
        if not call or step.cell not in exits:
            return False
        if not test:
            return call.result is None or bool(call.result)
        if call.result is None and not any(other.push and other.time > step.time for other in search.steps):
            return True  # A function with no result is called at the exit, and the search ends there.
        return bool(call.result) or any(call.begun < passed.time < (call.ended or FOREVER) for passed in test.passed)

    steps = []
    for step in search.steps:
        if not step.is_tried_only:
            steps.append(step)
        elif has_found(step) or _is_a_dead_end(search.board, step):
            steps.append(step._replace(is_tried_only=False))
            if (call := step.place.call) and call.ended:
                steps.append(TrailStep(call.ended, step.place, False, step.cell))
    search.steps = steps


def _is_a_dead_end(board: GridLevel, step: TrailStep) -> bool:
    """Whether the call reads a neighbour and not its own cell, which its caller has tested."""
    call, read = step.place.call, board.grid.tie
    if not (call and call.ended and read):
        return False
    looks = read.index.looks[read.index.at(call.begun) : read.index.at(call.ended)]
    cells = [board.from_grid(read.indexing.looked_at(look)) for look in looks]
    return bool(cells) and all(shares_a_side(cell, step.cell) for cell in cells)


def _start(
    search: FoundSearch, record: ProgramRecord, others: list[ProgramGrid], clues: Clues, tested: Cell | None
) -> Cell:
    """The first cell that is pushed, unless the program has marked or named a cell beside it."""
    board, first = search.board, search.steps[0]
    known = _marked_maze(board, clues)
    named = clues.options.start or next(iter(_signs(board, "Ss")), None) or (known and known.start)
    earlier = [grid for grid in others if grid.trail.kind == "marks" and grid.trail.steps[0].time < first.time]
    marked = [
        board.from_grid(grid.start)
        for grid in earlier
        if [board.cell(step.cell) for step in grid.trail.pushes[1:2]] == [first.cell]
    ]
    marked += [board.from_grid(tested)] if tested else []
    start = named or next(iter(marked), None) or _marked_beforehand(search, record) or first.cell
    if start == first.cell:
        return start
    if shares_a_side(start, first.cell):
        push = first._replace(cell=start)
        takes_out = is_frontier_run(search.steps) or not leaves_by(search.steps, is_queue=False)
        search.steps[:0] = [push, push._replace(push=False)] if takes_out else [push]
        search.remarks.append(ADDED_START)
        return start
    if clues.options.start or first.cell == start[::-1]:
        return start
    search.remarks.append(OWN_START)
    return first.cell


def _marked_beforehand(search: FoundSearch, record: ProgramRecord) -> Cell | None:
    """The one other cell of the maze that already has the mark that the first pushed cell gets."""
    grid = search.board.grid
    writes = record.writes.get(grid.tie.index.base, []) if grid.tie else []
    begin, end = grid.trail.pushes[0].time, grid.trail.pushes[:2][-1].time
    marks = [write.value for write in writes if write.key == grid.start and begin < write.time < end]
    had = [(row, col) for row, line in enumerate(grid.rows) for col, value in enumerate(line) if value in marks[:1]]
    return search.board.from_grid(had[0]) if len(had) == 1 and shares_a_side(had[0], grid.start) else None


def _leave_out_discards(search: FoundSearch) -> None:
    """A program may push every neighbour, and test each one only when it comes up."""
    level, steps = search.level, search.steps
    blocked = {step.cell for step in steps if level.tile(step.cell) == WALL}
    sources = {cell for cell, step in zip(in_hand(steps), steps[1:], strict=False) if step.push}
    if not any(cell in level for cell in blocked) or blocked & sources:
        return
    kept: list[TrailStep] = []
    pushes: Counter[Cell] = Counter()
    is_frontier = is_frontier_run(steps)
    for step in steps:
        pushes[step.cell] += step.push
        if not (is_frontier or step.push) and pushes[step.cell] > 1 and kept[-1].push and kept[-1].cell == step.cell:
            kept.pop()
        elif step.cell not in blocked:
            kept.append(step)
    search.steps = kept
    search.remarks += [DISCARDS] * (search.board.grid.trail.kind != "calls")  # A call that only tests is no push.


def _settle_moves(search: FoundSearch, indexes: list[LookIndex], clues: Clues) -> None:
    """The moves are the directions in which the program looks from the cell in hand."""
    grid = search.board.grid
    trail, indexing = grid.trail, grid.indexing
    made = {(step.cell[0] - cell[0], step.cell[1] - cell[1]) for cell, step in trail.moves}
    is_diagonal = any(abs(down) == 1 == abs(right) for down, right in made)
    if not is_diagonal and (clues.is_given or not made <= {(1, 0), (0, 1)}):
        return
    times, cells = [step.time for step in trail.steps], in_hand(trail.steps)
    tried: dict[Cell, set[Cell]] = defaultdict(set)

    def note(cell: Cell, other: Cell) -> None:
        tried[other[0] - cell[0], other[1] - cell[1]].add(cell)

    for cell, step in zip(cells, trail.steps[1:], strict=False):
        if cell and step.push:
            note(indexing.cell(cell), indexing.cell(step.cell))
    for found in (found for index in indexes if (found := tie(trail, index)) and _is_indexed_by_cell(found, grid)):
        for look in found.index.looks[found.index.at(times[0]) : found.index.at(times[-1])]:
            if cell := cells[max(bisect_left(times, look.time) - 1, 0)]:
                note(found.indexing.cell(cell), found.indexing.looked_at(look))
    exits = set(search.level.exits)
    searching = takewhile(lambda step: step.cell not in exits, search.steps)
    finished = {step.cell for step in searching if not step.push}
    # A frontier search that leaves out down or right has broken off its loop, so its other directions are unknown.
    breaks_off = is_frontier_run(trail.steps) and any(
        search.board.from_grid((row + down, col + right)) in search.level
        for down, right in ((1, 0), (0, 1))
        for row, col in tried[right, down] - tried[down, right] - {indexing.cell(cells[-1] or trail.steps[0].cell)}
    )
    diagonals = sum(bool(tried[way]) for way in product((-1, 1), (-1, 1)))
    ways = sum(bool(tried[way]) for way in around((0, 0)) if any(way))
    if is_diagonal and diagonals < 2 and ways < 4 and not (finished or clues.is_given) and trail.coherence == 1:
        raise NoEvidence(_(UNSURE_DIAGONAL))
    seen = {way for way, sources in tried.items() if sources}
    # A path that steps back may read the cell that it has left, which is no try in that direction.
    is_own = _are_its_own(seen) and (is_frontier_run(trail.steps) or _are_its_own(made))
    if is_diagonal and diagonals < 2 and is_own and not clues.is_given:
        raise NoEvidence(_(OWN_MOVES))
    if is_diagonal and diagonals >= 2 and trail.coherence > 0.9:
        search.level = search.level.with_setting("moves", 8).with_setting("corners", "cut")
        search.remarks.append(DIAGONAL)
    elif not (is_diagonal or breaks_off) and finished and 4 * len(tried[-1, 0] | tried[0, -1]) < len(finished):
        search.level = search.level.with_setting("moves", 2)
        search.remarks.append(TWO_MOVES)


def _are_its_own(moves: set[Cell]) -> bool:
    """A slip puts a diagonal in place of one of four directions. Five directions, or three forward ones, are meant."""
    ways = {move for move in moves if any(move) and is_beside(move, (0, 0))}
    return ways == {(0, 1), (1, 1), (1, 0)} or sum(shares_a_side(way, (0, 0)) for way in ways) == 4


def _is_indexed_by_cell(found: Tie, grid: ProgramGrid) -> bool:
    """The slots of a stack, a queue or a table of directions may pass for the cells of a flat maze."""
    index, trail = found.index, grid.trail
    is_own = trail.kind != "marks" and index.name in trail.name
    is_as_wide = found.indexing.width in (trail.width, grid.indexing.width) or found.distance < 1
    return found == grid.tie or not index.is_flat or (is_as_wide and not is_own)


def _add_exit(search: FoundSearch) -> None:
    """For a program whose test finds the exit beside the cell in hand, and which does not trouble to push it."""
    steps, test = search.steps, search.exit_test
    if not test or not test.passed or search.reaches_exit:
        return
    passed = test.passed[0]
    at = bisect_left(steps, passed.time, key=TIME)
    source = in_hand(steps[:at] if at > 2 else steps)[at - 1] or steps[0].cell
    root = steps[0].place.call if search.board.grid.trail.kind == "calls" else None
    is_during = at > 0 and not (root and root.ended and root.ended < passed.time)
    for cell in map(search.board.from_grid, test.cells):
        if is_during and cell in search.level.exits and is_beside(source, cell):
            steps.insert(at, TrailStep(passed.time, passed.place, True, cell))
            search.steps, search.rest = steps[: at + 1], steps[at + 1 :]
            search.remarks.append(ADDED_EXIT)
            return
    search.doubts_exit = not is_during


def _cut_at_exit(search: FoundSearch) -> None:
    steps, exits = search.steps, set(search.level.exits)
    ends = [at for at, step in enumerate(steps) if step.cell in exits]
    if not ends or ADDED_EXIT in search.remarks:
        return
    is_frontier = is_frontier_run(steps)
    end = next((at for at in ends if not steps[at].push), len(steps)) if is_frontier else ends[0]
    if not (search.exit_test or is_frontier or search.is_flood) and any(step.push for step in steps[end + 1 : end + 2]):
        return  # it has no test for the exit and searches on from it, which the judge should see
    search.steps, search.rest = steps[: end + 1], steps[end + 1 :]
    search.remarks += [GOES_ON] * any(step.push for step in search.rest)


def _lift_out_of_helpers(search: FoundSearch) -> None:
    """A step belongs to the line that calls `push()`: a function that makes one step and never looks at the maze."""
    grid = search.board.grid
    times = [step.time for step in grid.trail.steps]

    def lifted(place: SourcePlace) -> SourcePlace:
        while (call := place.call) and call.caller.call and call.ended:
            steps = bisect_left(times, call.ended + 1) - bisect_left(times, call.begun)
            if steps > 1 or (grid.tie and grid.tie.index.at(call.begun) != grid.tie.index.at(call.ended)):
                break
            place = call.caller
        return place

    search.steps = [step._replace(place=lifted(step.place)) for step in search.steps]
