"""Backtracking with a stack.

The stack is the path from the start to where the search stands. Each step looks at the top:

    if it has a neighbour that is not marked:  mark that neighbour and push it
    otherwise:                                 pop, which is one step back along the path

The search ends when it pushes an exit, or pops the start. `dfs` and `textbook` differ in one thing only:
what becomes of a state's mark when it is popped.
"""

from array import array
from collections.abc import Iterator

from game.base.memory import resized, zeros
from game.maze.directions import JUMP, NOWHERE, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.solvers.search import Saved, Search, Step
from game.solvers.storage.marks import DEAD_END, ENTRY, FREED, MARKED, NO_ROUTE, ON_STACK, PLAIN, RUNNING, SOLVED


class Backtracker(Search):
    """`dfs`: a popped state stays marked, so no state is pushed twice."""

    def __init__(self, rules: Rules, order: Order) -> None:
        super().__init__(rules, order)
        self.jump = self.order.find(JUMP)  # its place in the order, or -1; it has no offset to look at
        self.stack = zeros("i", 64)  # the first `size` of these are in use
        self.tried = zeros("B", 64)  # for each entry, how many directions it has tried: the textbook's di + 1
        self.popped_shade = DEAD_END

    def advance(self, count: int) -> None:
        if count > 0 and self.pushes == 0:
            self.push_start()
            count -= 1
        while count > 0 and self.status == RUNNING:
            count -= self.backtrack(min(count, self.spare_entries()))

    def push_start(self) -> None:
        self.stack[0] = self.last = self.rules.start
        self.tried[0] = 0
        self.marks[self.last] = ON_STACK | NOWHERE
        self.size = self.peak = self.pushes = 1
        self.last_was_push = True
        if self.rules.is_exit(self.last):
            self.status = SOLVED

    def backtrack(self, count: int) -> int:
        """Take up to `count` steps, and return how many that was."""
        rules, order, offsets, jump = self.rules, self.ways, self.offsets, self.jump
        marks, stack, tried = self.marks, self.stack, self.tried
        size, peak, directions = self.size, self.peak, len(order)
        top, di = stack[size - 1], tried[size - 1]
        steps = neighbour = 0
        is_plain = False
        while steps < count:
            steps += 1

            # Find the top's next neighbour that is not marked. Walls come marked.
            while di < directions:
                neighbour = top + offsets[di]
                is_plain = marks[neighbour] == PLAIN
                if is_plain:
                    break
                if marks[neighbour] < MARKED or di == jump:  # a door, a key, a diagonal, a portal: ask the rules
                    neighbour = rules.neighbour(top, order[di])
                    if neighbour != BLOCKED and (neighbour >= self.room or marks[neighbour] < MARKED):
                        break
                di += 1

            if di == directions:
                # There is none: pop, and go on with the entry below from where it left off.
                marks[top] = self.popped_shade | marks[top] & ENTRY
                size -= 1
                if size == 0:
                    self.status = NO_ROUTE
                    break
                top, di = stack[size - 1], tried[size - 1]
                continue

            # There is one: mark it and push it.
            if is_plain:
                marks[neighbour] = ON_STACK | order[di]
            elif neighbour < self.room or self.make_room(neighbour):
                marks = self.marks
                marks[neighbour] = ON_STACK | self.entry(top, neighbour, order[di])
            else:
                steps -= 1
                break
            tried[size - 1] = di + 1
            stack[size] = top = neighbour
            tried[size] = di = 0
            size += 1
            if size > peak:
                peak = size
            if not is_plain and rules.is_exit(top):
                self.status = SOLVED
                break
        self.count_up(steps, size, peak, size > 0 and tried[size - 1] == 0)
        return steps

    # The rest is bookkeeping: counts, room on the stack, and the window's looking ahead and going back.

    def count_up(self, steps: int, size: int, peak: int, last_was_push: bool) -> None:
        pushes = (steps + size - self.size) // 2
        self.pushes += pushes
        self.pops += steps - pushes
        self.size, self.peak, self.last_was_push = size, peak, last_was_push
        self.current = self.stack[max(size - 1, 0)]
        self.last = self.current if last_was_push else self.stack[size]

    def spare_entries(self) -> int:
        """How many pushes are sure to fit on the stack; never none."""
        if self.size >= len(self.tried):
            self.tried = resized(self.tried, min(4 * self.size, self.room + 1))
            self.stack = resized(self.stack, len(self.tried))
        return len(self.tried) - self.size

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        route.frombytes(memoryview(self.stack)[: self.size].cast("B"))
        yield

    def upcoming(self) -> Step:
        if self.pushes == 0:
            return True, self.rules.start
        for direction in self.order[self.tried[self.size - 1] :]:
            neighbour = self.rules.neighbour(self.current, direction)
            if neighbour != BLOCKED and (neighbour >= self.room or self.marks[neighbour] < MARKED):
                return True, neighbour
        return False, self.current

    def footprint(self) -> int:
        return super().footprint() + 5 * self.peak

    def views(self) -> Saved:
        numbers, buffers = super().views()
        return numbers, (
            *buffers,
            memoryview(self.stack)[: self.size].cast("B"),
            memoryview(self.tried)[: self.size],
        )

    def restore(self, saved: Saved) -> None:
        super().restore(saved)
        self.spare_entries()
        memoryview(self.stack)[: self.size] = memoryview(saved[1][1]).cast("i")
        memoryview(self.tried)[: self.size] = saved[1][2]


class Textbook(Backtracker):
    """`textbook`: a popped state is freed, so the search may come back to it along another path."""

    def __init__(self, rules: Rules, order: Order) -> None:
        super().__init__(rules, order)
        self.popped_shade = FREED
