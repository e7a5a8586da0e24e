"""A level as tables of states and moves, from which a script that knows no rules can play it.

A cell is `row * cols + col`, and state 0 is the start. A *column* has an entry for each state, or one entry for them
all. A move's details are given as offsets, so that few different *outcomes* serve all states and the tables pack well.
"""

import re
from bisect import bisect_left
from collections.abc import Generator, Hashable, Iterable
from heapq import heappop, heappush
from typing import Any

from game.base.errors import ClewError
from game.maze.directions import NOWHERE, OPPOSITE, STRAIGHT, WAIT
from game.maze.level import Cell, Level
from game.maze.moves import Catch, Move
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.maze.states import UNIT, plain_cost
from game.play.progress import fingerprint, stars_for
from game.play.sight import disc_of_sight
from game.play.walk import steps_back_by_undo
from game.runs.reasons import explain
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import RUNNING, SOLVED
from game.text import _

MOST_STATES = 100_000  # an open floor of 301 by 301 cells fits
MOST_EXPLAINED = 5_000  # steps of the solver that have a sentence
SLICE = 4  # states, or explained steps, between yields
QUICK_SLICE = 512  # the same, for lighter work

ABSENT = -1  # in place of a hint, a Minotaur or a step back
ASK_EARLIER = -2  # in place of a step back: a wait is undone with the move before it
POPPED = -1  # among the solver's steps, in which a push is its direction
WRITTEN_CELL = re.compile(r"\((\d+), (\d+)\)")

GameTables = dict[str, Any]


class TooManyStates(ClewError):
    def __init__(self, name: str) -> None:
        super().__init__(
            _("{name} has too many states for a page (the limit is {limit:,})", name=name, limit=MOST_STATES)
        )


def level_tables(name: str, level: Level) -> Generator[None, None, GameTables]:
    """All that is needed to play the level. `name` is for the error, if it has too many states."""
    graph = _StateGraph(Rules(level))
    if not (yield from graph.explore()):
        raise TooManyStates(name)
    hints, par = yield from graph.cheapest_ways()
    tables: GameTables = {
        "key": fingerprint(level),
        "rows": level.rows,
        "cols": level.cols,
        "unit": UNIT,
        "states": len(graph.states),
        "directions": graph.rules.directions(),
        "cell": graph.cells,
        "look": _column(graph.look),
        "looks": list(graph.looks),
        "minotaur": _column(graph.minotaur),
        "wins": graph.wins,
        "moves": graph.moves,
        "targets": graph.targets,
        "outcomes": graph.outcomes,
        "hint": hints,
        "par": par,
        "stars": None if par is None else [_longest_for(stars, par) for stars in (3, 2)],
        "fog": level.fog,
        "sight": disc_of_sight(level.fog) if level.fog else [],
    }
    tables["solver"] = yield from _solver_steps(level)
    return tables


def _column(entries: list[int]) -> list[int]:
    return entries[:1] if entries.count(entries[0]) == len(entries) else entries


def _cell_number(level: Level, cell: Cell) -> int:
    return cell[0] * level.cols + cell[1]


def _longest_for(stars: int, par: int) -> int:
    """The longest thread that earns so many stars."""
    lengths = range(2 * par + UNIT)
    return bisect_left(lengths, True, key=lambda length: stars_for(plain_cost(length), plain_cost(par)) < stars) - 1


