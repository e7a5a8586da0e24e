"""A backtracking run that somebody else made, played from a tape of one byte a step."""

from game.maze.directions import NOWHERE, Order
from game.maze.rules import Rules
from game.search.backtrack import Textbook
from game.search.marks import GAVE_UP, RUNNING
from game.search.search import Step

POP = 0xFF


class Replay(Textbook):
    """Each byte is POP or the direction of a push: NOWHERE for the first, of the start. All are legal.

    A tape that ends before the run does leaves it GAVE_UP. An exit ends the run only at the end of the tape.
    """

    def __init__(self, rules: Rules, order: Order, tape: bytes) -> None:
        super().__init__(rules, order)
        self.tape = tape
        if not tape:
            self.status = GAVE_UP

    def advance(self, count: int) -> None:
        for code in self.tape[self.steps : self.steps + count]:
            self.status = RUNNING
            if code != NOWHERE:  # steer the ordinary loop: as if every direction before this one were tried
                self.tried[self.size - 1] = len(self.order) if code == POP else self.order.index(code)
            super().advance(1)
            if self.status == GAVE_UP:
                return
        if self.steps < len(self.tape):
            self.status = RUNNING
        elif self.status == RUNNING:
            self.status = GAVE_UP

    def upcoming(self) -> Step:
        code = self.tape[self.steps]
        if code == POP:
            return False, self.current
        return True, self.rules.start if code == NOWHERE else self.rules.move(self.current, code)
