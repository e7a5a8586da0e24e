"""Search loops that each contain a common bug. A run has that bug if the loop makes exactly the same steps."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, permutations
from typing import NamedTuple

from game.judge.bugs import Bug
from game.judge.traces import Statement
from game.maze.directions import STRAIGHT, Order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.runs.plan import Plan

MOST_COMPARED = 2_000  # steps


class ImitatedStep(NamedTuple):
    is_push: bool
    state: int


class Imitation:
    """Each `turn` is the body of a student's `while` loop."""

    def __init__(self, rules: Rules, directions: Order) -> None:
        self._rules, self._directions = rules, directions
        self.stack: list[int] = []
        self.marked: set[int] = set()

    def steps(self, turn: "Turn") -> Iterator[ImitatedStep]:
        yield self.push(self._rules.start)
        while self.stack:
            neighbours = (self._rules.neighbour(self.stack[-1], way) for way in self._directions)
            if not (made := list(turn(self, [state for state in neighbours if state != BLOCKED]))):
                return
            yield from made

    def push(self, state: int) -> ImitatedStep:
        self.marked.add(state)
        self.stack.append(state)
        return ImitatedStep(True, state)

    def pop(self) -> ImitatedStep:
        return ImitatedStep(False, self.stack.pop())

    def unmarked(self, states: list[int]) -> list[int]:
        return [state for state in states if state not in self.marked]


Turn = Callable[[Imitation, list[int]], Iterator[ImitatedStep]]


def _pushes_all(search: Imitation, neighbours: list[int]) -> Iterator[ImitatedStep]:
    fresh = search.unmarked(neighbours)
    yield from map(search.push, fresh) if fresh else [search.pop()]


def _always_pops(search: Imitation, neighbours: list[int]) -> Iterator[ImitatedStep]:
    yield from map(search.push, search.unmarked(neighbours)[:1])
    yield search.pop()


def _pops_at_marked(search: Imitation, neighbours: list[int]) -> Iterator[ImitatedStep]:
    for state in neighbours:
        if state not in search.marked:
            yield search.push(state)
            return
        if not search.stack:
            return  # the program crashes here
        yield search.pop()


def _one_neighbour(search: Imitation, neighbours: list[int]) -> Iterator[ImitatedStep]:
    yield search.push(neighbours[0]) if search.unmarked(neighbours[:1]) else search.pop()


def _one_try_each(search: Imitation, neighbours: list[int]) -> Iterator[ImitatedStep]:
    fresh = search.unmarked(neighbours)
    if fresh:
        yield search.push(fresh[0])
    while not fresh and search.stack:
        yield search.pop()


TURNS: dict[Bug, Turn] = {
    "pushes-all": _pushes_all,
    "always-pops": _always_pops,
    "pops-at-marked": _pops_at_marked,
    "one-neighbour": _one_neighbour,
    "di-not-resumed": _one_try_each,
}


def imitated(plan: Plan, steps: Sequence[Statement]) -> set[Bug]:
    """The bugs whose loops make these steps. A program may try four directions in an order of its own."""
    rules = plan.rules
    given = rules.directions(plan.order)
    orders = list(permutations(given)) if set(given) <= set(STRAIGHT) else [given]
    return {
        bug
        for bug, turn in TURNS.items()
        if any(_is_same(rules, Imitation(rules, order).steps(turn), steps) for order in orders)
    }


def _is_same(rules: Rules, imitation: Iterator[ImitatedStep], steps: Sequence[Statement]) -> bool:
    """Compares the steps up to the first push of an exit, because programs differ in how soon they stop there."""
    for step, made in zip(steps[:MOST_COMPARED], chain(imitation, [None]), strict=False):
        if not made or step.push != made.is_push or step.cell not in (None, rules.cell(made.state)):
            return False
        if made.is_push and rules.is_exit(made.state):
            return True
    return len(steps) >= MOST_COMPARED or next(imitation, None) is None
