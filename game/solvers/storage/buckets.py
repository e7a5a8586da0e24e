"""A priority queue for whole-number costs, which needs no heap.

A move raises a state's *total*, its cost plus its estimate, by 10 at most. So a ring of buckets holds all that wait,
one for each total, in the order of their pushes. When a bucket's turn comes it is sorted once, onto a stack:

    total 41  | stack, lowest estimate on top |      42 | bucket |      43 | bucket |  ...
"""

from collections.abc import Iterator

from game.base.memory import resized, zeros
from game.maze.states import UNIT_BITS
from game.solvers.storage.priority_queue import PriorityQueue
from game.solvers.storage.saved import Saved
from game.solvers.storage.sizes import DIGIT_BITS, FEW, LEAST_FREE, RING, SCRATCH, STACK, STATE_BITS, STATE_MASK


class BucketQueue(PriorityQueue):
    """An entry is one item: the estimate in the high bits, and the state in the low ones.

    Inside this class, totals and estimates count whole moves and not UNITs.
    """

    def __init__(self, states: int) -> None:
        PriorityQueue.__init__(self, 1)
        self.totals = zeros("B", states)  # for each state that waits, the last byte of its lowest total
        self.counts = zeros("q", 1 << DIGIT_BITS)
        self.ends = [0] * RING
        self._make_room(2 * LEAST_FREE)

    def _make_room(self, capacity: int) -> None:
        self.capacity = capacity  # of each bucket, and of the stack
        self.items = zeros("q", (SCRATCH + 1) * capacity)
        self.clear(0)

    def clear(self, first_total: int) -> None:
        self.total = first_total >> UNIT_BITS  # the total of the entries on the stack
        self.bottom = self.top = STACK * self.capacity
        for bucket in range(RING):
            self.ends[bucket] = bucket * self.capacity

    def cover(self, states: int) -> None:
        if len(self.totals) < states:
            self.totals = resized(self.totals, states)

    def spare_entries(self) -> int:
        fullest = self.top - self.bottom
        for bucket in range(RING):
            fullest = max(fullest, self.ends[bucket] - bucket * self.capacity)
        if fullest + LEAST_FREE > self.capacity:
            self.load(self.dump())
        return self.capacity - fullest

    def cost_of(self, state: int) -> int:
        total = self.total + ((self.totals[state] - self.total) & 0xFF)
        return (total << UNIT_BITS) - self.estimate.of(state)

    def add(self, state: int, cost: int, is_new: bool) -> None:
        estimate = self.estimate.of(state) >> UNIT_BITS
        total = (cost >> UNIT_BITS) + estimate
        self.totals[state] = total & 0xFF
        entry = estimate << STATE_BITS | state
        if total == self.total:
            self._stack(entry)
        else:
            end = self.ends[total & (RING - 1)]
            self.items[end] = entry
            self.ends[total & (RING - 1)] = end + 1

    def _stack(self, entry: int) -> None:
        """Put an entry on the stack, below those with the same or a lower estimate. Usually there are none."""
        at = self.top
        self.top = at + 1
        while at > self.bottom and self.items[at - 1] <= entry | STATE_MASK:
            self.items[at] = self.items[at - 1]
            at -= 1
        self.items[at] = entry

    def take(self) -> int:
        if self.top == self.bottom:
            self._open_next()
        self.top -= 1
        entry = self.items[self.top]
        self.taken_cost = (self.total - (entry >> STATE_BITS)) << UNIT_BITS
        return entry & STATE_MASK

    def _open_next(self) -> None:
        total = self.total + 1
        while self.ends[total & (RING - 1)] == (total & (RING - 1)) * self.capacity:
            total += 1
        self.total, bucket = total, total & (RING - 1)
        first, end = bucket * self.capacity, self.ends[bucket]
        self.ends[bucket] = first
        if end - first <= FEW:
            for at in range(first, end):
                self._stack(self.items[at])
        else:
            self._sort(first, end)
            for at in range(end - first):
                self.items[self.bottom + at] = self.items[end - 1 - at]
            self.top = self.bottom + end - first

    def _sort(self, first: int, end: int) -> None:
        """A radix sort by estimate. Equal entries stay in the order of their pushes."""
        differences, shift = 0, STATE_BITS
        for at in range(first, end):
            differences |= self.items[at] ^ self.items[first]
        while differences >> shift:
            self._deal(first, SCRATCH * self.capacity, end - first, shift)
            self._deal(SCRATCH * self.capacity, first, end - first, shift + DIGIT_BITS)
            shift += 2 * DIGIT_BITS

    def _deal(self, source: int, target: int, length: int, shift: int) -> None:
        items, counts, mask = self.items, self.counts, (1 << DIGIT_BITS) - 1
        for digit in range(mask + 1):
            counts[digit] = 0
        for at in range(source, source + length):
            counts[items[at] >> shift & mask] += 1
        for digit in range(mask + 1):
            counts[digit], target = target, target + counts[digit]
        for at in range(source, source + length):
            digit = items[at] >> shift & mask
            items[counts[digit]] = items[at]
            counts[digit] += 1

    def entries(self) -> Iterator[tuple[int, int, int]]:
        for at in range(self.top - 1, self.bottom - 1, -1):
            yield self._unpacked(self.items[at], self.total)
        for total in range(self.total + 1, self.total + RING):
            first, end = total % RING * self.capacity, self.ends[total % RING]
            self._sort(first, end)  # sorting a bucket early does not change the order of pops
            for at in range(first, end):
                yield self._unpacked(self.items[at], total)

    def _unpacked(self, entry: int, total: int) -> tuple[int, int, int]:
        estimate = entry >> STATE_BITS
        return entry & STATE_MASK, (total - estimate) << UNIT_BITS, estimate << UNIT_BITS

    def dump(self) -> Saved:
        """The buckets, then the stack."""
        items = memoryview(self.items)
        buckets = [items[bucket * self.capacity : self.ends[bucket]] for bucket in range(RING)]
        return (self.total,), tuple([part.cast("B") for part in [*buckets, items[self.bottom : self.top]]])

    def load(self, dumped: Saved) -> None:
        total, parts = dumped[0][0], [memoryview(each).cast("q") for each in dumped[1]]
        self._make_room(3 * max(map(len, parts)) + 4 * LEAST_FREE)
        self.total = total
        for ahead in range(RING - 1, -1, -1):  # the lowest total of a state is written last
            part = (total + ahead) % RING if ahead else STACK
            first = part * self.capacity
            end = first + len(parts[part])
            memoryview(self.items)[first:end] = parts[part]
            if ahead:
                self.ends[part] = end
            else:
                self.top = end
            for at in range(first, end):
                self.totals[self.items[at] & STATE_MASK] = (total + ahead) & 0xFF
