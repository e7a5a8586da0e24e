"""One reading of a variable or a function as pushes and pops."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from game.follow.record import SourcePlace
from game.judge.cells import around
from game.maze.level import Cell

TrailKind = Literal["container", "calls", "marks", "reordered"]
FOREVER = 2**62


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
    is_second_best: bool = False  # a looser reading, which is believed only if all of it is right

    @property
    def pushes(self) -> list[TrailStep]:
        return [step for step in self.steps if step.push and not step.is_tried_only]

    @cached_property
    def reach(self) -> int:
        """How many cells it pushes before it first jumps."""
        return len({step.cell for step in connected(self.pushes, 0)})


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
