"""The animation of one move or undo. It only shows what has already happened, so input never waits for it."""

from collections.abc import Sequence
from math import dist, pi, sin, sqrt
from typing import NamedTuple

from game.maze.level import Cell
from game.play.walk import Walk
from game.view.board.scene import BoardPoint

STEP = 0.1  # seconds
MUD = 0.035  # extra seconds for each point of cost above 1
LONGEST_SLIDE = 0.6
JUMP_TIME = 0.28
STRIDE = 0.15  # for each step of the Minotaur
HOP = 0.16  # how high the Minotaur hops, in cells


class Pose(NamedTuple):
    """What is drawn of a walk at one moment. Being caught counts as a move."""

    cell: Cell
    held: int
    minotaur: Cell | None
    moves: int  # a catch counts as one
    laid: int  # the length of the thread
    sheets: int

    @classmethod
    def of(cls, walk: Walk) -> "Pose":
        rules, catch, thread = walk.rules, walk.catch, walk.thread
        return cls(
            rules.cell_at(catch.spots[-1]) if catch and catch.spots else walk.cell,
            catch.held if catch else walk.held,
            rules.cell_at(catch.chase[-1]) if catch and catch.chase else rules.minotaur(walk.state),
            walk.moves + bool(catch),
            len(thread.spots),
            len(thread.sheets),
        )


def between(one: BoardPoint, other: BoardPoint, share: float) -> BoardPoint:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


class Motion:
    """The ball goes first, and then the Minotaur takes his `strides`. With none, he moves as the ball does."""

    def __init__(
        self, before: Pose, after: Pose, is_jump: bool = False, cost: int = 1, strides: Sequence[Cell] = ()
    ) -> None:
        self.before, self.after, self.is_jump, self.strides = before, after, is_jump, strides
        length = dist(before.cell, after.cell)
        self.is_slide = length > 1.5 and not is_jump
        if is_jump:
            self.arrival = JUMP_TIME
        elif self.is_slide:
            self.arrival = min(LONGEST_SLIDE, 1.5 * STEP * sqrt(length))
        else:
            self.arrival = STEP + MUD * (cost - 1) if before != after else 0
        self.end = self.arrival + STRIDE * len(strides)
        self.time = 0.0

    @property
    def has_arrived(self) -> bool:
        return self.time >= self.arrival

    @property
    def is_over(self) -> bool:
        return self.time >= self.end

    @property
    def delay(self) -> float:
        """How much longer the rest of this motion takes than a step on bare floor."""
        return max(0, self.end - self.time - STEP)

    @property
    def _share(self) -> float:
        return 1 if self.has_arrived else self.time / self.arrival

    @property
    def ball(self) -> BoardPoint:
        share = self._share
        if self.is_jump or share == 1:
            return self.before.cell if share < 0.5 else self.after.cell
        # A slide keeps its speed until it is stopped; a step slows down.
        return between(self.before.cell, self.after.cell, share if self.is_slide else 1 - (1 - share) ** 2)

    @property
    def ball_size(self) -> float:
        """The ball shrinks into a portal, and grows out of the other portal."""
        return abs(2 * self._share - 1) if self.is_jump else 1

    @property
    def minotaur(self) -> BoardPoint | None:
        if self.is_over or not (self.before.minotaur and self.after.minotaur):
            return self.after.minotaur
        if not self.strides:
            return between(self.before.minotaur, self.after.minotaur, self._share)
        stride, share = divmod(max(0, self.time - self.arrival) / STRIDE, 1)
        cells = self.before.minotaur, *self.strides, self.after.minotaur
        share = min(1, share * 1.35)  # he stands for a moment, so that the steps can be counted
        row, col = between(cells[int(stride)], cells[int(stride) + 1], share)
        return row - HOP * sin(pi * share), col
