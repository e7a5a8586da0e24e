"""Laying each trail on each maze. The judge says how far it is a search of that maze."""

import re
from bisect import bisect_left
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise, product

from game.follow.mazes import Grids, ProgramMaze
from game.follow.record import ProgramRecord
from game.follow.trails.finding import find_trails
from game.follow.trails.trail import Trail, TrailStep
from game.formats.ends import apply_options
from game.formats.source import Options
from game.judge.cells import is_beside, shares_a_side
from game.judge.judge import STEPS_IN_A_SLICE, Judge
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.tiles import WALL
from game.runs.plan import Plan
from game.text import N_, NQ_

MOST_TRAILS = 40
ADDED_START = NQ_("the program does not push its start, so Clew adds that step")
ADDED_EXIT = NQ_("the program stops beside the exit, so Clew adds the push of the exit")
GOES_ON = N_("the program goes on after it reaches the exit; that part is not shown")
STOPPED_AT_EXIT = N_("the exit is taken to be where the search stopped; --exit ROW,COL names another")
DOUBTFUL_EXIT = N_("the run does not show where its exit is, so that is a guess; --exit ROW,COL names another")
OWN_START = N_("the start is where the program starts")
DISCARDS = NQ_("walls that the program pushes and then throws away are not shown")
DIAGONAL = N_("the program moves diagonally too")
TWO_MOVES = N_("the program tries only down and right, so the maze is taken to allow only those; --moves 4 allows all")
# In a source: a -1 in a list, or one taken from anything but a size or the index of a stack.
STEP_BACK = re.compile(
    r"[(,{]\s*-\s*1\b|\[\s*-\s*1\s*,|(?:\]|\b(?!(?:n|m|top|size|rows|cols|width|height)\b)[a-z]\w*)\s*(?:-=?\s*1\b|--)"
)


@dataclass(frozen=True)
class Clues:
    """What is known apart from the record."""

    mazes: list[ProgramMaze]
    is_given: bool  # whether they are LEVEL's, and not the source's
    source: str
    options: Options


@dataclass
class Fit:
    trail: Trail
    maze: ProgramMaze
    level: Level
    steps: list[TrailStep]
    remarks: tuple[str, ...] = ()  # what was added, left out or assumed
    rest: Sequence[TrailStep] = ()  # those after the exit
    right: int = field(default=0, init=False)  # steps before the first mistake
    is_whole: bool = field(default=False, init=False)  # whether it is a right and finished search
    rules: Rules = field(init=False)

    def __post_init__(self) -> None:
        self.rules = Rules(self.level)

    @property
    def is_wrong(self) -> bool:
        return self.right < len(self.steps)

    @property
    def has_pops(self) -> bool:
        return not all(step.push for step in self.steps[: self.right])

    @cached_property
    def cells(self) -> set[Cell]:
        """Those of its right steps, once it is scored."""
        return {step.cell for step in self.steps[: self.right]}

    @property
    def reaches_exit(self) -> bool:
        return self.is_whole and not self.cells.isdisjoint(self.level.exits)

    def statements(self, with_rest: bool = False) -> Iterator[Statement]:
        steps = [*self.steps, *self.rest] if with_rest else self.steps
        return (Statement(step.place.moment.line, step.push, step.cell) for step in steps)


def find_fits(record: ProgramRecord, clues: Clues, has_ended: bool) -> Generator[None, None, list[Fit]]:
    """`has_ended` is false for a program that crashed, was stopped, or is still running."""
    widths = {maze.level.cols for maze in clues.mazes}
    widths |= {width for table in record.tables.values() for width in map(len, table.rows[1:2]) if width > 3}
    trails = []
    for trail in find_trails(record, widths):
        trails += [trail] if trail else []
        yield
    longest = sorted(trails, key=lambda trail: -trail.reach)
    plain = [trail for trail in longest if not trail.is_second_best]
    chosen = set(map(id, longest[:MOST_TRAILS] + plain[:MOST_TRAILS]))
    grids, fits = cache(lambda time: Grids(record, time)), []
    for trail in (trail for trail in trails if id(trail) in chosen):
        for maze in _mazes(grids(trail.steps[0].time), [step.cell for step in trail.pushes], clues):
            for fit in _fits(trail, maze, record, clues, has_ended):
                yield from _score(fit)
                fits.append(fit)
    return fits


def _mazes(grids: Grids, pushed: list[Cell], clues: Clues) -> list[ProgramMaze]:
    """Those that were read, if the program holds one of them. Its memory is asked only when it holds none."""
    walled = [maze for maze in clues.mazes if clues.is_given or WALL in maze.level.tiles]  # any grid holds no walls
    held = [found for maze in walled if (found := grids.holding(maze, pushed[0]))]
    if any(maze.level.tile(shifted(pushed[0], maze.offset)) != WALL for maze in held):
        return held
    return [*grids.mazes(pushed, clues.source, clues.options), *(held or clues.mazes)]


