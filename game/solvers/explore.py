"""Searching with a frontier: pop a state, stop if it is an exit, otherwise push its neighbours.

With a stack that is `worklist`, with a queue `bfs`, and with a priority queue `dijkstra` or `astar`.
"""

from array import array
from collections.abc import Iterator
from itertools import chain

from game.base import cache
from game.base.memory import resized, zeros
from game.maze.directions import JUMP, NOWHERE, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED, DIAGONAL_UNIT, UNIT
from game.solvers.estimate import exit_goals, portal_goal
from game.solvers.frontiers import Entry, Frontier, PriorityQueue
from game.solvers.search import Saved, Search, Step
from game.solvers.storage.marks import (
    DEAD_END,
    DIRECTION,
    ENTRY,
    EXPANDED,
    FRONTIER_STATE_LIMIT,
    NO_ROUTE,
    PICKED_UP,
    PLAIN,
    RUNNING,
    SHADE,
    SOLVED,
    UNSEEN,
    WAITING,
)


class Explorer(Search):
    """Marks a state when it pushes it, and never pushes it again."""

    def __init__(self, rules: Rules, order: Order, frontier: Frontier) -> None:
        super().__init__(rules, order)
        self.state_limit = FRONTIER_STATE_LIMIT
        self.frontier = frontier
        self.tried = len(self.order)  # how many directions the current state has tried
        self.pending = rules.start  # the state that the next step pushes; BLOCKED if it is a pop
        self.layered = rules.level.has_pickups
        self.watchful = self.layered  # whether a pop is looked at: it need not be, until an exit has been pushed
        self.simple = -1 if self.layered else PLAIN  # the mark of a state whose push has nothing else to note
        # Marks from this one up need no second look. A jump has no offset, so it sees the current state's EXPANDED.
        self.closed = DEAD_END if rules.twins else WAITING
        self.overview = bytearray(rules.area if self.layered else 1)  # each spot's latest mark, in any layer

    def advance(self, count: int) -> None:
        if count > 0 and self.pushes == 0:
            self.push(self.rules.start, NOWHERE, False)
            self.pushes, self.last = 1, self.rules.start
            self.explore(0)
            count -= 1
        while count > 0 and self.status == RUNNING:
            count -= self.explore(min(count, self.frontier.spare_entries()))

    def explore(self, count: int) -> int:
        """Take up to `count` steps, and return how many that was.

        It goes on until it knows the step after those, so that a failed search ends on its last pop.
        """
        order, offsets, marks, frontier = self.ways, self.offsets, self.marks, self.frontier
        current, tried, last, left, pops = self.current, self.tried, self.last, count, 0
        closed, simple = self.closed, self.simple
        self.pending = BLOCKED
        while True:
            # Push the current state's neighbours. Walls come marked.
            while tried < len(offsets):
                beside = current + offsets[tried]
                mark = marks[beside]
                if mark < closed:
                    if mark == simple and left > 0:  # `push` for plain floor, without the cost of a call
                        marks[beside] = WAITING | order[tried]
                        frontier.items[frontier.end] = last = beside
                        frontier.end += 1
                        self.size += 1
                        left -= 1
                    elif (state := self.to_push(beside, mark, order[tried])) != BLOCKED:
                        if left == 0 or not self.push(state, order[tried], mark == PLAIN):
                            self.pending = state
                            count, left = count - left, 0
                            break
                        if self.layered:
                            marks = self.marks
                        last, left = state, left - 1
                tried += 1
            self.peak = max(self.peak, self.size)
            if left == 0 or self.size == 0:
                break

            # Pop.
            current = frontier.take()
            while marks[current] >= EXPANDED:  # stale: it was pushed again, cheaper
                current = frontier.take()
            cache.prefetch(marks, frontier.soon)
            marks[current] = EXPANDED | marks[current] & ENTRY
            self.size -= 1
            self.current = last = current
            tried, left, pops = 0, left - 1, pops + 1
            if self.watchful:
                if self.layered:
                    self.overview[current % self.rules.area] = marks[current]
                if self.rules.is_exit(current):
                    self.status = SOLVED
                    break
        if self.status == RUNNING and self.size == 0 and self.pending == BLOCKED:
            self.status = NO_ROUTE
        self.pushes, self.pops = self.pushes + count - left - pops, self.pops + pops
        self.tried, self.last, self.last_was_push = tried, last, marks[last] < EXPANDED
        return count - left

    def to_push(self, beside: int, mark: int, direction: int) -> int:
        """The state to push for a move toward `beside`, or BLOCKED."""
        if mark == PLAIN:
            return beside
        if direction != JUMP and mark >= WAITING and not self.is_dear(beside):
            return BLOCKED
        state = self.rules.neighbour(self.current, direction)
        return state if state != BLOCKED and self.is_worth_pushing(state, direction) else BLOCKED

    def is_worth_pushing(self, state: int, direction: int) -> bool:
        return state >= self.room or self.marks[state] <= PLAIN or self.improves(state, direction)

    def push(self, state: int, direction: int, is_plain: bool) -> bool:
        """False if there is no room for it."""
        if state >= self.room and not self.make_room(state):
            return False
        if not is_plain and self.rules.is_exit(state):
            self.watchful = True
        self.enqueue(state, direction, is_plain)
        self.size += self.marks[state] <= PLAIN
        mark = WAITING | direction
        if self.layered:
            self.overview[state % self.rules.area] = mark = WAITING | self.entry(self.current, state, direction)
        self.marks[state] = mark
        return True

    def is_dear(self, state: int) -> bool:
        """Whether a waiting state costs enough that a move from the current one might be cheaper."""
        return False

    def improves(self, state: int, direction: int) -> bool:
        return False

    def enqueue(self, state: int, direction: int, is_plain: bool) -> None:
        self.frontier.add(state, 0, 0)

    def carry_on(self) -> None:
        self.status = RUNNING
        self.explore(0)

    def waiting(self) -> Iterator[Entry]:
        """The live entries, in the order in which they would be popped."""
        listed, marks = set(), memoryview(self.marks)
        for entry in self.frontier.entries():
            if marks[entry[0]] & SHADE == WAITING and entry[0] not in listed:
                listed.add(entry[0])
                yield entry

    def upcoming(self) -> Step:
        return (False, next(self.waiting())[0]) if self.pending == BLOCKED else (True, self.pending)

    def way_back(self, state: int, most: int) -> "array[int]":
        """`state` and those that led to it, as far as the start but no more than `most`."""
        states = zeros("i", 64)
        length = 0
        while length < most:
            if length == len(states):
                states = resized(states, 2 * length)
            states[length] = state
            length += 1
            mark = self.marks[state]
            if mark & DIRECTION == NOWHERE or mark & SHADE == UNSEEN:
                break
            state = self.rules.before(state, mark & DIRECTION, mark & PICKED_UP != 0)
        return array("i", bytes(memoryview(states)[:length]))

    def trace_route(self, route: "array[int]", piece: int) -> Iterator[None]:
        route.append(self.current)
        while len(more := self.way_back(route[len(route) - 1], piece)) > 1:
            route.extend(more[1:])
            yield
        route.reverse()

    def footprint(self) -> int:
        return super().footprint() + 8 * self.peak

    def views(self) -> Saved:
        numbers, buffers = super().views()
        return (*numbers, self.tried, self.pending), (*buffers, memoryview(self.overview), self.frontier.dump())

    def restore(self, saved: Saved) -> None:
        super().restore(saved)
        self.tried, self.pending = saved[0][8:]
        self.watchful = True
        self.overview = bytearray(saved[1][1])
        self.frontier.load(memoryview(saved[1][2]))


