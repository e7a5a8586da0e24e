"""Arrays in which entries wait: a line with two ends, and a priority queue."""

from collections.abc import Iterator

from game.base.memory import zeros
from game.solvers.storage.sizes import STATE_BITS, STATE_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.base.memory import Numbers

ROOT = 3  # the heap's first entry is unused, so that the children of `at` start at 2 * at
LEAST_SPARE = 64  # entries, so that a search seldom stops to ask


class Line:
    """The entries are `items[first:end]`."""

    def __init__(self) -> None:
        self.items = zeros("q", 2048)
        self.capacity = len(self.items)
        self.first = 0
        self.end = 0

    def spare_entries(self) -> int:
        """How many more entries, of up to three items, may be added before asking again; never none."""
        if self.end + 3 * LEAST_SPARE > self.capacity:
            self.load(self.dump())
        return (self.capacity - self.end) // 3 - LEAST_SPARE // 2  # a queue reads a little past its end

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


class PriorityQueue:
    """An entry is three items, compared in this order:

    cost + estimate,   estimate,   the number of the push in the high bits and the state in the low ones

    `line` is sorted. Most entries belong at one end of it or the other, and only the rest go in a binary heap.
    """

    def __init__(self) -> None:
        self.line = Line()
        self.added = 0
        self.heap = Line()
        self.heap.end = ROOT

    def spare_entries(self) -> int:
        return min(self.line.spare_entries(), self.heap.spare_entries())

    def add(self, state: int, cost: int, estimate: int) -> None:
        self.added += 1
        total, tag = cost + estimate, self.added << STATE_BITS | state
        if self.line.first == self.line.end or not _precedes(total, estimate, tag, self.line.items, self.line.end - 3):
            _put(total, estimate, tag, self.line.items, self.line.end)
            self.line.end += 3
        elif self.line.first > 0 and _precedes(total, estimate, tag, self.line.items, self.line.first):
            self.line.first -= 3
            _put(total, estimate, tag, self.line.items, self.line.first)
        else:
            _rise(total, estimate, tag, self.heap.items, self.heap.end)
            self.heap.end += 3

    def take(self) -> int:
        at = self.line.first
        if self.heap.end == ROOT or (
            at < self.line.end
            and _precedes(self.line.items[at], self.line.items[at + 1], self.line.items[at + 2], self.heap.items, ROOT)
        ):
            self.line.first += 3
            return self.line.items[at + 2] & STATE_MASK
        state = self.heap.items[ROOT + 2] & STATE_MASK
        self.heap.end -= 3
        _close_gap(self.heap.items, self.heap.end)
        return state

    def entries(self) -> Iterator[tuple[int, int, int]]:
        """Each state with its total and estimate, in the order in which they would be taken."""
        from heapq import merge

        items = memoryview(self.line.items)
        line = (tuple(items[at : at + 3]) for at in range(self.line.first, self.line.end, 3))
        for total, estimate, tag in merge(line, _in_order(memoryview(self.heap.items)[: self.heap.end])):
            yield tag & STATE_MASK, total, estimate

    def write_costs(self, costs: "Numbers") -> None:
        """Set `costs[state]` to the lowest cost with which each state waits."""
        for is_first_pass in (True, False):
            for items, first, end in (
                (self.line.items, self.line.first, self.line.end),
                (self.heap.items, ROOT, self.heap.end),
            ):
                for at in range(first, end, 3):
                    state, cost = items[at + 2] & STATE_MASK, items[at] - items[at + 1]
                    if is_first_pass or cost < costs[state]:
                        costs[state] = cost


def _in_order(heap: memoryview) -> Iterator[tuple[int, ...]]:
    from heapq import heappop, heappush

    edge = [(*heap[ROOT : ROOT + 3], ROOT)] if len(heap) > ROOT else []
    while edge:
        *entry, at = heappop(edge)
        yield tuple(entry)
        for child in range(2 * at, min(2 * at + 6, len(heap)), 3):
            heappush(edge, (*heap[child : child + 3], child))


def _precedes(total: int, estimate: int, tag: int, items: "Numbers", at: int) -> bool:
    """With | and &, not `or` and `and`: which way it goes cannot be foreseen, so branches are slow."""
    rest = (estimate < items[at + 1]) | (estimate == items[at + 1]) & (tag < items[at + 2])
    return (total < items[at]) | (total == items[at]) & rest


def _put(total: int, estimate: int, tag: int, items: "Numbers", at: int) -> None:
    items[at] = total
    items[at + 1] = estimate
    items[at + 2] = tag


def _rise(total: int, estimate: int, tag: int, items: "Numbers", hole: int) -> None:
    while hole > ROOT:
        parent = hole // 6 * 3
        if not _precedes(total, estimate, tag, items, parent):
            break
        _put(items[parent], items[parent + 1], items[parent + 2], items, hole)
        hole = parent
    _put(total, estimate, tag, items, hole)


def _close_gap(items: "Numbers", end: int) -> None:
    """Sinks the hole at the root to the bottom, and lets the entry at `end` rise from there."""
    hole, child = ROOT, 2 * ROOT
    while child < end:
        other = child + 3
        if other < end:
            child = other if _precedes(items[other], items[other + 1], items[other + 2], items, child) else child
        _put(items[child], items[child + 1], items[child + 2], items, hole)
        hole, child = child, 2 * child
    _rise(items[end], items[end + 1], items[end + 2], items, hole)
