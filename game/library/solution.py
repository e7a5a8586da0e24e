"""What a solver found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import eq

from game.formats.ends import with_ends
from game.maze.directions import Order
from game.maze.level import Cell
from game.maze.rules import Rules
from game.runs.answer import Answer
from game.solvers.storage.marks import MAX_STEPS, STATUS_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import overload

MOST_SHOWN = 12  # cells in a repr


class Route(Sequence[Cell]):
    """The cells from the start to an exit. There can be millions, so each is made only when it is read."""

    def __init__(self, rules: Rules, states: Sequence[int]) -> None:
        self._rules = rules
        self._states = states

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[Cell]:
        return map(self._rules.cell, self._states)

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> Cell: ...
        @overload
        def __getitem__(self, index: slice) -> list[Cell]: ...

    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        if isinstance(index, slice):
            return list(map(self._rules.cell, self._states[index]))
        return self._rules.cell(self._states[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        if len(self) <= MOST_SHOWN:
            return repr(self[:])
        return f"[{', '.join(map(str, [*self[:3], '...', *self[-3:]]))}]"


class Solution:
    """The fields of `clew solve --json`. With no route, `path`, `moves` and `cost` are None."""

    def __init__(
        self,
        answer: Answer,
        solver: str,
        order: Order | None = None,
        max_steps: int = MAX_STEPS,
        ends: tuple[Cell, tuple[Cell, ...]] | None = None,
    ) -> None:
        self._order, self._max_steps = order, max_steps
        self._ends = ends  # kept for a query, because the next query changes the ends in its rules
        self.answer = answer  # the result as states, which the commands use
        self.solver = solver
        self.status: str = STATUS_NAMES[answer.status]  # "solved", "no-route" or "gave-up"
        self.moves: int | None = answer.moves
        self.pushes: int | None = answer.pushes  # None, as is `pops`, if there were too many to count
        self.pops: int | None = answer.pops

    @property
    def cost(self) -> float | None:
        return self.answer.cost

    @property
    def path(self) -> Route | None:
        return Route(self.answer.rules, self.answer.route) if self.answer.route else None

    def __bool__(self) -> bool:
        """Whether a route was found."""
        return self.moves is not None

    def figures(self) -> dict[str, float | None]:
        return {"moves": self.moves, "cost": self.cost, "pushes": self.pushes, "pops": self.pops}

    def __repr__(self) -> str:
        figures = "".join(f", {name}={round(value, 2)}" for name, value in self.figures().items() if value is not None)
        return f"<Solution by {self.solver}: {self.status}{figures}>"

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        from game.library.notebook import player

        rules = Rules(with_ends(self.answer.rules.level, *self._ends)) if self._ends else self.answer.rules
        return player(rules, self.solver, self._order, self._max_steps)
