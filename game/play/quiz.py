"""Predicting a run, step by step."""

from game.maze.level import Cell
from game.runs.reasons import correct
from game.solvers.search import Search


class Quiz:
    """Each step is scored once, on the first answer."""

    def __init__(self) -> None:
        self.right = 0
        self._asked: set[int] = set()

    @property
    def asked(self) -> int:
        return len(self._asked)

    def answer(self, search: Search, push: bool, cell: Cell | None) -> str | None:
        """Returns why the prediction is wrong, or None if it is right."""
        reason = correct(search, push, cell)
        if search.steps not in self._asked:
            self._asked.add(search.steps)
            self.right += reason is None
        return reason
