"""The containers in which states wait to be visited: a stack, a queue and a priority queue."""

from array import array
from collections.abc import Iterator
from heapq import heappop, heappush

from game.search.search import resized

Entry = tuple[int, int, int]  # a state, its cost so far, and the estimate of the rest


class Frontier:
    """The entries are `items[first:end]`."""

    def __init__(self) -> None:
        self.items = array("q", [0]) * 256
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

    def dump(self) -> bytes:
        return bytes(memoryview(self.items)[self.first : self.end])

    def load(self, dumped: bytes) -> None:
        """Hold just these entries, with as much room again."""
        items = array("q", dumped)
        self.first, self.end = 0, len(items)
        self.capacity = max(256, 2 * self.end)
        self.items = resized(items, self.capacity)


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
    """A binary heap. An entry is three items, compared in this order:

    cost + estimate,   estimate,   the number of the push in the high bits and the state in the low ones
    """

    def __init__(self) -> None:
        super().__init__()
        self.added = 0

    def add(self, state: int, cost: int, estimate: int) -> None:
        if self.end + 3 > self.capacity:
            self.load(self.dump())
        self.added += 1
        self.end += 3
        self.rise(self.end - 3, cost + estimate, estimate, self.added << STATE_BITS | state)

    def take(self) -> int:
        state = self.items[2] & STATE_MASK
        self.end -= 3
        end, hole, child = self.end, 0, 3
        while child < end:  # sink the hole to the bottom, then let the last entry rise from there
            if child + 3 < end and self.precedes(
                self.items[child + 3], self.items[child + 4], self.items[child + 5], child
            ):
                child += 3
            self.copy(child, hole)
            hole, child = child, 2 * child + 3
        self.rise(hole, self.items[end], self.items[end + 1], self.items[end + 2])
        return state

    def rise(self, hole: int, total: int, estimate: int, tag: int) -> None:
        while hole > 0:
            parent = (hole - 3) // 6 * 3
            if not self.precedes(total, estimate, tag, parent):
                break
            self.copy(parent, hole)
            hole = parent
        self.items[hole] = total
        self.items[hole + 1] = estimate
        self.items[hole + 2] = tag

    def precedes(self, total: int, estimate: int, tag: int, at: int) -> bool:
        if total != self.items[at]:
            return total < self.items[at]
        if estimate != self.items[at + 1]:
            return estimate < self.items[at + 1]
        return tag < self.items[at + 2]

    def copy(self, source: int, target: int) -> None:
        self.items[target] = self.items[source]
        self.items[target + 1] = self.items[source + 1]
        self.items[target + 2] = self.items[source + 2]

    def entries(self) -> Iterator[Entry]:
        items = memoryview(self.items)
        edge = [(*items[:3], 0)] if self.end else []
        while edge:
            total, estimate, tag, at = heappop(edge)
            yield tag & STATE_MASK, total - estimate, estimate
            for child in range(2 * at + 3, min(2 * at + 9, self.end), 3):
                heappush(edge, (*items[child : child + 3], child))

    def write_costs(self, costs: memoryview) -> None:
        """Set `costs[state]` to the lowest cost with which each state waits."""
        for at in range(0, self.end, 3):
            costs[self.items[at + 2] & STATE_MASK] = self.items[at] - self.items[at + 1]
        for at in range(0, self.end, 3):
            state = self.items[at + 2] & STATE_MASK
            costs[state] = min(costs[state], self.items[at] - self.items[at + 1])


STATE_BITS = 30
STATE_MASK = (1 << STATE_BITS) - 1
