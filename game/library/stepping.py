"""A run as a stream of pushes and pops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from game.library.limits import GaveUpError, limit_message
from game.maze.level import Cell
from game.runs.plan import Plan, RouteSearch
from game.solvers.search import Search
from game.solvers.storage.marks import GAVE_UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

BATCH = 256  # steps that are taken, or explained, at a time
BATCHES_KEPT = 256


class Step:
    """One push or pop."""

    __slots__ = ("_explain", "_index", "cell", "kind")

    def __init__(self, kind: Literal["push", "pop"], cell: Cell, index: int, explain: Callable[[int], str]) -> None:
        self.kind = kind
        self.cell = cell
        self._index = index
        self._explain = explain

    @property
    def why(self) -> str:
        """The sentence that the window shows for this step."""
        return self._explain(self._index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and (self.kind, self.cell) == (other.kind, other.cell)

    def __hash__(self) -> int:
        return hash((self.kind, self.cell))

    def __repr__(self) -> str:
        return f"<Step {self.kind} {self.cell}>"


class Narrator:
    """Explains any step of a run, at any time.

    A reason depends on the marks at that step, and costs far more than the step. So it is made only when it is read, by
    a second search that goes to that step. A whole batch is explained at once, because going back means starting again.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._search: Search | None = None
        self._batch = lru_cache(BATCHES_KEPT)(self._explain_batch)

    def why(self, index: int) -> str:
        return self._batch(index - index % BATCH)[index % BATCH]

    def _explain_batch(self, first: int) -> list[str]:
        from game.runs.reasons import explain

        if self._search is None or self._search.steps > first:
            self._search = self._plan.search()
        search = self._search
        search.advance(first - search.steps)
        return [explain(search) for _step in search.each_step(BATCH)]


def each_step(plan: Plan) -> Iterator[Step]:
    run, why, cell = RouteSearch(plan), Narrator(plan).why, plan.rules.cell
    for index, (is_push, state) in enumerate(chain.from_iterable(_batches(run, BATCH))):
        yield Step("push" if is_push else "pop", cell(state), index, why)
    if run.status == GAVE_UP:
        raise GaveUpError(limit_message(state_limit(run), plan.max_steps))


def _batches(run: RouteSearch, size: int) -> Iterator[list[tuple[bool, int]]]:
    """The steps of a run, at most `size` at a time. Each is True for a push or False for a pop, and the state."""
    taken: list[tuple[bool, int]] = []
    for _found in run.slices(lambda count: taken.extend(run.search.each_step(min(count, size)))):
        yield taken.copy()
        taken.clear()


def state_limit(run: RouteSearch) -> int | None:
    """The limit on states, if that is what stopped the run."""
    return run.search.state_limit if run.search.status == GAVE_UP else None