def shifted(cell: Cell, offset: int) -> Cell:
    return cell[0] - offset, cell[1] - offset


def _fits(trail: Trail, maze: ProgramMaze, record: ProgramRecord, clues: Clues, has_ended: bool) -> Iterator[Fit]:
    """With each start and exit that the maze or the run suggests."""
    steps = [step._replace(cell=shifted(step.cell, maze.offset)) for step in trail.steps]
    first = next(step for step in steps if not step.is_tried_only)
    beginnings: list[tuple[Cell, list[TrailStep], tuple[str, ...]]] = []
    options = clues.options
    declared = options.start or maze.start
    if declared and maze.level.tile(declared) != WALL:
        if first.cell in (declared, declared[::-1]) or options.start:
            beginnings.append((declared, [], ()))
        if first.cell != declared and is_beside(declared, first.cell):
            push = first._replace(cell=declared)
            beginnings += [(declared, added, (ADDED_START,)) for added in ([push], [push, push._replace(push=False)])]
    if first.cell != declared and maze.level.tile(first.cell) != WALL and not options.start:
        beginnings.append((first.cell, [], (OWN_START,) if declared and maze.is_sure else ()))
    endings: list[tuple[list[Cell], tuple[str, ...]]] = [(maze.level.exits, ())]
    if has_ended and not options.exits and _may_end_elsewhere(maze, steps, clues.source):
        endings += [([cell], (STOPPED_AT_EXIT,)) for cell in _last_cells(steps) if maze.level.tile(cell) != WALL]
        endings += [([], ())] if maze.level.exits else []  # shows whether it stopped for want of cells
    for (start, added, early), (exits, late) in product(beginnings, endings):
        if start in exits:
            continue
        level = apply_options(maze.with_ends(start, exits), Options(moves=options.moves, corners=options.corners))
        fit = Fit(trail, maze, level, [*added, *_calls_that_count(steps, exits)], (*early, *late))
        for variant in _loosened(fit, _has_two_moves(trail, level, clues)):
            yield _cut_at_exit(variant)
            if has_ended and (completed := _with_exit_added(variant, record)):
                yield completed


def _may_end_elsewhere(maze: ProgramMaze, steps: list[TrailStep], source: str) -> bool:
    """A search that comes back empty without seeing the usual exit has more likely missed it than had another."""
    exits, taken = maze.level.exits, _calls_that_count(steps, [])
    if not (maze.is_sure and exits):
        return True
    return (_has_work_left(taken) or any(step.cell in exits for step in taken)) and maze.has_default_exit(source)


def _last_cells(steps: list[TrailStep]) -> list[Cell]:
    last = [step.cell for step in steps if step.push][-1:]
    pushed = [step.cell for step in steps if step.push and not step.is_tried_only][-1:]
    return list(dict.fromkeys([steps[-1].cell, *last, *pushed] if is_frontier_run(steps) else last + pushed))


def is_frontier_run(steps: list[TrailStep]) -> bool:
    """Whether the start is taken out before its neighbours go in."""
    return [step.push for step in steps if not step.is_tried_only][:3] == [True, False, True]


def _calls_that_count(steps: list[TrailStep], exits: list[Cell]) -> list[TrailStep]:
    return [step._replace(is_tried_only=False) for step in steps if not step.is_tried_only or step.cell in exits]


def _has_two_moves(trail: Trail, level: Level, clues: Clues) -> bool:
    """Whether it tries down and right and no other way, and its source has no step up or left either."""
    if clues.is_given or clues.options.moves or level.moves != 4:
        return False
    return _moves(trail.steps) == {(1, 0), (0, 1)} and not STEP_BACK.search(clues.source)


def _loosened(fit: Fit, has_two_moves: bool) -> Iterator[Fit]:
    """The fit, and readings of it that are believed only if they make a right search."""
    if has_two_moves:
        fit = replace(fit, level=fit.level.with_setting("moves", 2), remarks=(*fit.remarks, TWO_MOVES))
    yield fit
    loose = replace(fit.trail, is_second_best=True)
    kept = [step for step in fit.steps if fit.level.tile(step.cell) != WALL]
    is_discarded = all(
        not after.push or is_frontier_run(fit.steps) == step.push
        for step, after in pairwise(fit.steps)
        if fit.level.tile(step.cell) == WALL
    )
    if fit.trail.kind == "container" and 1 < len(kept) < len(fit.steps) and is_discarded:
        yield replace(fit, trail=loose, steps=kept, remarks=(*fit.remarks, DISCARDS))
    if fit.level.moves == 4 and any(abs(down) == 1 == abs(right) for down, right in _moves(fit.steps)):
        level = fit.level.with_setting("moves", 8).with_setting("corners", "cut")
        yield replace(fit, trail=loose, level=level, remarks=(*fit.remarks, DIAGONAL))


