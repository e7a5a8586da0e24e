"""Goes through a faulty run again, past its mistakes, and records how it behaves."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.judge.traces import Statement
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.maze.states import BLOCKED


@dataclass(slots=True)
class RetracedEntry:
    state: int
    parent: "RetracedEntry | None"
    depth: int
    child: int = BLOCKED  # the state that it pushed last
    times: int = 0  # how often in a row


class Event(NamedTuple):
    """A step, and the move that it made or left out."""

    step: int  # counted from 0
    source: int
    target: int


class Skip(NamedTuple):
    """A neighbour that had not been pushed when the search left `source` for good."""

    source: int
    target: int
    direction: int
    had_child: bool
    depth: int


class Retracing:
    """Facts about a run. The steps are followed up to an exit, or up to a step that is not possible at all."""

    def __init__(self, rules: Rules, steps: Sequence[Statement], is_queue: bool) -> None:
        self.rules = rules
        self.is_backtracking = len(steps) < 3 or steps[1].push  # a worklist or a queue takes the start out first
        self.container: deque[RetracedEntry] = deque()
        self.current: RetracedEntry | None = None  # the top, or what was last taken out
        self.pushes: Counter[int] = Counter()
        self.popped: set[int] = set()
        self.directions: set[int] = set()  # the directions of the run's moves
        self.skips: list[Skip] = []
        self.repeats: list[Event] = []  # pushes of a state that is in the container
        self.returns: list[Event] = []  # pushes of a state that was popped
        self.circle: Event | None = None  # the first move that one path makes twice
        self.retry: Event | None = None  # the first time that an entry pushes what it has just popped
        self.most_retries = 0
        self.has_branched = False  # whether an entry pushed two different states
        # Whether the run repeated a move, and then avoided a state that it had chosen there before and has popped.
        self.has_learnt = False
        self.has_avoided_start = False  # whether the run popped a cell beside the start before it repeated a push
        self.has_won = False
        self.deepest = 0
        self.followed = 0  # how many steps were followed
        self._is_queue = is_queue
        self._held: Counter[int] = Counter()
        self._path: Counter[tuple[int, int]] = Counter()  # the moves on a backtracking stack
        self._first_choices: dict[tuple[int, int], int] = {}
        for step in steps:
            if self.has_won or not (self._push(step) if step.push else self._pop(step)):
                break
            self.followed += 1
        self.stray = steps[self.followed] if self.followed < len(steps) and not self.has_won else None
        if self.current and not (self.container or self.stray or self.has_won):
            self._leave(self.current)

    def untried(self, state: int) -> dict[int, int]:
        """The neighbours that were never pushed, by direction."""
        neighbours = {way: self.rules.neighbour(state, way) for way in self.rules.directions()}
        return {way: to for way, to in neighbours.items() if to != BLOCKED and to not in self.pushes}

    @property
    def is_at_first_dead_end(self) -> bool:
        if not (self.is_backtracking and self.current) or self.popped or self.repeats or self.stray or self.has_won:
            return False
        return not self.untried(self.current.state)

    def _push(self, step: Statement) -> bool:
        rules, source = self.rules, self.current
        if source and step.cell:
            move = rules.attempt_toward(source.state, step.cell)
            if isinstance(move, Refusal):
                return False
            self.directions.add(move.direction)
            self._note_move(source, move.state)
            entry = RetracedEntry(move.state, source, source.depth + 1)
        elif self.followed or step.cell != rules.cell(rules.start):
            return False
        else:
            entry = RetracedEntry(rules.start, None, 0)
        self.container.append(entry)
        self.deepest = max(self.deepest, entry.depth)
        self.pushes[entry.state] += 1
        self._held[entry.state] += 1
        if self.is_backtracking:
            self.current = entry
        self.has_won = rules.is_exit(entry.state)
        return True

    def _note_move(self, source: RetracedEntry, target: int) -> None:
        event = Event(self.followed, source.state, target)
        if self._held[target]:
            self.repeats.append(event)
        if target in self.popped:
            self.returns.append(event)
        if self._closes_circle(source, target):
            self.circle = self.circle or event
        if source.parent and source.child == BLOCKED:
            before = self._first_choices.setdefault((source.parent.state, source.state), target)
            self.has_learnt |= before != target and before in self.popped
        self.has_branched |= source.child not in (BLOCKED, target)
        source.child, source.times = target, source.times + 1 if source.child == target else 1
        if source.times > 1:
            self.retry, self.most_retries = self.retry or event, max(self.most_retries, source.times - 1)

    def _closes_circle(self, source: RetracedEntry, target: int) -> bool:
        if self.is_backtracking:
            self._path[source.state, target] += 1
            return self._path[source.state, target] > 1
        # A search may push where it came from, and skip that entry later. Only one with no marks goes on from there.
        before = source.parent
        goes_to_and_fro = before and before.parent and (before.parent.state, before.state) == (source.state, target)
        return bool(goes_to_and_fro and source.state != self.rules.start) or source.depth > 2 * len(self.pushes)

    def _pop(self, step: Statement) -> bool:
        if not self.container:
            return False
        is_oldest = self._is_queue and not self.is_backtracking
        if step.cell not in (None, self.rules.cell(self.container[0 if is_oldest else -1].state)):
            return False
        if self.current:
            self._leave(self.current)
        entry = self.container.popleft() if is_oldest else self.container.pop()
        self._held[entry.state] -= 1
        self.popped.add(entry.state)
        self.current = entry.parent if self.is_backtracking else entry
        if self.is_backtracking and entry.parent:
            self._path[entry.parent.state, entry.state] -= 1
            self.has_avoided_start |= entry.depth == 1 and self.rules.is_reversible and not self.repeats
        return True

    def _leave(self, entry: RetracedEntry) -> None:
        for direction, target in self.untried(entry.state).items():
            self.skips.append(Skip(entry.state, target, direction, entry.child != BLOCKED, entry.depth))
