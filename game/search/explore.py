"""Searching with a frontier: pop a state, stop if it is an exit, otherwise push its neighbours.

With a stack that is `worklist`, with a queue `bfs`, and with a priority queue `dijkstra` or `astar`.
"""

from array import array
from collections.abc import Iterator
from itertools import chain

from game.base.memory import resized, zeros
from game.maze.directions import NOWHERE, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED, DIAGONAL_UNIT, UNIT
from game.search.estimate import exit_goals, portal_goal
from game.search.frontiers import Entry, Frontier, PriorityQueue
from game.search.marks import (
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
from game.search.search import Saved, Search, Step


class Explorer(Search):
    """Marks a state when it pushes it, and never pushes it again."""

    def __init__(self, rules: Rules, order: Order, frontier: Frontier) -> None:
        super().__init__(rules, order)
        self.state_limit = FRONTIER_STATE_LIMIT
        self.frontier = frontier
        self.priced = False  # whether costs are kept
        self.tried = len(self.order)  # how many directions the current state has tried
        self.pending = rules.start  # the state that the next step pushes; BLOCKED if it is a pop
        self.may_hold_exit = False  # until one is pushed, a pop need not ask
        self.layered = rules.level.has_pickups
        self.overview = bytearray(rules.area if self.layered else 1)  # each spot's latest mark, in any layer

    def advance(self, count: int) -> None:
        rules, order, offsets, marks, frontier = self.rules, self.ways, self.offsets, self.marks, self.frontier
        directions, jump, priced, layered = len(order), self.jump, self.priced, self.layered
        current, tried, pending, size, peak = self.current, self.tried, self.pending, self.size, self.peak
        status, last, steps, pops = self.status, self.last, 0, 0
        while steps < count and status == RUNNING:
            if pending == BLOCKED:  # Pop.
                current = frontier.take()
                while marks[current] >= EXPANDED:  # stale: it was pushed again, cheaper
                    current = frontier.take()
                mark = EXPANDED | marks[current] & ENTRY
                self.current = last = current
                tried, size, pops = 0, size - 1, pops + 1
                if self.may_hold_exit and rules.is_exit(current):
                    status = SOLVED
            else:  # Push.
                if layered and pending >= self.room:
                    if not self.make_room(pending):
                        status = self.status
                        break
                    marks = self.marks
                direction = NOWHERE if pending == current else order[tried - 1]
                is_plain = marks[pending] == PLAIN
                if not is_plain and rules.is_exit(pending):
                    self.may_hold_exit = True
                if priced:
                    self.enqueue(pending, direction, is_plain)
                else:
                    frontier.add(pending, 0, 0)
                mark = WAITING | (self.entry(current, pending, direction) if layered else direction)
                last, size = pending, size + (marks[pending] <= PLAIN)
                if size > peak:
                    peak = size
            steps += 1
            marks[last] = mark
            if layered:
                self.overview[last % rules.area] = mark

            # Find the next neighbour to push. Doing so now lets a failed search end on its last pop.
            while tried < directions:
                pending = current + offsets[tried]
                mark = marks[pending]
                tried += 1
                if mark == PLAIN:
                    break
                if mark < PLAIN or tried - 1 == jump or (priced and mark < EXPANDED and self.is_dear(pending)):
                    pending = rules.move(current, order[tried - 1])
                    if pending != BLOCKED and self.is_worth_pushing(pending, order[tried - 1]):
                        break
            else:
                pending = BLOCKED
                if size == 0 and status == RUNNING:
                    status = NO_ROUTE
        self.status, self.tried, self.pending, self.size, self.peak = status, tried, pending, size, peak
        self.pushes, self.pops = self.pushes + steps - pops, self.pops + pops
        self.last, self.last_was_push = last, marks[last] < EXPANDED if steps else self.last_was_push

    def is_worth_pushing(self, state: int, direction: int) -> bool:
        return state >= self.room or self.marks[state] <= PLAIN or self.improves(state, direction)

    def is_dear(self, state: int) -> bool:
        """Whether a waiting state costs enough that a move from the current one might be cheaper."""
        return False

    def improves(self, state: int, direction: int) -> bool:
        return False

    def enqueue(self, state: int, direction: int, is_plain: bool) -> None:
        raise NotImplementedError

    def carry_on(self) -> None:
        self.status = NO_ROUTE if self.size == 0 and self.pending == BLOCKED else RUNNING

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
        self.may_hold_exit = True
        self.overview = bytearray(saved[1][1])
        self.frontier.load(memoryview(saved[1][2]))


class Cheapest(Explorer):
    """`dijkstra`, or with `aimed` `astar`: pops the cheapest state, and pushes one again that it finds cheaper."""

    def __init__(self, rules: Rules, order: Order, aimed: bool) -> None:
        self.queue = PriorityQueue()
        self.aimed = aimed
        super().__init__(rules, order, self.queue)
        self.priced = True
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
        return self.costs[self.current] + self.rules.cost(state, direction)

    def is_dear(self, state: int) -> bool:
        return self.costs[state] > self.costs[self.current] + UNIT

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
        return (*numbers, self.queue.added, self.costs[self.current]), buffers

    def restore(self, saved: Saved) -> None:
        super().restore((saved[0][:10], saved[1]))
        self.match_room()
        self.queue.write_costs(self.costs)
        self.queue.added, self.costs[self.current] = saved[0][10:]