class _StateGraph:
    """Every state that a player can reach, numbered in breadth-first order, and what each direction does there."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.states = [rules.start]
        self.cells: list[int] = []
        self.look: list[int] = []
        self.minotaur: list[int] = []
        self.wins: list[int] = []
        self.looks: dict[int, int] = {}  # for each set of things held, its number
        self.moves: list[list[int]] = [[] for direction in range(NOWHERE)]
        self.targets: list[list[int]] = [[] for direction in range(NOWHERE)]
        self.outcomes: list[dict[str, object]] = []
        self._numbers = {rules.start: 0}
        self._outcome_numbers: dict[Hashable, int] = {}
        # The moves into each state, as linked lists: many small lists would make the garbage collector pause.
        self._last_entry = [ABSENT]
        self._entries: list[tuple[int, int, int, int]] = []  # source, direction, cost, and the entry before

    def explore(self) -> Generator[None, None, bool]:
        """False if there are too many states."""
        rules, level = self.rules, self.rules.level
        # A direction that the level lacks is refused alike everywhere, so it is tried only at the start.
        directions = sorted({*STRAIGHT, *rules.directions()})
        for number, state in enumerate(self.states):  # the list grows as states are met
            minotaur = rules.minotaur(state)
            self.cells.append(_cell_number(level, rules.cell(state)))
            self.look.append(self._look_of(rules.held(state)))
            self.minotaur.append(_cell_number(level, minotaur) if minotaur else ABSENT)
            if has_won := rules.is_exit(state):
                self.wins.append(number)
            for direction in directions if number else range(NOWHERE):
                move = None if has_won else rules.attempt(state, direction)
                self.moves[direction].append(0 if move is None else self._outcome_of(move))
                self.targets[direction].append(self._link(number, move) - number if isinstance(move, Move) else 0)
            if len(self.states) > MOST_STATES or rules.is_full():
                return False
            if number % SLICE == 0:
                yield
        return True

    def _look_of(self, held: int) -> int:
        return self.looks.setdefault(held, len(self.looks))

    def _link(self, source: int, move: Move) -> int:
        target = self._numbers.setdefault(move.state, len(self.states))
        if target == len(self.states):
            self.states.append(move.state)
            self._last_entry.append(ABSENT)
        self._entries.append((source, move.direction, move.cost, self._last_entry[target]))
        self._last_entry[target] = len(self._entries) - 1
        return target

    def _outcome_of(self, move: Move | Refusal) -> int:
        """The number of an outcome from the state that was added last."""
        if not isinstance(move, Move | Catch):
            if move not in self._outcome_numbers:
                self._add_outcome(move, {"kind": "refusal", "name": move.name, "says": move.advice})
            return self._outcome_numbers[move]
        outcome: dict[str, object]
        if isinstance(move, Move):
            outcome = {"kind": "move", "cost": move.cost, "back": self._step_back(move.direction)}
        else:
            outcome = {"kind": "catch", "look": self._look_of(move.held), "says": move.advice}
        outcome["cells"] = self._offsets(move.spots, self.cells[-1])
        outcome["chase"] = self._offsets(move.chase, self.minotaur[-1])
        if (key := tuple(outcome.values())) not in self._outcome_numbers:
            self._add_outcome(key, outcome)
        return self._outcome_numbers[key]

    def _add_outcome(self, key: Hashable, outcome: dict[str, object]) -> None:
        self._outcome_numbers[key] = len(self.outcomes)
        self.outcomes.append(outcome)

    def _offsets(self, spots: Iterable[int], origin: int) -> tuple[int, ...]:
        return tuple([_cell_number(self.rules.level, self.rules.cell_at(spot)) - origin for spot in spots])

    def _step_back(self, direction: int) -> int:
        if not steps_back_by_undo(self.rules):
            return ABSENT
        return ASK_EARLIER if direction == WAIT else OPPOSITE[direction]

    def cheapest_ways(self) -> Generator[None, None, tuple[list[int], int | None]]:
        """Each state's best move, and par: Dijkstra's algorithm, run backwards from the wins."""
        hints = [ABSENT] * len(self.states)
        costs = dict.fromkeys(self.wins, 0)
        frontier = [(0, win) for win in self.wins]
        pops = 0
        while frontier:
            cost, state = heappop(frontier)
            entry = self._last_entry[state] if cost == costs[state] else ABSENT
            while entry != ABSENT:
                source, direction, step, entry = self._entries[entry]
                if source not in costs or cost + step < costs[source]:
                    costs[source], hints[source] = cost + step, direction
                    heappush(frontier, (cost + step, source))
            if (pops := pops + 1) % QUICK_SLICE == 0:
                yield
        return hints, costs.get(0)


def _solver_steps(level: Level) -> Generator[None, None, dict[str, object]]:
    """The auto-solver's pushes and pops, and the sentences that explain them."""
    search = SOLVERS["dfs"].search(Rules(level))
    steps: list[int] = []
    says: list[int] = []
    sentences: dict[str, int] = {}
    while search.status == RUNNING:
        search.advance(1)
        if not search.last_was_push:
            steps.append(POPPED)
        else:
            steps.append(search.maze.order[search.last_move()[1]] if steps else NOWHERE)
        if is_explained := len(steps) <= MOST_EXPLAINED:
            sentence = _with_offsets(explain(search), level, search.rules.cell(search.last))
            says.append(sentences.setdefault(sentence, len(sentences)))
        if len(steps) % (SLICE if is_explained else QUICK_SLICE) == 0:
            yield
    return {"steps": steps, "says": says, "sentences": list(sentences), "solved": search.status == SOLVED}


def _with_offsets(sentence: str, level: Level, origin: Cell) -> str:
    """Write each cell as `{offset}` from the step's own cell, so that one sentence serves many steps."""

    def offset(found: re.Match[str]) -> str:
        return f"{{{_cell_number(level, (int(found[1]), int(found[2]))) - _cell_number(level, origin)}}}"

    return WRITTEN_CELL.sub(offset, sentence)
