"""Numbers for things that are met one by one: states, and sets of spots. Millions must fit in memory."""

from collections.abc import Iterator

from game.base.memory import resized, zeros

MOST_RECORDS = 22_000_000  # 24 million fit in 384 MB. The rest are for the last move, which may be a long slide
LEAF_SPOTS, WORD_SPOTS = 120, 30


class Numbering:
    """Gives each different record of four numbers the next number from 0. A dict needs ten times the memory."""

    def __init__(self) -> None:
        self.count = 0
        self.fields = zeros("i", 4 * 92)  # eight times as much each time, up to 24 million records
        self.slots = zeros("i", 256)  # a hash table of each record's number plus 1

    def field(self, number: int, index: int) -> int:
        return self.fields[4 * number + index]

    def find(self, a: int, b: int, c: int, d: int) -> int:
        """The record's number, or -1 if it has none yet."""
        return self.slots[self._slot(a, b, c, d)] - 1

    def number(self, a: int, b: int, c: int, d: int) -> int:
        slot = self._slot(a, b, c, d)
        if self.slots[slot]:
            return self.slots[slot] - 1
        at = 4 * self.count
        if at == len(self.fields):
            self.fields = resized(self.fields, 8 * at)
        self.fields[at], self.fields[at + 1], self.fields[at + 2], self.fields[at + 3] = a, b, c, d
        self.count += 1
        self.slots[slot] = self.count
        if 4 * self.count > 3 * len(self.slots):
            self._grow()
        return at // 4

    def _slot(self, a: int, b: int, c: int, d: int) -> int:
        """Where the record is in the table, or else the free slot where it belongs."""
        mask = len(self.slots) - 1
        mixed = a * 1_000_000_007 + b * 998_244_353 + c * 754_974_721 + d * 469_762_049
        slot = ((mixed ^ mixed >> 29) & 0x7FFFFFFF) * 2_146_121_005 >> 24 & mask
        while self.slots[slot]:
            at = 4 * (self.slots[slot] - 1)
            is_alike = self.fields[at] == a and self.fields[at + 1] == b
            if is_alike and self.fields[at + 2] == c and self.fields[at + 3] == d:
                break
            slot = (slot + 1) & mask
        return slot

    def _grow(self) -> None:
        self.slots = zeros("i", 2 * len(self.slots))
        for at in range(0, 4 * self.count, 4):
            slot = self._slot(self.fields[at], self.fields[at + 1], self.fields[at + 2], self.fields[at + 3])
            self.slots[slot] = at // 4 + 1


class SpotSets:
    """Sets of spots, each known by a number: equal sets have the same one, and 0 is the empty set.

    A set is a tree. A leaf holds a bit for each of 120 spots, and any other node four smaller sets. Sets share the
    nodes that they have in common, so one more spot costs a few nodes, however many the set has.
    """

    def __init__(self, area: int) -> None:
        self.nodes = Numbering()
        self.nodes.number(0, 0, 0, 0)
        self.span = LEAF_SPOTS  # how many spots the root covers
        while self.span < area:
            self.span *= 4

    def is_full(self) -> bool:
        return self.nodes.count > MOST_RECORDS

    def has(self, node: int, spot: int) -> bool:
        part = self.span // 4
        while part >= WORD_SPOTS:
            node = self.nodes.field(node, spot // part)
            spot, part = spot % part, part // 4
        return node >> spot & 1 == 1

    def adding(self, node: int, spot: int) -> int:
        return self._adding(node, spot, self.span // 4)

    def _adding(self, node: int, spot: int, part: int) -> int:
        index = spot // part
        old = self.nodes.field(node, index)
        added = old | 1 << spot % part if part == WORD_SPOTS else self._adding(old, spot % part, part // 4)
        return self.nodes.number(
            added if index == 0 else self.nodes.field(node, 0),
            added if index == 1 else self.nodes.field(node, 1),
            added if index == 2 else self.nodes.field(node, 2),
            added if index == 3 else self.nodes.field(node, 3),
        )

    def spots(self, node: int) -> Iterator[int]:
        todo = [(node, 0, self.span)]
        while todo:
            node, first, span = todo.pop()
            if span == WORD_SPOTS:
                yield from [first + bit for bit in range(span) if node >> bit & 1]
            elif node:
                todo += [(self.nodes.field(node, index), first + index * span // 4, span // 4) for index in range(4)]
