"""What can be reached, and where the traps are, if not every move can be walked back. It visits every state.

A *trap* is a state that can be reached and from which there is no win. A win ends the walk.
"""

from game.base.memory import resized, zero_bytes, zeros
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.solvers.storage.marks import NUMBERED_STATE_LIMIT


class Survey:
    """It goes forwards from the start, noting each move, and then backwards along those moves from the wins."""

    def __init__(self, level: Level, state_limit: int = NUMBERED_STATE_LIMIT) -> None:
        self.rules = Rules(level, numbers_states=True)  # new rules number the states in the order of their visits
        self.state_limit = state_limit
        self.order = bytes(self.rules.directions())
        self.is_complete = True  # False once it has given up
        self.reached = zero_bytes(self.rules.area)  # 1 at each spot that is entered, if only by sliding over it
        self.trapped = zero_bytes(self.rules.area)  # 1 at each spot where a move can end, but only in a trap
        self.reached[self.rules.spot_of(self.rules.start)] = 1
        self.states = 1
        self.winners = 0  # the states that are known to be no trap
        self._exits: set[int] = set()
        self._visited = self._traced = 0
        self._latest = zeros("i", 64)  # for each state, where the latest move to it is noted, or 0
        self._moves = zeros("i", 256)  # for each move, its source and where the one before it to that state is noted
        self._moves_end = 2
        self._winners = zeros("i", 64)
        self._can_win = zeros("B", 64)

    @property
    def exits(self) -> int:
        """How many exits a route can end on."""
        return len(self._exits)

    @property
    def trap_share(self) -> float | None:
        """The fraction of reachable states that are traps, or None if there are too many states."""
        return 1 - float(self.winners) / self.states if self.is_complete else None

    def advance(self, count: int) -> bool:
        """Do about as much work as `count` steps of a search. True once there is no more to do."""
        for _step in range(count // 16 + 1):
            if self.states > self.state_limit or self.rules.is_full():
                self.is_complete = False
                return True
            if self._visited < self.states:
                self._visit(self._visited)
                self._visited += 1
            elif self._traced < self.winners:
                self._trace_back(self._winners[self._traced])
                self._traced += 1
            else:
                return True
        return False

    def _visit(self, state: int) -> None:
        self._make_room()
        spot = self.rules.spot_of(state)
        self.trapped[spot] = 1
        if self.rules.is_exit(state):
            self._exits.add(spot)
            self._note_winner(state)
        else:
            self._note_moves(state)

    def _note_moves(self, state: int) -> None:
        for direction in self.order:
            entered: list[int] = []
            target = self.rules.travel(state, direction, entered)
            if target != BLOCKED:
                self.states = max(self.states, target + 1)
                self._moves[self._moves_end], self._moves[self._moves_end + 1] = state, self._latest[target]
                self._latest[target] = self._moves_end
                self._moves_end += 2
                for spot in entered:
                    self.reached[spot] = 1

    def _trace_back(self, state: int) -> None:
        self.trapped[self.rules.spot_of(state)] = 0
        at = self._latest[state]
        while at:
            if not self._can_win[self._moves[at]]:
                self._note_winner(self._moves[at])
            at = self._moves[at + 1]

    def _note_winner(self, state: int) -> None:
        self._can_win[state] = 1
        self._winners[self.winners] = state
        self.winners += 1

    def _make_room(self) -> None:
        if self.states + len(self.order) > len(self._latest):
            room = 2 * len(self._latest)
            self._latest, self._winners = resized(self._latest, room), resized(self._winners, room)
            self._can_win = resized(self._can_win, room)
        if self._moves_end + 2 * len(self.order) > len(self._moves):
            self._moves = resized(self._moves, 2 * len(self._moves))
