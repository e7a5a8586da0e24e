"""What every solver has in common: marks, counts, and steps that can be taken one or a million at a time."""

from array import array
from collections.abc import Iterator

from game.maze.directions import JUMP, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.solvers.storage.marks import GAVE_UP, PICKED_UP, PLAIN, RUNNING, SOLID, STACK_STATE_LIMIT

Step = tuple[bool, int]  # True for a push, False for a pop; and the state
Saved = tuple[tuple[int, ...], tuple[bytes | bytearray | memoryview, ...]]


class Search:
    def __init__(self, rules: Rules, order: Order) -> None:
        self.rules = rules
        self.order = bytes(rules.directions(order))
        self.ways = array("B", self.order)  # the same, as compiled code reads it fastest
        self.offsets = array("q", [0 if way == JUMP else rules.offsets[way] for way in self.order])
        self.marks = rules.terrain(SOLID, PLAIN)
        self.room = rules.area  # how many states the marks cover
        self.state_limit = STACK_STATE_LIMIT
        self.status = RUNNING
        self.pushes = 0
        self.pops = 0
        self.size = 0  # of the container
        self.peak = 0
        self.current = rules.start  # the state whose neighbours are being tried
        self.last = BLOCKED  # the state that the last step pushed or popped
        self.last_was_push = False

    @property
    def is_path(self) -> bool:
        return hasattr(self, "stack")

    @property
    def steps(self) -> int:
        return self.pushes + self.pops

    def advance(self, count: int) -> None:
        """Take `count` steps, or fewer if the search ends."""
        raise NotImplementedError

    def upcoming(self) -> Step:
        """The step that a running search will take next."""
        raise NotImplementedError

    def route(self) -> "array[int]":
        """The states from the start to the current one."""
        route = array("i")
        for _ in self.trace_route(route, self.room):
            pass
        return route

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        """Fills an empty `route`. Where that takes a walk, it yields after each `piece` states."""
        raise NotImplementedError

    def carry_on(self) -> None:
        """Go on from an exit as if it were floor."""
        self.status = RUNNING

    def each_step(self, limit: int) -> Iterator[Step]:
        """Take up to `limit` steps, one at a time."""
        for _ in range(limit):
            taken = self.pushes + self.pops
            self.advance(1)
            if self.pushes + self.pops == taken:
                return
            yield self.last_was_push, self.last

    def entry(self, source: int, state: int, direction: int) -> int:
        """The low bits of the mark for a move from `source` to `state`."""
        return direction if state // self.rules.area == source // self.rules.area else direction | PICKED_UP

    def make_room(self, state: int) -> bool:
        """Extend the marks to a new layer, or give up at the limit."""
        needed = (state // self.rules.area + 1) * self.rules.area
        if needed > self.state_limit:
            self.status = GAVE_UP
            return False
        layers = max(needed, 2 * self.room) // self.rules.area
        if 2 * layers * self.rules.area > self.state_limit:  # so the last copy is of at most half the limit
            layers = self.state_limit // self.rules.area
        self.marks = bytearray().join(
            [self.marks] + [self.rules.terrain(SOLID, PLAIN)] * (layers - self.room // self.rules.area)
        )
        self.room = len(self.marks)
        return True

    def footprint(self) -> int:
        """Roughly how many bytes this search holds."""
        return self.room

    def save(self) -> Saved:
        numbers, views = self.views()
        return numbers, tuple([bytes(view) for view in views])

    def views(self) -> Saved:
        """All that `restore` needs to put a search like this one at this step. It holds until the next step."""
        counts = self.status, self.pushes, self.pops, self.size, self.peak
        return (*counts, self.current, self.last, self.last_was_push), (memoryview(self.marks),)

    def restore(self, saved: Saved) -> None:
        numbers, buffers = saved
        self.status, self.pushes, self.pops, self.size, self.peak = numbers[:5]
        self.current, self.last, self.last_was_push = numbers[5], numbers[6], bool(numbers[7])
        if self.room != len(buffers[0]):
            self.room = len(buffers[0])
            self.marks = bytearray(self.room)
        memoryview(self.marks)[:] = buffers[0]
