"""One reading of a variable or a function as pushes and pops."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from game.follow.record import Place
from game.judge.cells import around
from game.maze.level import Cell

Kind = Literal["container", "calls", "marks", "reordered"]
FOREVER = 2**62


class Step(NamedTuple):
    time: int
    place: Place
    push: bool
    cell: Cell
    is_tried_only: bool = False  # a call that returned at once. It is a step only if it found the exit


@dataclass(frozen=True)
class Trail:
    kind: Kind
    name: str  # of the variable or the function
    steps: list[Step]
    is_second_best: bool = False  # a looser reading, which is believed only if all of it is right

    @property
    def pushes(self) -> list[Step]:
        return [step for step in self.steps if step.push and not step.is_tried_only]

    @cached_property
    def reach(self) -> int:
        """How many cells it pushes before it first jumps."""
        return len({step.cell for step in connected(self.pushes, 0)})


def connected(steps: Iterable[Step], strays: int = 3) -> list[Step]:
    """The steps for as long as each push is beside an earlier one, and a little further: that may be the mistake."""
    kept: list[Step] = []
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
