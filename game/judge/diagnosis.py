"""Names the bug behind a faulty run. Each rule names its bug only if the steps show it, and otherwise returns None."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.judge.advice import ADVICE, NO_NEXT_DIRECTION, SWAPPED_WALLS
from game.judge.bugs import Bug
from game.judge.cells import MOST_NEIGHBOURS, is_beside
from game.judge.forms import BacktrackingForm, Form, free_forms
from game.judge.imitations import imitated
from game.judge.retracing import Event, Retracing, Skip
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.maze.directions import DELTAS, JUMP, NAMES
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.tiles import FLOOR, START, WALL
from game.runs.plan import Plan
from game.text import _, qgettext

ENDLESS_RETRIES = 100
TELLING_STEPS = 10


class Diagnosis(NamedTuple):
    bug: Bug
    cell: Cell | None
    advice: str
    step: int = 0  # for an endless loop, the step that shows the bug


class Case:
    """A faulty run to diagnose: its pushes and pops, including some that came after its first mistake."""

    def __init__(self, plan: Plan, steps: Sequence[Statement], is_queue: bool) -> None:
        self._plan, self._rules, self._level, self._steps = plan, plan.rules, plan.rules.level, steps
        self._is_queue = is_queue
        self.run = Retracing(plan.rules, steps, is_queue)

    def diagnose(self, mistake: Mistake, wrong_step: int | None, marks_at_pop: bool = False) -> Diagnosis | None:
        """`wrong_step` is None if the mistake lies in how the run ended."""
        if mistake.looked_at:
            return self._bad_cell(mistake.looked_at)
        if mistake.grade == "error":
            return None
        if mistake.grade == "limit":
            return self._no_marking() or self._flooding() or self._retrying() or self._stuck(mistake.is_endless)
        if self.suspects and "di-not-resumed" not in self.suspects:
            return self._sure_imitation()
        return (
            self._swapped_walls()
            or self._stray(wrong_step)
            or self._unpopped()
            or self.late_marking(marks_at_pop)
            or self._no_marking()
            or self._unmarked_start(wrong_step)
            or self._waiting_twice(wrong_step)
            or self._skipping()
            or self._retrying()
            or self._stuck(wrong_step is None)
        )

    def endless_loop(self) -> Diagnosis | None:
        """Names the bug of a run that repeats itself, although each of its steps is legal."""
        return self._retrying() if self.run.most_retries >= ENDLESS_RETRIES else self._no_marking()

    def _named(self, bug: Bug, cell: Cell, wording: str = "", **fields: object) -> Diagnosis:
        advice = qgettext(self._is_queue, wording or ADVICE[bug], cell=cell, swapped=cell[::-1], **fields)
        return Diagnosis(bug, cell, advice)

    def at(self, bug: Bug, event: Event) -> Diagnosis:
        cell = self._rules.cell
        return self._named(bug, cell(event.target), source=cell(event.source))._replace(step=event.step)

    # Loops of a known wrong shape

    @cached_property
    def suspects(self) -> set[Bug]:
        """The bugs whose loops make exactly these steps. The set is empty if correct backtracking makes them too."""
        if _fits(BacktrackingForm(self._plan), self._steps):
            return set()
        return imitated(self._plan, self._steps)

    def imitation(self, bug: Bug) -> Diagnosis | None:
        """Returns the diagnosis for one of the faulty loops in imitations.py."""
        run, cell = self.run, self._rules.cell
        if bug == "pushes-all":
            return self._pushing_all()
        if not run.skips:
            return None
        source, target = cell(run.skips[0].source), cell(run.skips[0].target)
        if bug == "di-not-resumed":
            return self._named(bug, target, NO_NEXT_DIRECTION, source=source)
        return self._named(bug, target, source=source) if bug == "gives-up" else self._named(bug, source)

    def _sure_imitation(self) -> Diagnosis | None:
        """Names the only suspect. A short run may fit a bug by chance, and then a second run must confirm it."""
        if len(self.suspects) == 1 and len(self._steps) >= TELLING_STEPS and "one-neighbour" not in self.suspects:
            return self.imitation(*self.suspects)
        return None

    def _pushing_all(self) -> Diagnosis | None:
        run = self.run
        if run.stray and run.stray.cell and run.current and run.current.parent:
            return self._named("pushes-all", run.stray.cell, source=self._rules.cell(run.current.parent.state))
        return None

    # Marks

    def _no_marking(self) -> Diagnosis | None:
        return self.at("no-marking", self.run.circle) if self.run.circle else None

    def late_marking(self, marks_at_pop: bool) -> Diagnosis | None:
        """Finds a search that avoids the cells that it has popped, but not those that are still on the stack."""
        run = self.run
        if run.is_backtracking and run.circle and (marks_at_pop or run.has_learnt) and not run.returns:
            return self.at("late-marking", run.repeats[0])
        return None

    def _waiting_twice(self, wrong_step: int | None) -> Diagnosis | None:
        """A worklist or a queue may mark at the pop, unless the exact run of a solver is required."""
        run = self.run
        if not run.is_backtracking and not run.returns and run.repeats and run.repeats[0].step == wrong_step:
            return self.at("late-marking", run.repeats[0])
        return None

    def _flooding(self) -> Diagnosis | None:
        """Finds a worklist or a queue that marks at the pop and expands every copy of a cell, so copies multiply."""
        run = self.run
        if run.is_backtracking or run.returns:
            return None
        event = next((event for event in run.repeats if run.pushes[event.target] > MOST_NEIGHBOURS), None)
        return self.at("late-marking", event) if event else None

    def _unmarked_start(self, wrong_step: int | None) -> Diagnosis | None:
        run, start = self.run, self._rules.start
        again = run.repeats if run.is_backtracking else sorted(run.repeats + run.returns)
        if not again or again[0].step != wrong_step or any(event.target != start for event in again):
            return None
        if run.has_avoided_start:
            return None  # the start had a mark at first, and lost it later
        goes_on = run.followed > again[0].step + 1  # only later steps can show that other cells are marked
        return self.at("unmarked-start", again[0]) if goes_on and not self._missing_pops else None

    # Pops

    def _stuck(self, has_stopped: bool) -> Diagnosis | None:
        if has_stopped and self.run.current and self.run.is_at_first_dead_end:
            return self._named("no-pop", self._rules.cell(self.run.current.state))
        return None

    @cached_property
    def _missing_pops(self) -> list[Cell]:
        """The dead ends, if the run has no pop and would be legal with a pop of each."""
        if not all(step.push for step in self._steps):
            return []
        form, dead_ends = BacktrackingForm(self._plan), list[Cell]()
        try:
            for step in self._steps:
                while len(form.container) > 1 and not form.is_over and not form.untried(form.container[-1]):
                    dead_ends.append(self._rules.cell(form.container[-1]))
                    form.take(Statement(step.line))
                    if step.cell == self._rules.cell(form.container[-1]):
                        break  # the program goes back with a push instead of a pop
                else:
                    form.take(step)
        except Mistake:
            return []
        return dead_ends

    def _unpopped(self) -> Diagnosis | None:
        """Finds missing pops. If only the start is pushed again, the cause could also be an unmarked start."""
        run, dead_ends = self.run, self._missing_pops
        is_only_start = run.repeats and all(event.target == self._rules.start for event in run.repeats)
        if not dead_ends or run.circle or (is_only_start and not run.stray):
            return None
        return self._named("no-pop", dead_ends[0])

    # Directions

    def _retrying(self) -> Diagnosis | None:
        run = self.run
        if run.is_backtracking and run.retry and (run.most_retries > 1 or run.retry.step >= run.followed - 2):
            return self.at("di-not-resumed", run.retry)
        return None

    def _skipping(self) -> Diagnosis | None:
        run, cell = self.run, self._rules.cell
        pushed = set(map(cell, run.pushes)) if self._rules.has_situations else set()
        skips = [skip for skip in run.skips if skip.direction < JUMP and cell(skip.target) not in pushed]
        plain = next(filter(self._is_plain, skips), None)
        if not plain or run.stray or run.circle or self._fits_swapped_walls:
            return None
        if run.is_backtracking and all(skip.depth == run.deepest for skip in skips):
            return None  # the program's stack may be too small
        is_never_taken = not run.directions & {skip.direction for skip in skips}
        is_one_try_each = not run.has_branched and all(skip.had_child for skip in skips)
        target, source = cell(plain.target), cell(plain.source)
        if is_never_taken and not is_one_try_each and len(run.pushes) > 2:
            return self._named("missing-direction", target, source=source, direction=_(NAMES[plain.direction]))
        is_inside = any(_is_inner(cell(skip.target), self._level) for skip in skips)
        is_habit = len({skip.source for skip in skips}) > 1  # one pop too many also skips a fork
        if (
            is_one_try_each
            and is_habit
            and is_inside
            and not is_never_taken
            and run.is_backtracking
            and not run.container
        ):
            return self._named("di-not-resumed", target, NO_NEXT_DIRECTION, source=source)
        return None

    def _is_plain(self, skip: Skip) -> bool:
        """Whether only a missing direction explains why this cell was skipped.

        The program may treat a special tile as a wall, and a wrong bound may hide the grid's last row or column.
        """
        (row, col), (down, right) = self._rules.cell(skip.target), DELTAS[skip.direction]
        return self._rules.tile(skip.target) == FLOOR and (row + down, col + right) in self._level

    # Cells

    def _stray(self, wrong_step: int | None) -> Diagnosis | None:
        run, stray = self.run, self.run.stray
        if not (stray and stray.push and stray.cell) or run.followed != wrong_step:
            return None
        cell, here = stray.cell, self._rules.cell(run.current.state) if run.current else None
        if here and is_beside(cell, here):
            return self._bad_cell(cell)
        due = run.untried(run.current.state).values() if run.current else [] if run.followed else [self._rules.start]
        return self._named("swapped", cell[::-1]) if cell[::-1] in map(self._rules.cell, due) else None

    def _bad_cell(self, cell: Cell) -> Diagnosis | None:
        """Explains a cell outside the grid that the program pushed or looked up."""
        level, run = self._level, self.run
        if cell in level or not run.followed:
            return None
        here = self._rules.cell(run.current.state if run.current else self._rules.start)
        is_over_edge, is_swapped = is_beside(cell, here), cell[::-1] in level and is_beside(cell[::-1], here)
        if is_over_edge == is_swapped:
            return None
        if is_swapped:
            return self._named("swapped", cell[::-1])
        return self._named("no-bounds-check", cell, rows=level.rows, cols=level.cols)

    def _swapped_walls(self) -> Diagnosis | None:
        """Finds a program that pushes (row, col) correctly, but reads its walls from grid[col][row]."""
        level, cells = self._level, [step.cell for step in self._steps if step.push and step.cell]
        walls = list(dict.fromkeys(cell for cell in cells if cell in level and level.tile(cell) == WALL))
        heeds_walls = len(cells) < len(self._steps) - (not self.run.is_backtracking)
        if len(walls) >= (2 if heeds_walls else 3) and self._fits_swapped_walls:
            return self._named("swapped", walls[0], SWAPPED_WALLS)
        return None

    @cached_property
    def _fits_swapped_walls(self) -> bool:
        level = self._level
        pushed = {step.cell for step in self._steps if step.push and step.cell and step.cell in level}
        plan = Plan(Rules(_with_swapped_walls(level, pushed)))
        return any(_fits(form, self._steps) for form in free_forms(plan))


def _is_inner(cell: Cell, level: Level) -> bool:
    return 0 < cell[0] < level.rows - 1 and 0 < cell[1] < level.cols - 1


def _with_swapped_walls(level: Level, pushed: set[Cell]) -> Level:
    """Returns the level as a program sees it when it reads grid[col][row].

    Where (col, row) is outside the grid, a cell counts as open only if the program pushed it.
    """
    rows, cols, wall = level.rows, level.cols, bytes([WALL])
    columns = (level.tiles[row::cols][:cols] if row < cols else b"" for row in range(rows))
    plain = bytes(WALL if tile == WALL else FLOOR for tile in range(256))
    tiles = bytearray().join(column.ljust(cols, wall) for column in columns).translate(plain)
    for row, col in pushed:
        if (col, row) not in level:
            tiles[row * cols + col] = FLOOR
    tiles[level.start[0] * cols + level.start[1]] = START
    return level.with_grid(rows, cols, bytes(tiles))


def _fits(form: Form, steps: Sequence[Statement]) -> bool:
    try:
        for step in steps:
            form.take(step)
    except Mistake:
        return False
    return True
