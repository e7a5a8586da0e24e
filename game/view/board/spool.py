"""Keeps a board's yarn in step with its scene, by pushing and popping only where the two differ."""

from array import array
from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from game.maze.level import Cell
from game.maze.rules import Rules
from game.maze.yarn import Yarn
from game.view.board.scene import BoardPoint, Scene

LONGEST_YARN = 400  # cells; a longer thread is drawn from its sheets, so that a frame's cost has a limit
BALL_COVERS = 0.35  # cells ahead of the ball's centre, as far as which the thread may be laid already


class Spool:
    def __init__(self) -> None:
        self.yarn = Yarn()
        self._spots = array("i")
        self._stride = 0

    def follow(self, rules: Rules, spots: Sequence[int]) -> Yarn:
        new, old = array("i", spots), self._spots
        if (new, rules.stride) != (old, self._stride):
            shared = shared_length(old, new)
            shared *= rules.stride == self._stride  # on another level, the same spots are other cells
            while len(self.yarn.passes) > shared:
                self.yarn.pop()
            for spot in new[shared:]:
                self.yarn.push(rules.cell_at(spot))
            self._spots, self._stride = new, rules.stride
        return self.yarn


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items the two begin with that are the same."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def laid_so_far(scene: Scene, rules: Rules) -> tuple[Sequence[int], Cell | None]:
    """The spots of the thread as far as the ball has rolled, and the cell from which its loose end stretches."""
    spots = array("i", scene.outline[: len(scene.outline) - len(scene.hidden)])
    if not (scene.agent and scene.tether):
        return spots, None
    passed = _cells_passed(scene.tether, scene.agent)
    spots.extend(map(rules.spot, passed))
    return spots, passed[-1] if passed else scene.tether


def _cells_passed(source: Cell, ball: BoardPoint) -> list[Cell]:
    down, right = ball[0] - source[0], ball[1] - source[1]
    far = max(abs(down), abs(right))
    steps = range(1, int(far + BALL_COVERS) + 1)
    return [(source[0] + round(step * down / far), source[1] + round(step * right / far)) for step in steps]
