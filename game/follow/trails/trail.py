"""One reading of a variable or a function as pushes and pops."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from game.follow.record import SourcePlace
from game.judge.cells import around, is_beside
from game.maze.level import Cell

TrailKind = Literal["container", "calls", "marks", "reordered", "scanned", "walk"]
FOREVER = 2**62
TIME = attrgetter("time")


class TrailStep(NamedTuple):
    time: int
    place: SourcePlace
    push: bool
    cell: Cell
    is_tried_only: bool = False  # a call that returned at once. It is a step only if it found the exit


@dataclass(frozen=True)
class Trail:
    kind: TrailKind
    name: str  # of the variable or the function
    steps: list[TrailStep]
    width: int = 0  # where an entry is one number, row * width + col
    slack: int = 0  # for an array, the usual number of events between a move of its index and the write of the entry

    @cached_property
    def pushes(self) -> list[TrailStep]:
        return [step for step in self.steps if step.push and not step.is_tried_only]

    @cached_property
    def reach(self) -> int:
        """How many cells it pushes before it first jumps."""
        return len({step.cell for step in connected(self.pushes, 0)})

    @cached_property
    def core(self) -> list[TrailStep]:
        """The steps before it first jumps, if they are enough to go by. After a jump, an array may hold rubbish."""
        steps = [step for step in self.steps if not step.is_tried_only]
        return connected(steps, 0) if self.reach > 2 else steps

    @cached_property
    def has_pops(self) -> bool:
        """Whether an entry leaves before the last one comes."""
        return any(not step.push and step.time <= self.pushes[-1].time for step in self.steps)

    @cached_property
    def moves(self) -> list[tuple[Cell, TrailStep]]:
        """Each push but the first, after the cell that was in hand."""
        pairs = zip(in_hand(self.steps), self.steps[1:], strict=False)
        return [(cell, step) for cell, step in pairs if cell and step.push and not step.is_tried_only]

    @cached_property
    def coherence(self) -> float:
        """The share of its pushes that are beside the cell in hand."""
        return sum(is_beside(cell, step.cell) for cell, step in self.moves) / max(len(self.pushes) - 1, 1)


def is_frontier_run(steps: list[TrailStep]) -> bool:
    """Whether the start is taken out before its neighbours go in."""
    return [step.push for step in steps[:9] if not step.is_tried_only][:3] == [True, False, True]


def in_hand(steps: list[TrailStep]) -> list[Cell | None]:
    """After each step, the cell whose neighbours come next: the last taken from a frontier, or the top of a path."""
    cells: list[Cell | None] = []
    stack: list[Cell] = []
    taken, is_frontier = None, is_frontier_run(steps)
    for step in steps:
        if not step.push:
            taken = step.cell
            del stack[-1:]
        elif not step.is_tried_only:
            stack.append(step.cell)
        cells.append(taken if is_frontier else stack[-1] if stack else None)
    return cells


def leaves_by(steps: list[TrailStep], is_queue: bool) -> bool:
    """Whether entries always leave as they do a queue, or else a stack, up to the last push."""
    last = max((at for at, step in enumerate(steps) if step.push), default=0)
    entries: deque[Cell] = deque()
    for step in steps[:last]:
        if step.push:
            entries.append(step.cell)
        elif not entries or (entries.popleft() if is_queue else entries.pop()) != step.cell:
            return False
    return True


def container_trail(name: str, steps: list[TrailStep], width: int, slack: int = 0) -> Trail:
    is_plain = leaves_by(steps, is_queue=False) or leaves_by(steps, is_queue=True)
    return Trail("container" if is_plain else "reordered", name, steps, width, slack)


def connected(steps: Iterable[TrailStep], strays: int = 3) -> list[TrailStep]:
    """The steps for as long as each push is beside an earlier one, and a little further: that may be the mistake."""
    kept: list[TrailStep] = []
    pushed: set[Cell] = set()
    reached: set[Cell] = set()
    for step in steps:
        if step.push and not step.is_tried_only:
            if reached and step.cell not in reached and (strays := strays - 1) < 0:
                break
            if step.cell not in pushed:
                pushed.add(step.cell)
                reached.update(around(step.cell))
        kept.append(step)
    return kept
