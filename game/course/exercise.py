"""What every exercise has: something to do, a run to show, and an answer to the learner's last action."""

from game.maze.directions import LETTERS, NOWHERE, parse_order
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.runs.replay import POP
from game.runs.run import Run
from game.text import _


def plan_for(maze: Level, solver: str = "dfs", order: str = "UDLR") -> Plan:
    return Plan(Rules(maze), solver, parse_order(order))


def tape_of(steps: str) -> bytes:
    """The tape of a run: the push of the start, then one step for each letter. U, D, L and R push, and - pops."""
    return bytes([NOWHERE, *(POP if step == "-" else LETTERS.index(step) for step in steps)])


class Exercise:
    """`task` says what to do, and `moral` what it showed. Both are translated when they are shown."""

    shows_code = False  # whether the run is a solver's own, so that its pseudocode applies
    has_order = False  # whether the learner needs the order of the directions

    def __init__(self, plan: Plan, task: str, moral: str) -> None:
        self.plan, self._task, self._moral = plan, task, moral
        self.run = Run(plan)
        self.is_done = False
        self.remark = ""  # the feedback on the learner's last action
        self.is_wrong = False
        self.fault: Cell | None = None  # the cell that a wrong action named

    @property
    def task(self) -> str:
        return _(self._task)

    @property
    def moral(self) -> str:
        return _(self._moral)

    def accept(self, remark: str = "", is_done: bool = False) -> None:
        self.remark, self.is_wrong, self.fault, self.is_done = remark, False, None, is_done

    def refuse(self, remark: str, cell: Cell | None = None) -> None:
        self.remark, self.is_wrong, self.fault = remark, True, cell

    def show_tape(self, tape: bytes) -> None:
        self.run = Run(self.plan._replace(tape=tape))
        self.run.go(len(tape))
