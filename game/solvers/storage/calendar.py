"""A priority queue for any costs: a calendar queue (Brown, 1988).

An entry's *total* is its cost plus its estimate, and its *day* is that total, rounded down to a small part of a move.
A ring of lists holds the entries of the days to come. When a day's turn comes they are sorted once, onto a stack:

    today | stack, the next to leave on top |      today + 1 | list |      today + 2 | list |  ...

After a long slide, an entry's day may be more than a whole ring ahead. It stays in its list until that day comes.
"""

from collections.abc import Iterator

from game.base.memory import resized, zeros
from game.solvers.storage.priority_queue import PriorityQueue
from game.solvers.storage.saved import Saved
from game.solvers.storage.sizes import (
    DAY_BITS,
    DAYS,
    ESTIMATE,
    FEW,
    LEAST_FREE,
    LINK,
    STALE,
    STATE_BITS,
    STATE_MASK,
    TAG,
    TOTAL,
    WIDTH,
)

# Finds n from 2**n % 37. This works because the first 36 powers of two all have different remainders.
PLACE_OF_BIT = bytes([{2**bit % 37: bit for bit in range(32)}.get(remainder, 0) for remainder in range(37)])


class CalendarQueue(PriorityQueue):
    """An entry is a place in `items`, where it has a TOTAL, an ESTIMATE, a TAG and a LINK to the next in its list.

    They leave in the order of the first three. A tag has the number of the push in its high bits, and the state in
    the low ones.
    """

    def __init__(self, states: int) -> None:
        PriorityQueue.__init__(self, 4)
        self.latest = zeros("i", states)  # for each state that waits, its entry
        self.heads = zeros("i", DAYS)  # each list's first entry. Here and in a link, 0 is none
        self.busy = zeros("I", DAYS // 32)  # a bit for each list that is not empty
        self.items = zeros("q", 2 * LEAST_FREE * WIDTH)
        self.stack = zeros("i", 4 * LEAST_FREE)  # twice the entries, for room to sort in
        self.used = WIDTH
        self.clear(0)

    def clear(self, first_total: int) -> None:
        for entry in range(WIDTH, self.used, WIDTH):
            day = self.items[entry + TOTAL] >> DAY_BITS & (DAYS - 1)
            self.heads[day] = self.busy[day >> 5] = 0
        self.today = first_total >> DAY_BITS
        self.used = WIDTH  # how much of `items` has ever held an entry
        self.free = 0  # a list of the entries in that part that may be used again
        self.top = self.added = 0

    def cover(self, states: int) -> None:
        if len(self.latest) < states:
            self.latest = resized(self.latest, states)

    def spare_entries(self) -> int:
        while self.used + LEAST_FREE * WIDTH > len(self.items):
            self.items = resized(self.items, 2 * len(self.items))
            self.stack = resized(self.stack, 2 * len(self.stack))
        return (len(self.items) - self.used) // WIDTH

    def cost_of(self, state: int) -> int:
        entry = self.latest[state]
        return self.items[entry + TOTAL] - self.items[entry + ESTIMATE]

    def add(self, state: int, cost: int, is_new: bool) -> None:
        estimate = self.estimate.of(state)
        if not is_new:
            self.items[self.latest[state] + TAG] = STALE
        self.added += 1
        self._add(cost + estimate, estimate, self.added << STATE_BITS | state)

    def _add(self, total: int, estimate: int, tag: int) -> None:
        entry = self.free
        if entry:
            self.free = self.items[entry + LINK]
        else:
            entry = self.used
            self.used, self.items[entry + LINK] = entry + WIDTH, 0
        self.items[entry + TOTAL] = total
        self.items[entry + ESTIMATE] = estimate
        self.items[entry + TAG] = tag
        self.latest[tag & STATE_MASK] = entry
        if total >> DAY_BITS > self.today:
            self._file(entry, total >> DAY_BITS & (DAYS - 1))
        else:
            self._sink(entry, self.top, 0)
            self.top += 1

    def _file(self, entry: int, day: int) -> None:
        self.items[entry + LINK] = self.heads[day]
        self.heads[day] = entry
        self.busy[day >> 5] |= 1 << (day & 31)

    def take(self) -> int:
        tag = STALE
        while tag == STALE:
            while self.top == 0:
                self._open_next()
            self.top -= 1
            entry = self.stack[self.top]
            tag = self.items[entry + TAG]
            self._drop(entry)
        self.taken_cost = self.items[entry + TOTAL] - self.items[entry + ESTIMATE]
        return tag & STATE_MASK

    def _drop(self, entry: int) -> None:
        self.items[entry + TAG] = STALE
        self.items[entry + LINK] = self.free
        self.free = entry

    def _open_next(self) -> None:
        self.today = today = self._busy_day_after(self.today)
        day, top = today & (DAYS - 1), 0
        entry = self.heads[day]
        self.heads[day] = 0
        self.busy[day >> 5] ^= 1 << (day & 31)
        while entry:
            following = self.items[entry + LINK]
            if self.items[entry + TAG] == STALE:
                self._drop(entry)
            elif self.items[entry + TOTAL] >> DAY_BITS == today:
                self.stack[top] = entry
                top += 1
            else:
                self._file(entry, day)
            entry = following
        self.top = top
        if top > 1:
            self._sort(0, top)

    def _busy_day_after(self, day: int) -> int:
        day += 1
        bits = self.busy[(day & (DAYS - 1)) >> 5] >> (day & 31)
        while bits == 0:
            day = (day | 31) + 1
            bits = self.busy[(day & (DAYS - 1)) >> 5]
        return day + PLACE_OF_BIT[(bits & -bits) % 37]

    def _precedes(self, one: int, other: int) -> bool:
        gap = self.items[one + TOTAL] - self.items[other + TOTAL]
        estimate_gap = self.items[one + ESTIMATE] - self.items[other + ESTIMATE]
        tag_gap = self.items[one + TAG] - self.items[other + TAG]
        return (gap if gap else estimate_gap if estimate_gap else tag_gap) < 0

    def _sink(self, entry: int, at: int, first: int) -> None:
        """Puts it in the stack at `at`, or lower, under all that precede it."""
        while at > first and self._precedes(self.stack[at - 1], entry):
            self.stack[at] = self.stack[at - 1]
            at -= 1
        self.stack[at] = entry

    def _sort(self, first: int, end: int) -> None:
        """A merge sort of that part of the stack."""
        if end - first <= FEW:
            for at in range(first + 1, end):
                self._sink(self.stack[at], at, first)
        else:
            self._sort(first, (first + end) // 2)
            self._sort((first + end) // 2, end)
            self._merge(first, (first + end) // 2, end)

    def _merge(self, first: int, middle: int, end: int) -> None:
        """Merge two sorted parts. The first is copied to the upper half of `stack` to make room."""
        left = left_end = len(self.stack) // 2
        for at in range(first, middle):
            self.stack[left_end] = self.stack[at]
            left_end += 1
        while left < left_end:
            takes_right = middle < end and self._precedes(self.stack[left], self.stack[middle])
            self.stack[first] = self.stack[middle if takes_right else left]
            first, middle, left = first + 1, middle + takes_right, left + 1 - takes_right

    def entries(self) -> Iterator[tuple[int, int, int]]:
        day, found = self.today, memoryview(self.stack)[: self.top]
        while True:
            for entry in reversed(found):
                if self.items[entry + TAG] != STALE:
                    estimate = self.items[entry + ESTIMATE]
                    yield self.items[entry + TAG] & STATE_MASK, self.items[entry + TOTAL] - estimate, estimate
            day = self._busy_day_after(day)
            found = self._sorted_day(day)

    def _sorted_day(self, day: int) -> memoryview:
        entry, end = self.heads[day & (DAYS - 1)], self.top
        while entry:
            self.stack[end] = entry
            end += self.items[entry + TOTAL] >> DAY_BITS == day
            entry = self.items[entry + LINK]
        self._sort(self.top, end)
        return memoryview(bytes(memoryview(self.stack)[self.top : end])).cast("i")

    def dump(self) -> Saved:
        parts = memoryview(self.items)[: self.used], memoryview(self.stack)[: self.top], self.heads, self.busy
        return (self.today, self.added, self.free), tuple([memoryview(part).cast("B") for part in parts])

    def load(self, dumped: Saved) -> None:
        (self.today, self.added, self.free), parts = dumped
        self.used, self.top = len(parts[0]) // 8, len(parts[1]) // 4
        self.spare_entries()
        for view, part in zip(self.dump()[1], parts, strict=True):
            memoryview(view)[:] = part
        for entry in range(WIDTH, self.used, WIDTH):
            if self.items[entry + TAG] != STALE:
                self.latest[self.items[entry + TAG] & STATE_MASK] = entry
