"""Every path to an exit, with a wait between two that is never exponential."""

from game.maze.directions import Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.solvers.backtrack import Backtracker
from game.solvers.search import Saved
from game.solvers.storage.marks import DEAD_END, ENTRY, FREED, RUNNING, SHADE


class AllPaths(Backtracker):
    """Backtracking that frees a popped state only if an exit was found beyond it.

    Any other state was cut off from the exits by the stack, and stays marked until a state beside it is freed.
    This is the blocking rule of Johnson's algorithm for cycles (1975).
    """

    def __init__(self, rules: Rules, order: Order) -> None:
        super().__init__(rules, order)
        self.fruitful = 0  # how many entries, from the bottom of the stack, have led to an exit

    def carry_on(self) -> None:
        super().carry_on()
        self.fruitful = self.size

    def advance(self, count: int) -> None:
        while count > 0 and self.status == RUNNING:
            steps = min(count, max(1, self.size - self.fruitful))  # so only a lone step pops a fruitful entry
            super().advance(steps)
            count -= steps
            if self.size < self.fruitful:
                self.fruitful = self.size
                self._free(self.last)

    def _free(self, state: int) -> None:
        marks, move = self.marks, self.rules.neighbour
        marks[state] = FREED | marks[state] & ENTRY
        freed = [state]
        while freed:
            state = freed.pop()
            for direction in self.order:
                neighbour = move(state, direction)
                if neighbour != BLOCKED and neighbour < self.room and marks[neighbour] & SHADE == DEAD_END:
                    marks[neighbour] = FREED | marks[neighbour] & ENTRY
                    freed.append(neighbour)

    def views(self) -> Saved:
        numbers, buffers = super().views()
        return (*numbers, self.fruitful), buffers

    def restore(self, saved: Saved) -> None:
        super().restore(saved)
        self.fruitful = saved[0][-1]
