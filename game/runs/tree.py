"""A run's search tree: a node for each push, under the node that pushed it.

It is recorded by a search of its own, and only grows. An earlier step sees the nodes that were pushed by then.
"""

from game.base.memory import resized, zeros
from game.runs.stops import take_step
from game.solvers.search import CHEAPEST, OLDEST, Search

MOST_NODES = 5_000_000  # enough for a maze of 3001x3001, in 160 MB
NO_NODE = 0  # nodes count from 1


class SearchTree:
    def __init__(self, search: Search, most: int = MOST_NODES) -> None:
        self.search = search
        self.most = most
        self.count = 0
        self.states = zeros("i", most + 1)
        self.parents = zeros("i", most + 1)
        self.youngest = zeros("i", most + 1)  # each node's last child
        self.elder = zeros("i", most + 1)  # its previous sibling
        self.pushed = zeros("i", most + 1)  # the step at which it was pushed
        self.left = zeros("i", most + 1)  # the step at which it was popped, or replaced by a cheaper push; or 0
        self.currents = zeros("i", 2 * most + 1)  # by step: the node whose neighbours are being tried
        self.held = zeros("i", 64)  # the nodes in the container: a stack's by place, a priority queue's by state

    @property
    def is_full(self) -> bool:
        return self.count == self.most

    def record(self, until: int) -> None:
        search = self.search
        while search.steps < until and self.count < self.most:
            current = self.currents[search.steps]
            is_push = take_step(search)
            needed = search.maze.room if search.pops_first == CHEAPEST else search.size + 1
            if len(self.held) < needed:
                self.held = resized(self.held, 2 * needed)
            self.currents[search.steps] = self._push(current) if is_push else self._pop()

    def _push(self, parent: int) -> int:
        search = self.search
        self.count = node = self.count + 1
        self.states[node], self.parents[node], self.pushed[node] = search.last, parent, search.steps
        self.elder[node], self.youngest[parent] = self.youngest[parent], node
        if search.pops_first == CHEAPEST:
            self.left[self.held[self.states[node]]] = search.steps
            self.held[self.states[node]] = node
        else:
            self.held[search.size - 1] = node
        return node if search.is_path else parent

    def _pop(self) -> int:
        search = self.search
        if search.pops_first == OLDEST:
            node = search.pops
        else:
            node = self.held[search.last if search.pops_first == CHEAPEST else search.size]
        self.left[node] = search.steps
        return self.parents[node] if search.is_path else node

    def children(self, node: int, step: int) -> list[int]:
        """The node's children at that step, in the order of their pushes."""
        found, child = [], self.youngest[node]
        while child != NO_NODE:
            if self.pushed[child] <= step:
                found.append(child)
            child = self.elder[child]
        return found[::-1]

    def is_held(self, node: int, step: int) -> bool:
        """Whether a node that has been pushed is still in the container."""
        return not 0 < self.left[node] <= step
