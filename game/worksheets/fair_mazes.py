"""Mazes whose traces all differ, and are equally hard.

A sample of the recipe's mazes shows what a usual run is. Each student then has a sequence of seeds of their own, and
gets the first maze in it with such a run. Seeds are only chosen here, so a seed gives what `clew generate` gives.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import count, tee
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.jobs import finish
from game.generate.recipe import Recipe
from game.maze.directions import Order
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.solvers.storage.marks import RUNNING
from game.text import _
from game.worksheets.exercise import MOST_STEPS, check_size, too_many_steps

SEEDS = range(100_000_000, 999_000_000)  # nine digits, so two students almost never get the same seed
SAMPLE_CELLS = 200_000
SAMPLE_SIZES = 400, 2000  # the least and the most
RAREST = 200  # at least one maze in this many must have the chosen difficulty
TRIES = 15 * RAREST


class Effort(NamedTuple):
    steps: int
    pops: int

    def distance(self, other: "Effort") -> int:
        return max(abs(self.steps - other.steps), abs(self.pops - other.pops))


class FairMazes:
    def __init__(self, recipe: Recipe, solver: str, order: Order | None) -> None:
        check_size(f"--size {recipe.rows}x{recipe.cols}", recipe.rows, recipe.cols)
        self._recipe, self._solver, self._order = recipe, solver, order
        self._taken: set[tuple[tuple[bool, Cell], ...]] = set()
        self.clashes = 0  # how many students' first maze had somebody else's trace
        self._target, self._tolerance = _usual(self._sample())

    def keep(self, seed: int) -> None:
        """Reserves a maze that was handed out earlier, so that no other student gets its trace."""
        self._taken.add(self._trace(maze_of(self._recipe, seed)))

    def seed_for(self, student: str) -> int:
        digest = sha256(f"{self._recipe.seed} {student}".encode()).digest()
        first, has_clashed = SEEDS[int.from_bytes(digest[:8]) % len(SEEDS)], False
        runs = self._runs(range(first, first + TRIES))
        while True:
            tried, runs = tee(runs)  # a wider tolerance looks at the same mazes, so each is made only once
            for seed, level, effort in tried:
                if effort.distance(self._target) <= self._tolerance:
                    if (trace := self._trace(level)) not in self._taken:
                        self._taken.add(trace)
                        self.clashes += has_clashed
                        return seed
                    has_clashed = True
            if self._tolerance > MOST_STEPS:
                message = _("only {count} different mazes turned up at this size; raise --size", count=len(self._taken))
                raise ClewError(message)
            self._tolerance = 2 * self._tolerance + 1  # a small size has run out of such mazes

    def _trace(self, level: Level) -> tuple[tuple[bool, Cell], ...]:
        """What a student writes. Two mazes have the same trace if they differ only where the solver never goes."""
        search = Plan(Rules(level), self._solver, self._order).search()
        return tuple((is_push, search.rules.cell(state)) for is_push, state in search.each_step(MOST_STEPS))

    def _runs(self, seeds: range) -> Iterator[tuple[int, Level, Effort]]:
        """Yields each seed whose run fits on a sheet, with its maze and effort."""
        for seed in seeds:
            try:
                level = maze_of(self._recipe, seed)
            except ClewError as error:  # such as no room for a door
                self._failure = error
                continue
            search = Plan(Rules(level), self._solver, self._order).search()
            search.advance(MOST_STEPS)
            if search.status != RUNNING:
                yield seed, level, Effort(search.steps, search.pops)

    def _sample(self) -> list[Effort]:
        """Returns the efforts of a sample. It is the same for every class, so a second exam is as hard as the first."""
        recipe, (least, most) = self._recipe, SAMPLE_SIZES
        size = min(max(SAMPLE_CELLS // (recipe.rows * recipe.cols), least), most)
        self._failure = too_many_steps(f"--size {recipe.rows}x{recipe.cols}", self._solver)
        efforts = [effort for _seed, _level, effort in self._runs(range(size))]
        if len(efforts) < size // 5:
            raise self._failure
        return efforts


def maze_of(recipe: Recipe, seed: int) -> Level:
    return finish(replace(recipe, seed=seed).make())


def _usual(sample: list[Effort]) -> tuple[Effort, int]:
    """Returns a common effort, and how far from it a maze may be. That is 0, unless too few mazes have this effort.

    The effort is taken from above the median, since short runs have little backtracking and are often identical.
    """
    popping = sorted(effort for effort in sample if effort.pops) or sorted(sample)
    middle = dict.fromkeys(popping[len(popping) * 3 // 5 : len(popping) * 9 // 10 + 1])
    counts, enough = Counter(sample), max(len(sample) // RAREST, min(10, len(sample)))
    for tolerance in count():
        near = {one: sum(n for other, n in counts.items() if one.distance(other) <= tolerance) for one in middle}
        if near[best := max(near, key=near.__getitem__)] >= enough:
            break
    return best, tolerance
