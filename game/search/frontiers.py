"""The containers in which states wait to be visited: a stack, a queue and a priority queue."""

from collections.abc import Iterator
from heapq import heappop, heappush

from game.base.memory import zeros

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.base.memory import Numbers

STATE_BITS = 30
STATE_MASK = (1 << STATE_BITS) - 1
EMPTY = -1

Entry = tuple[int, int, int]  # a state, its cost so far, and the estimate of the rest


class Frontier:
    """The entries are `items[first:end]`."""

    def __init__(self) -> None:
        self.items = zeros("q", 256)
        self.capacity = 256
        self.first = 0
        self.end = 0

    def add(self, state: int, cost: int, estimate: int) -> None:
        if self.end == self.capacity:
            self.load(self.dump())
        self.items[self.end] = state
        self.end += 1

    def take(self) -> int:
        raise NotImplementedError

    def entries(self) -> Iterator[Entry]:
        """What is waiting, in the order in which it would be taken."""
        raise NotImplementedError

    def dump(self) -> memoryview:
        return memoryview(self.items)[self.first : self.end].cast("B")

    def load(self, dumped: memoryview) -> None:
        """Hold just these entries, at the front of an array that they fill a third of at most."""
        entries = dumped.cast("q")
        if 3 * len(entries) > self.capacity:
            self.capacity = 4 * len(entries)
            self.items = zeros("q", self.capacity)
        memoryview(self.items)[: len(entries)] = entries
        self.first, self.end = 0, len(entries)


class Stack(Frontier):
    def take(self) -> int:
        self.end -= 1
        return self.items[self.end]

    def entries(self) -> Iterator[Entry]:
        return ((state, 0, 0) for state in memoryview(self.items)[: self.end][::-1])


class Queue(Frontier):
    def take(self) -> int:
        self.first += 1
        return self.items[self.first - 1]

    def entries(self) -> Iterator[Entry]:
        return ((state, 0, 0) for state in memoryview(self.items)[self.first : self.end])


class PriorityQueue(Frontier):
    """An entry is three items, compared in this order:

    cost + estimate,   estimate,   the number of the push in the high bits and the state in the low ones

    A binary heap follows one slot, which holds an entry that precedes all of the heap, or is EMPTY. A* mostly
    takes what it has just added, and the slot spares those entries the way up the heap and down again.
    """

    def __init__(self) -> None:
        super().__init__()
        self.added = 0
        self.items[0], self.end = EMPTY, 3

    def add(self, state: int, cost: int, estimate: int) -> None:
        if self.end + 3 > self.capacity:
            self.load(self.dump())
        self.added += 1
        total, tag = cost + estimate, self.added << STATE_BITS | state
        is_free = self.items[0] == EMPTY
        if is_free and (self.end == 3 or _precedes(total, estimate, tag, self.items, 3)):
            _put(total, estimate, tag, self.items, 0)
        elif not is_free and _precedes(total, estimate, tag, self.items, 0):
            _rise(self.items[0], self.items[1], self.items[2], self.items, self.end)
            _put(total, estimate, tag, self.items, 0)
            self.end += 3
        else:
            _rise(total, estimate, tag, self.items, self.end)
            self.end += 3

    def take(self) -> int:
        if self.items[0] != EMPTY:
            self.items[0] = EMPTY
            return self.items[2] & STATE_MASK
        state = self.items[5] & STATE_MASK
        self.end -= 3
        _close_gap(self.items, self.end)
        return state

    def entries(self) -> Iterator[Entry]:
        items = memoryview(self.items)
        edge = [(*items[at : at + 3], at) for at in range(0, min(6, self.end), 3) if items[at] != EMPTY]
        while edge:
            total, estimate, tag, at = heappop(edge)
            yield tag & STATE_MASK, total - estimate, estimate
            for child in range(2 * at, min(2 * at + 6, self.end), 3) if at else ():
                heappush(edge, (*items[child : child + 3], child))

    def write_costs(self, costs: "Numbers") -> None:
        """Set `costs[state]` to the lowest cost with which each state waits."""
        first = 3 if self.items[0] == EMPTY else 0
        for at in range(first, self.end, 3):
            costs[self.items[at + 2] & STATE_MASK] = self.items[at] - self.items[at + 1]
        for at in range(first, self.end, 3):
            state = self.items[at + 2] & STATE_MASK
            costs[state] = min(costs[state], self.items[at] - self.items[at + 1])


def _precedes(total: int, estimate: int, tag: int, items: "Numbers", at: int) -> bool:
    """With | and &, not `or` and `and`: which way it goes cannot be foreseen, so branches are slow."""
    rest = (estimate < items[at + 1]) | (estimate == items[at + 1]) & (tag < items[at + 2])
    return (total < items[at]) | (total == items[at]) & rest


def _put(total: int, estimate: int, tag: int, items: "Numbers", at: int) -> None:
    items[at] = total
    items[at + 1] = estimate
    items[at + 2] = tag


def _rise(total: int, estimate: int, tag: int, items: "Numbers", hole: int) -> None:
    while hole > 3:
        parent = hole // 6 * 3
        if not _precedes(total, estimate, tag, items, parent):
            break
        _put(items[parent], items[parent + 1], items[parent + 2], items, hole)
        hole = parent
    _put(total, estimate, tag, items, hole)


def _close_gap(items: "Numbers", end: int) -> None:
    """Sinks the hole at the root to the bottom, and lets the entry at `end` rise from there."""
    hole, child = 3, 6
    while child < end:
        if child + 3 < end:
            child += 3 * _precedes(items[child + 3], items[child + 4], items[child + 5], items, child)
        _put(items[child], items[child + 1], items[child + 2], items, hole)
        hole, child = child, 2 * child
    _rise(items[end], items[end + 1], items[end + 2], items, hole)