def _moves(steps: list[TrailStep]) -> set[Cell]:
    """How far down and how far right its pushes go."""
    moves = set()
    stack: list[Cell] = []
    taken, is_frontier = None, is_frontier_run(steps)
    for step in steps:
        source = taken if is_frontier else stack[-1] if stack else None
        if step.push and source:
            moves.add((step.cell[0] - source[0], step.cell[1] - source[1]))
        if step.is_tried_only:
            continue
        taken = taken if step.push else step.cell
        stack[len(stack) - (not step.push) :] = [step.cell] * step.push
    return moves


def _cut_at_exit(fit: Fit) -> Fit:
    steps, exits = fit.steps, fit.level.exits
    ends = [at for at, step in enumerate(steps) if step.cell in exits]
    if not ends:
        return fit
    end = next((at for at in ends if not steps[at].push), len(steps)) if is_frontier_run(steps) else ends[0]
    goes_on = any(step.push for step in steps[end + 1 :])
    remarks = (GOES_ON,) if fit.maze.is_sure else (GOES_ON, DOUBTFUL_EXIT)
    return replace(fit, steps=steps[: end + 1], rest=steps[end + 1 :], remarks=fit.remarks + remarks * goes_on)


def _with_exit_added(fit: Fit, record: ProgramRecord) -> Fit | None:
    """For a program that finds the exit and does not trouble to push it."""
    steps, exits, is_frontier = fit.steps, fit.level.exits, is_frontier_run(fit.steps)
    if any(step.cell in exits for step in steps):
        return None
    last_push = max(at for at, step in enumerate(steps) if step.push)
    for at in range(last_push, len(steps)):
        if is_frontier:
            source = next(step.cell for step in steps[at::-1] if not step.push)
        else:
            source = _top(steps[: at + 1]) or steps[0].cell
        for exit_cell in exits:
            beside = (is_beside if fit.level.moves == 8 else shares_a_side)(source, exit_cell)
            seen = _sighting(record, steps, at, shifted(exit_cell, -fit.maze.offset)) if beside else None
            if beside and not seen and at + 1 == len(steps) and _has_work_left(steps):
                seen = steps[at]
            if seen:
                added = [*steps[: at + 1], seen._replace(push=True, cell=exit_cell)]
                return replace(fit, steps=added, remarks=(*fit.remarks, ADDED_EXIT))
    return None


def _top(steps: list[TrailStep]) -> Cell | None:
    depth = 0
    for step in reversed(steps):
        if (depth := depth + (1 if step.push else -1)) > 0:
            return step.cell
    return None


def _sighting(record: ProgramRecord, steps: list[TrailStep], at: int, cell: Cell) -> TrailStep | None:
    """Where, after this step, the program's variables came to hold the cell, if they then looked at no other."""
    begin, end = steps[at].time, steps[at + 1].time if at + 1 < len(steps) else record.time
    seen, names = None, set[tuple[str, ...]]()
    for time, place in record.places[bisect_left(record.places, (begin,)) : bisect_left(record.places, (end,))]:
        shown = place.moment.variables
        pairs = {
            (one, other): f"({row}, {col})" for (one, row), (other, col) in (*pairwise(shown), *pairwise(shown[::-1]))
        }
        values: dict[tuple[str, ...], str] = {(name,): value for name, value in shown}
        values.update(pairs.items())
        holding = {key for key, value in values.items() if value == str(cell)}
        if seen and names & values.keys() and not names & holding:
            seen = None
        elif not seen and (changed := holding & names):
            seen, names = TrailStep(time, place, True, cell), changed
        if not seen:
            names |= values.keys() - holding
    return seen


def _has_work_left(steps: list[TrailStep]) -> bool:
    return 2 * sum(step.push for step in steps) > len(steps)


def _score(fit: Fit) -> Generator[None, None, None]:
    judge = Judge(Plan(fit.rules))
    try:
        for statement in fit.statements():
            judge.take(statement)
            fit.right += 1
            if fit.right % STEPS_IN_A_SLICE == 0:
                yield
        yield from judge.finish()
        fit.is_whole = True
    except Mistake as mistake:
        wrong = judge.first_mistake(mistake)[1]
        fit.right = fit.right if wrong is None else wrong
    yield
