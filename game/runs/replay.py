"""Replays the run of a student's program from a *tape*, which has one byte for each step.

Each byte is POP or the direction of a push: NOWHERE for the first, of the start. The judge has found them all legal.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import chain, islice, takewhile

from game.maze.directions import Order
from game.maze.rules import Rules
from game.solvers import solver as lines
from game.solvers.containers.frontiers import FrontierSearch
from game.solvers.containers.stack import PathStack
from game.solvers.frontier import BFS, WORKLIST
from game.solvers.search import CHEAPEST, NEWEST, OLDEST, Entry, Search
from game.solvers.solver import Solver
from game.solvers.storage.marked_maze import MarkedMaze
from game.solvers.storage.marks import EXPANDED, GAVE_UP, NO_ROUTE, RUNNING, SOLVED, WAITING
from game.solvers.storage.saved import Saved
from game.text import N_, NP_

# The pops of a best-first tape that take out another state than their entry's. Each has its number among the pops, and
# the directions from the start to that state. The judge may learn late which state an entry had: see best_first.py.
Corrections = tuple[tuple[int, bytes], ...]

POP = 0xFF
BACKTRACKING = (
    (0, N_("mark and push the start"), lines.START),
    (0, N_("while the stack is not empty:"), None),
    (1, N_("if top is an exit: stop"), lines.FOUND),
    (1, N_("if it chooses a neighbour:"), None),
    (2, N_("push it"), lines.PUSH),
    (1, N_("else: pop"), lines.POP),
    (0, N_("no route"), lines.FAILED),
)
BEST_FIRST = (
    (0, NP_("queue", "push the start"), lines.START),
    (0, N_("while the queue is not empty:"), None),
    (1, N_("take out the best entry"), lines.POP),
    (1, N_("if it is an exit: stop"), lines.FOUND),
    (1, N_("for each cheaper neighbour:"), None),
    (2, N_("push it with that cost"), lines.PUSH),
    (0, N_("no route"), lines.FAILED),
)


class RepeatingFrontier(FrontierSearch):
    """A stack or queue in which a state may wait more than once. The entry that is popped first decides the way to it.

    Such a run may end when it pushes an exit, without popping it.
    """

    def __init__(self, solver: Solver, rules: Rules, order: Order, pops_first: int) -> None:
        super().__init__(solver, rules, order, pops_first)
        self.waiting = array("i")  # three numbers each: the state that pushed it, the state, and the di
        self.first = 0  # where the entries that still wait begin

    def push(self, state: int, di: int) -> None:
        is_marked = self.maze.shade(state) >= WAITING and not self.rehearsing
        if is_marked or self.mark_any_state(self.popped, state, di, WAITING):
            self.waiting.extend((self.popped, state, di))
            self.di, self.size, self.steps = max(di, 0), self.size + 1, self.steps + 1

    def pop(self) -> None:
        if self.rehearsing:
            self.skip_pop()
            return
        state = self.take_out()
        self.peak = max(self.peak, self.size)
        self.popped, self.di, self.size, self.steps, self.pops = state, -1, self.size - 1, self.steps + 1, self.pops + 1

    def take_out(self) -> int:
        """Returns the next entry's state, and marks the way to it if this entry decides that."""
        at = self._places()[0]
        source, state, di = self.waiting[at : at + 3]
        if self.pops_first == OLDEST:
            self.first += 3
        else:
            del self.waiting[at:]
        if self.maze.shade(state) < EXPANDED:
            self.maze.enter(source, state, di, EXPANDED)
        return state

    def push_start(self) -> None:
        self.push(self.rules.start, -1)

    def spare_entries(self) -> int:
        return 2**30

    def settle(self) -> None:
        """Do nothing: a replay ends where its tape ends."""

    @property
    def current(self) -> int:
        return self.last if self.status == SOLVED else self.popped

    def _places(self) -> range:
        places = range(self.first, len(self.waiting), 3)
        return places if self.pops_first == OLDEST else places[::-1]

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        return ((self.waiting[at + 1], -1, 0, 0) for at in self._places()[skip:])

    def contents(self) -> Saved:
        return (self.popped,), (self.waiting[self.first :].tobytes(),)

    def refill(self, contents: Saved) -> None:
        self.popped, self.waiting, self.first = contents[0][0], array("i", bytes(contents[1][0])), 0


