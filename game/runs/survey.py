"""What can be reached on a level that is not simple, where only a search of every state tells."""

from game.maze.rules import Rules
from game.solvers.frontier import WORKLIST
from game.solvers.storage.marks import GAVE_UP, RUNNING, SOLVED

IS_MARKED = bytes([0] + [1] * 255)


class Survey:
    """It answers what a `Flood` does."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._search = WORKLIST.search(rules)
        self._exits: set[int] = set()

    @property
    def reached(self) -> bytes:
        """1 at each spot reached."""
        return bytes(self._search.maze.overview).translate(IS_MARKED)

    @property
    def exits(self) -> int:
        """How many exits a route can end on."""
        return len(self._exits)

    @property
    def is_complete(self) -> bool:
        return self._search.status != GAVE_UP

    def advance(self, count: int) -> bool:
        """Take up to `count` steps. True once there are no more to take."""
        self._search.advance(count)
        if self._search.status == SOLVED:
            self._exits.add(self.rules.spot_of(self._search.current))
            self._search.carry_on()
        return self._search.status != RUNNING