class Cheapest(Explorer):
    """`dijkstra`, or with `aimed` `astar`: pops the cheapest state, and pushes one again that it finds cheaper."""

    def __init__(self, rules: Rules, order: Order, aimed: bool) -> None:
        self.queue = PriorityQueue()
        self.aimed = aimed
        super().__init__(rules, order, self.queue)
        self.simple, self.closed = -1, max(self.closed, EXPANDED)
        self.costs = zeros("q", rules.area)  # up to date for the current state and those that wait
        self.aim_at(exit_goals(rules) if aimed else [])
        if aimed:
            # A portal is a goal too, or the estimate would overshoot. Each round allows for one more jump.
            exits = exit_goals(rules)
            for _ in range(len(rules.twins) // 2):
                self.aim_at(
                    exits + [portal_goal(rules, one, self.estimate(other)) for one, other in rules.twins.items()]
                )

    def aim_at(self, goals: list[tuple[int, int, int, int, int]]) -> None:
        self.goals = array("q", [*chain(*goals), 0])  # a compiled view cannot be empty
        self.goals_end = 5 * len(goals)

    def estimate(self, state: int) -> int:
        """The cost to the nearest goal if there were no walls: never more than the true cost."""
        index = (state if state < self.rules.area else state % self.rules.area) - 1
        row, col = index // self.rules.stride - 1, index % self.rules.stride
        best = 0
        for at in range(0, self.goals_end, 5):
            rows = max(self.goals[at] - row, row - self.goals[at + 2], 0)
            cols = max(self.goals[at + 1] - col, col - self.goals[at + 3], 0)
            cost = (rows + cols) * UNIT + self.goals[at + 4]
            if self.rules.diagonals:
                cost -= min(rows, cols) * (2 * UNIT - DIAGONAL_UNIT)
            if at == 0 or cost < best:
                best = cost
        return best

    def cost_through_current(self, state: int, direction: int) -> int:
        return self.costs[self.current] + self.rules.cost(self.current, direction)

    def is_dear(self, state: int) -> bool:
        return self.marks[state] < EXPANDED and self.costs[state] > self.costs[self.current] + UNIT

    def improves(self, state: int, direction: int) -> bool:
        if self.marks[state] & SHADE != WAITING:
            return False
        return self.cost_through_current(state, direction) < self.costs[state]

    def enqueue(self, state: int, direction: int, is_plain: bool) -> None:
        cost = 0
        if direction != NOWHERE:
            cost = self.costs[self.current] + UNIT if is_plain else self.cost_through_current(state, direction)
        self.costs[state] = cost
        self.queue.add(state, cost, self.estimate(state))

    def make_room(self, state: int) -> bool:
        made = Explorer.make_room(self, state)
        self.match_room()
        return made

    def match_room(self) -> None:
        if len(self.costs) < self.room:
            self.costs = resized(self.costs, self.room)

    def footprint(self) -> int:
        return super().footprint() + 8 * len(self.costs)

    def views(self) -> Saved:
        """The costs are left out: the queue holds all that still matter, but for the current state's."""
        numbers, buffers = super().views()
        return (*numbers, self.queue.added, self.costs[self.current]), (*buffers, self.queue.heap.dump())

    def restore(self, saved: Saved) -> None:
        super().restore((saved[0][:10], saved[1]))
        self.match_room()
        self.queue.heap.load(memoryview(saved[1][3]))
        self.queue.write_costs(self.costs)
        self.queue.added, self.costs[self.current] = saved[0][10:]