class PickedFrontier(RepeatingFrontier):
    """A priority queue whose priorities are not known: `picks` says which entry leaves at each pop.

    Of the entries for a state that have left, the cheapest decides the way to it.
    """

    def __init__(
        self, solver: Solver, rules: Rules, order: Order, tape: bytes, picks: bytes, corrections: Corrections
    ) -> None:
        super().__init__(solver, rules, order, CHEAPEST)
        self.corrections = dict(corrections)
        pops = tape.count(POP)
        self.picks, self.most_pushes = memoryview(picks).cast("i")[:pops], len(tape) - pops
        self.costs = array("q")  # of each entry in `waiting`, which here keeps those that have left
        self.lowest: dict[int, int] = {}  # the cost of each state that has left

    def push(self, state: int, di: int) -> None:
        super().push(state, di)
        if len(self.costs) < self.pushes:
            self.costs.append(0 if di < 0 else self.lowest[self.popped] + self.maze.cost(self.popped, di))
            if self.steps == self.most_pushes + len(self.picks) and self.rules.is_exit(state):
                self.maze.enter(self.popped, state, di, WAITING)  # the run ends at its cheapest push of an exit

    def take_out(self) -> int:
        for source, state, di, cost in self._moves_of(self.pops):
            if self._note_cost(state, cost):
                self.mark_any_state(source, state, di, EXPANDED)
        return state

    def _moves_of(self, pop: int) -> Iterator[tuple[int, int, int, int]]:
        """The move that made a pop's entry, or all the moves of its correction. Each ends with the cost so far."""
        if pop not in self.corrections:
            number = self.picks[pop]
            source, state, di = self.waiting[3 * number : 3 * number + 3]
            yield source, state, di, self.costs[number]
            return
        state, cost = self.rules.start, 0
        yield state, state, -1, cost
        for direction in self.corrections[pop]:
            source, di = state, self.maze.order.index(direction)
            state, cost = self.rules.move(source, direction), cost + self.maze.cost(source, di)
            yield source, state, di, cost

    def _note_cost(self, state: int, cost: int) -> bool:
        is_cheaper = cost < self.lowest.get(state, cost + 1)
        if is_cheaper:
            self.lowest[state] = cost
        return is_cheaper

    def figures(self, state: int) -> tuple[int, int]:
        return self.lowest.get(state, 0), 0

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        """Entries that are never popped come last."""
        return ((self.waiting[3 * number + 1], -1, self.costs[number], 0) for number in self._numbers(skip))

    def _numbers(self, skip: int) -> Iterator[int]:
        leaving = (number for number in self.picks[self.pops :] if number < self.pushes)
        return islice(chain(leaving, takewhile(lambda number: number < self.pushes, self._staying)), skip, self.size)

    @cached_property
    def _staying(self) -> list[int]:
        return sorted(set(range(self.most_pushes)).difference(self.picks))

    def contents(self) -> Saved:
        return (self.popped,), (self.waiting.tobytes(), self.costs.tobytes())

    def refill(self, contents: Saved) -> None:
        super().refill(contents)
        self.costs, self.lowest = array("q", bytes(contents[1][1])), {}
        for pop in range(self.pops):
            for _source, state, _di, cost in self._moves_of(pop):
                self._note_cost(state, cost)


def replay(
    rules: Rules, order: Order, tape: bytes, form: str, picks: bytes = b"", corrections: Corrections = ()
) -> Search:
    """A search that follows the tape. Its status becomes GAVE_UP if the tape ends too early."""

    def step(maze: MarkedMaze, container: PathStack | RepeatingFrontier) -> None:
        code = tape[container.steps]
        if code == POP:
            return container.pop()
        return container.push(rules.move(container.current, code), maze.order.index(code))

    def run(maze: MarkedMaze, container: PathStack | RepeatingFrontier) -> None:
        while container.steps < min(container.pause_at, len(tape)):
            step(maze, container)
        if container.steps == len(tape) and container.status == RUNNING:
            container.end(SOLVED if rules.is_exit(container.last) else GAVE_UP if container.size else NO_ROUTE)

    frontiers: dict[str, tuple[Callable[..., Search], lines.Pseudocode]] = {
        "worklist": (partial(RepeatingFrontier, pops_first=NEWEST), WORKLIST.pseudocode),
        "queue": (partial(RepeatingFrontier, pops_first=OLDEST), BFS.pseudocode),
        "best-first": (partial(PickedFrontier, tape=tape, picks=picks, corrections=corrections), BEST_FIRST),
    }
    container, pseudocode = frontiers.get(form, (partial(PathStack, frees=True), BACKTRACKING))
    search = Solver(form, container, step, run, pseudocode=pseudocode, follows_order=False).search(rules, order)
    if not tape:
        search.end(GAVE_UP)
    return search
